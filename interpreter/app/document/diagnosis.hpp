#pragma once

#include "app/document/live_picture.hpp"
#include "app/host.hpp"
#include "engine/client/crash_diagnoser.hpp"

namespace glibview::app {

/// Asks the engine why a picture, or one of its Programs, shows nothing. While there is a reason to show, it
/// is updated as the sliders move. Otherwise the request waits until the user is idle, so that it never
/// slows a good picture.
class PictureDiagnoser {
public:
    struct UserActivity {
        double now = 0;
        bool is_at_rest = true;
        bool is_animating = false;
    };

    explicit PictureDiagnoser(Host& host) : host_(host) {}

    /// Call this once a frame. Returns whether reasons() has changed.
    bool update(LiveScene& scene, const LivePicture& picture, const UserActivity& activity);

    const std::vector<debug::DiagnosticWithViewHint>& reasons() const { return reasons_; }
    /// Whether the search for a crash's cause, which has an engine of its own, has an answer for update().
    bool has_news() { return crash_diagnoser_ && crash_diagnoser_->has_new_answers(); }
    bool is_waiting() const { return explaining_.is_open(); }

private:
    /// The frame is explained again when any of these changes. The clock, the pointer and the size matter
    /// only if they empty the picture.
    struct ExplainedInputs {
        std::shared_ptr<const SceneVersion> version;
        scene::Values values;
        scene::View view;
        bool looks_empty = false;

        bool operator==(const ExplainedInputs&) const = default;
    };

    void ask_if_due(LiveScene& scene, const LivePicture& picture, const UserActivity& activity);
    std::optional<Diagnostics> diagnose_crash(const LiveScene& scene, const LivePicture& picture);

    Host& host_;
    std::vector<debug::DiagnosticWithViewHint> reasons_;
    engine::Pending<std::vector<debug::DiagnosticWithViewHint>> explaining_;
    ExplainedInputs asked_;
    double answered_at_ = 0;
    std::optional<engine::CrashDiagnoser> crash_diagnoser_;
};

} // namespace glibview::app
