#pragma once

#include "image/image.hpp"
#include "ui/platform/platform.hpp"
#include "ui/widgets/fonts.hpp"

#include <imgui.h>

namespace glibview::ui {

/// Owns Dear ImGui's context, and feeds it the platform's input.
class Gui {
public:
    explicit Gui(PlatformBackend& platform);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void begin_frame();
    /// Returns whether the frame was drawn. A frame that is identical to the last one is skipped.
    bool end_frame();
    bool has_pending_input() const;

private:
    void update_display_scale();

    PlatformBackend& platform_;
    InputFrame input_;
    std::string presented_; ///< The bytes of the last frame's draw lists.
};

/// The display scale for which fonts and sizes are now made.
const DisplayScale& display_scale();

/// The pinch gesture of this frame. Dear ImGui has no event for pinching.
const input::Pinch& gui_pinch();

/// These two describe the last frame: whether a text field has the keyboard, and whether a point is in a list
/// that can scroll.
bool is_typing();
bool scrolls_at(glm::vec2 point);

/// A texture that holds `image`. Each `slot` is one texture, which lasts while every frame uses it.
ImTextureID gui_texture(const std::string& slot, const std::shared_ptr<const image::Image>& image);

} // namespace glibview::ui
