#pragma once

#include "app/document/diagnosis.hpp"

#include <cmath>

namespace glibview::app {

/// Runs the engine's checks on a picture that is at rest, one step at a time. A step is asked for only while
/// the engine has nothing else to do. The findings change only when a whole check has ended, so they stay as
/// they are while a slider moves or the scene plays.
class PictureChecker {
public:
    /// Call this once a frame, after all other requests. `needs_exact_size` asks for a new check when the
    /// picture is resized, as its marks do. Returns whether result() has changed.
    bool update(LiveScene& scene, const LivePicture& picture, const PictureDiagnoser& diagnoser,
                const PictureDiagnoser::UserActivity& activity, bool needs_exact_size);

    const engine::CheckResult& result() const { return result_; }
    /// Whether the marks of result() still lie on the right pixels: the view and the size are the same.
    bool has_marks_for(const render::FrameParams& frame) const;
    bool is_waiting() const { return checking_.is_open(); }
    /// The time at which update() must be called, even if nothing happens. It may be infinite.
    double due_at() const { return due_at_; }

private:
    struct CheckedInputs {
        std::shared_ptr<const SceneVersion> version;
        render::FrameParams frame;
    };

    bool take_answer();
    bool follow_version(const LiveScene& scene, bool will_check);
    bool is_checked(const CheckedInputs& inputs, bool needs_exact_size) const;

    engine::Pending<engine::CheckResult> checking_;
    CheckedInputs asked_;
    CheckedInputs checked_;
    engine::CheckResult result_;
    bool has_old_places_ = false; ///< The findings are about an earlier version of the files.
    std::size_t last_picture_ = 0;
    double rested_at_ = 0;
    double due_at_ = HUGE_VAL;
};

} // namespace glibview::app
