#pragma once

#include "app/document/live_scene.hpp"

namespace glibview::app {

/// The newest picture of a LiveScene. Only one frame is requested at a time, so frames that are wanted
/// meanwhile are skipped in favour of the newest.
class LivePicture {
public:
    /// Which frames are read back. `once` is one frame after each change of the version, the values or the
    /// view.
    enum class Readback { never, once, always };

    struct Needs {
        bool is_animating = false;
        bool is_on_screen = false; ///< The engine shows each frame on its own screen.
        Readback readback = Readback::always;
    };

    /// Takes any picture that has arrived, and requests `wanted` unless that is the same frame.
    void refresh(LiveScene& scene, const render::FrameParams& wanted, const Needs& needs);

    /// Makes the next refresh() request a frame, even if it is the same.
    void draw_again() { step_ = step_.value_or(engine::RenderTargetStep::keep); }

    /// Advances or resets the render targets before the next frame,
    /// which is drawn even if nothing else has changed.
    void step_textures(engine::RenderTargetStep step);

    /// From now on, a scene with a feedback effect is drawn from its first frame each time, as `render` does.
    void start_catching_up() { catches_up_ = true; }

    /// Whether the latest frame to arrive, or to fail, was drawn from `version`.
    bool is_from(const SceneVersion& version) const { return answered_version_.get() == &version; }

    /// The latest picture, which stays when the engine fails. Null until a frame has been read back.
    const std::shared_ptr<const image::Image>& image() const { return image_; }
    /// The parameters that image() was drawn with. Null until a frame has arrived.
    const render::FrameParams* frame() const { return frame_ ? &*frame_ : nullptr; }
    bool looks_empty() const { return looks_empty_; }
    /// Whether the latest frame was drawn, or why not.
    const Status& status() const { return status_; }
    const std::optional<double>& milliseconds() const { return milliseconds_; }
    const std::vector<std::string>& printed() const { return printed_; }

    /// The frame that the engine was last asked to draw, which later queries refer to. Null before the first.
    const engine::FrameRequest* last_request() const { return last_request_ ? &*last_request_ : nullptr; }
    /// How many frames have been requested. The inspector's answers are valid until this changes.
    std::size_t request_count() const { return request_count_; }

    bool is_waiting() const { return drawing_.is_open() || standing_in_.is_open(); }
    /// Takes any picture that has arrived, as refresh() does. Call this before drawing the panels, so that
    /// they all describe the same picture.
    void poll_frame(LiveScene& scene);

private:
    /// What a frame is read back again for, with Readback::once.
    struct ReadInputs {
        std::shared_ptr<const SceneVersion> version;
        scene::Values values;
        scene::View view;

        bool operator==(const ReadInputs&) const = default;
    };

    void request_frame(LiveScene& scene, engine::DrawFrame request);
    void request_stand_in(LiveScene& scene);
    void take_picture(engine::DrawResult drawn);

    engine::Pending<engine::DrawResult> drawing_;
    /// The last good picture, as it looks with the controls of a frame that has failed.
    engine::Pending<engine::DrawResult> standing_in_;
    /// The uniforms whose change made the frames start to fail. Unset while frames succeed.
    std::optional<std::vector<scene::ParameterKey>> culprits_;
    std::shared_ptr<const SceneVersion> good_version_; ///< The version of `frame_`.
    bool is_on_screen_ = false;
    std::optional<ReadInputs> read_for_;
    std::optional<engine::FrameRequest> last_request_;
    /// The version of `last_request_`. Its scene id is not enough, since each engine counts its ids from 1.
    std::shared_ptr<const SceneVersion> version_;
    std::optional<render::FrameParams> last_wanted_;
    std::optional<engine::RenderTargetStep> step_;
    bool was_changed_meanwhile_ = false;
    bool catches_up_ = false;
    std::size_t request_count_ = 0;

    std::shared_ptr<const SceneVersion> answered_version_;
    std::shared_ptr<const image::Image> image_;
    std::optional<render::FrameParams> frame_;
    bool looks_empty_ = false;
    Status status_;
    std::optional<double> milliseconds_;
    std::vector<std::string> printed_;
};

} // namespace glibview::app
