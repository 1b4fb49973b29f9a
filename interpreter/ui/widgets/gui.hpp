#pragma once

#include "image/image.hpp"
#include "ui/platform/desktop_platform.hpp"
#include "ui/widgets/fonts.hpp"

#include <imgui.h>

namespace glibview::ui {

/// Owns Dear ImGui's context, and feeds it the platform's input.
class Gui {
public:
    explicit Gui(DesktopPlatform& platform);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void begin_frame();
    /// Returns whether the frame was drawn. A frame that is identical to the last one is skipped.
    bool end_frame();
    bool has_pending_input() const;

private:
    void update_display_scale();

    DesktopPlatform& platform_;
    InputFrame input_;
    std::string presented_; ///< The bytes of the last frame's draw lists.
};

/// The display scale for which fonts and sizes are now made.
const DisplayScale& display_scale();

/// A texture that holds `image`. Each `slot` is one texture, which lasts while every frame uses it.
ImTextureID gui_texture(const std::string& slot, const std::shared_ptr<const image::Image>& image);

} // namespace glibview::ui
