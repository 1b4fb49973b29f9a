#pragma once

#include "image/image.hpp"
#include "ui/fonts.hpp"
#include "ui/platform.hpp"

#include <imgui.h>

namespace glibview::ui {

/// Dear ImGui's life cycle.
class Gui {
public:
    explicit Gui(Platform& platform);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void begin_frame();
    /// Returns whether it was drawn. One that is just like the last is not.
    bool end_frame();
    bool has_input_left() const;

private:
    void follow_density();

    Platform& platform_;
    InputFrame input_;
    std::string presented_; ///< All that the last frame was made of, as bytes.
};

/// The density for which fonts and sizes are now made.
const Density& gui_density();

/// This frame's, which Dear ImGui has no word for.
const input::Pinch& gui_pinch();

/// As of the last frame: whether a field has the keys, and whether a point is in a list that is too long to
/// show.
bool is_typing();
bool scrolls_at(glm::vec2 point);

/// A texture that holds `image`. Each `slot` is one texture, which lasts while every frame uses it.
ImTextureID gui_texture(const std::string& slot, const std::shared_ptr<const Image>& image);

} // namespace glibview::ui
