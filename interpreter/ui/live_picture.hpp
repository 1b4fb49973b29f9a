#pragma once

#include "ui/live_scene.hpp"

namespace glibview::ui {

/// The newest picture of a LiveScene. One frame is on its way at a time, and it is the newest that was
/// wanted.
class LivePicture {
public:
    /// Takes a picture that has come, and asks for `wanted` unless that is it.
    void refresh(LiveScene& scene, const Frame& wanted, bool is_animating);

    /// Before the next frame. It is drawn even if nothing else has changed.
    void step_textures(engine::TextureStep step);

    /// From now on, a scene that feeds on its own frames is drawn from its start each time, as `render` does.
    void start_catching_up() { catches_up_ = true; }

    /// Whether the latest frame to come, or to fail, was of that version.
    bool is_of(const SceneVersion& version) const { return arrived_.get() == &version; }

    /// Null until a frame has come. It stays when the engine fails.
    const std::shared_ptr<const Image>& image() const { return image_; }
    /// What image() shows. Null until a frame has come.
    const Frame* frame() const { return frame_ ? &*frame_ : nullptr; }
    bool looks_empty() const { return looks_empty_; }
    /// Of the latest frame.
    const Status& status() const { return status_; }
    const std::optional<double>& milliseconds() const { return milliseconds_; }
    const std::vector<std::string>& printed() const { return printed_; }

    /// What the engine was last asked to draw, which is what any question after that finds. Null before then.
    const engine::Shot* shot() const { return shot_ ? &*shot_ : nullptr; }
    /// How often it has been asked. What the inspector has found holds until this changes.
    std::size_t count() const { return count_; }

    bool is_waiting() const { return drawing_.is_open(); }
    /// refresh() does this too. Done first, it lets all panels of one frame tell of the same picture.
    void take_arrival(LiveScene& scene);
    void ask_to_draw(LiveScene& scene, const engine::Shot& shot, engine::TextureStep step);

private:
    engine::Pending<engine::Drawn> drawing_;
    std::optional<engine::Shot> shot_;
    std::shared_ptr<const SceneVersion> version_; ///< Of `shot_`. Engines number their scenes alike.
    std::optional<Frame> last_wanted_;
    std::optional<engine::TextureStep> step_;
    bool was_changed_meanwhile_ = false;
    bool catches_up_ = false;
    std::size_t count_ = 0;

    std::shared_ptr<const SceneVersion> arrived_;
    std::shared_ptr<const Image> image_;
    std::optional<Frame> frame_;
    bool looks_empty_ = false;
    Status status_;
    std::optional<double> milliseconds_;
    std::vector<std::string> printed_;
};

} // namespace glibview::ui
