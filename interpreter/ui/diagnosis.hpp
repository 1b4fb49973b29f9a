#pragma once

#include "engine/crash_diagnoser.hpp"
#include "ui/live_picture.hpp"

namespace glibview::ui {

/// Why a picture, or one of its Programs, shows nothing. It follows the sliders
/// while there is something to say, and otherwise waits until the user rests, so that it slows no good
/// picture.
class Diagnosis {
public:
    struct Moment {
        double now = 0;
        bool is_at_rest = true;
        bool is_animating = false;
    };

    explicit Diagnosis(std::function<void()> wake) : wake_(std::move(wake)) {}

    /// Returns whether reasons() has changed.
    bool follow(LiveScene& scene, const LivePicture& picture, const Moment& moment);

    const std::vector<Reason>& reasons() const { return reasons_; }
    /// Whether follow() has something to take, of which the scene's own engine hasn't told.
    bool has_news() { return crash_diagnoser_ && crash_diagnoser_->has_news(); }
    bool is_waiting() const { return explaining_.is_open(); }

private:
    /// What calls for another look. The clock, the pointer and the size don't, unless they empty the picture.
    struct Occasion {
        std::shared_ptr<const SceneVersion> version;
        Values values;
        View view;
        bool looks_empty = false;

        bool operator==(const Occasion&) const = default;
    };

    void ask_if_due(LiveScene& scene, const LivePicture& picture, const Moment& moment);
    std::optional<Diagnostics> follow_breakdown(const LiveScene& scene, const LivePicture& picture);

    std::function<void()> wake_;
    std::vector<Reason> reasons_;
    engine::Pending<std::vector<Reason>> explaining_;
    Occasion asked_;
    double answered_at_ = 0;
    std::optional<engine::CrashDiagnoser> crash_diagnoser_;
};

} // namespace glibview::ui
