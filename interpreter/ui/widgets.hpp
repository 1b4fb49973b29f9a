#pragma once

#include "ui/gui.hpp"
#include "ui/slider_scale.hpp"
#include "ui/theme.hpp"

#include <optional>
#include <span>
#include <string>

/// The window's vocabulary. Text given as a string_view is the user's: it is never read as a format or an id.
namespace glibview::ui {

inline ImVec2 im(glm::vec2 v) {
    return {v.x, v.y};
}
inline glm::vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

/// Part of the window, in points from its top left corner.
struct Area {
    glm::vec2 min{0};
    glm::vec2 max{0};

    glm::vec2 size() const { return max - min; }
    glm::vec2 centre() const { return 0.5F * (min + max); }

    /// Each removes a strip from this area, and returns it.
    Area cut_top(float height);
    Area cut_bottom(float height);
    Area cut_right(float width);
};

/// Where a picture's pixels lie in the window. They count from its lower left, as gl_FragCoord does.
struct Placement {
    Area area;
    glm::ivec2 pixels{1};

    /// It may lie outside the picture.
    glm::ivec2 pixel_at(glm::vec2 point) const;
    glm::vec2 centre_of(glm::ivec2 pixel) const;
};

/// The last widget's.
Area item_area();

/// Whether the last widget was pressed and let go, with no drag between.
bool was_clicked_in_place();

/// A fixed pane, until ImGui::End(). One `in_front` may overlap the others.
void begin_pane(const char* id, const Area& area, colors::Rgb color, glm::vec2 padding,
                bool in_front = false);

/// A box that fits its contents and floats over the panes, until ImGui::End(). `pivot` is the point of it,
/// from (0, 0) to (1, 1), that stands `at`.
void begin_card(const char* id, glm::vec2 at, glm::vec2 pivot, colors::Rgb border);

/// Until ImGui::EndChild(). Its scroll bar always has room, so that nothing shifts when that appears.
void begin_scrolling(const char* id, glm::vec2 size);

/// A modal dialog that is there while `open`; Esc clears that. If it returns true, call ImGui::EndPopup().
bool begin_dialog(const char* title, bool& open);

void label(std::string_view text, colors::Rgb color = colors::text);
/// `width` 0 is all that is left.
void paragraph(std::string_view text, colors::Rgb color = colors::text, float width = 0);
/// In line with framed widgets, `width` wide, and ending in "…" if it is longer.
void fitted_label(std::string_view text, float width, colors::Rgb color = colors::text);
void section_title(std::string_view text);
float text_width(std::string_view text);
std::string shortened(std::string_view text, float width);

/// For the last widget.
void tooltip(std::string_view text);

/// Takes no room. `slot` names the place, for its texture to be kept from frame to frame.
void draw_image(const std::string& slot, const std::shared_ptr<const Image>& image, const Area& area);

/// Stays on the line, and leaves just `width` to its right.
void align_right(float width);

enum class Icon { play, pause, step_back, step_forward, rewind, reset, close, folder, up, down, expanded };

void draw_icon(Icon icon, glm::vec2 centre, colors::Rgb color);
bool icon_button(const char* id, Icon icon, std::string_view tip);

/// A bar that folds what follows it away. Returns whether it is open.
bool section_header(std::string_view text);

/// Has no background until it is pointed at.
bool flat_button(const char* text);
bool primary_button(const char* text);
/// Draws underlined text that can be clicked. Returns whether it was.
bool link_button(const char* id, std::string_view text);

/// Joined buttons that fill the line. Returns whether another was chosen.
bool segmented(const char* id, std::span<const char* const> names, int& chosen);

/// A track with a knob, `width` wide, and perhaps a mark. Returns whether it is held, and then sets `value`.
bool slider(const char* id, double& value, const SliderScale& scale, float width,
            std::optional<double> mark = std::nullopt);

/// Takes a typed number on Enter or on leaving. Returns whether it did.
bool number_field(const char* id, double& value, float width);

/// Each leaves the field that has the keyboard. The first has it take what was typed, when it is next drawn.
void finish_typing();
void abandon_typing();

/// Fields that share `width`, to drag sideways or to click and type in. Returns whether one changed.
bool drag_fields(const char* id, std::span<double> values, float width, float speed,
                 const char* format = "%.4g");

} // namespace glibview::ui
