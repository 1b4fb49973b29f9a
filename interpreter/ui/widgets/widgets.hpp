#pragma once

#include "ui/widgets/gui.hpp"
#include "ui/widgets/theme.hpp"

#include <optional>
#include <span>
#include <string>

/// The widgets that the panels are made of. A string_view may hold the user's text, so it is never read as a
/// format or as an ImGui id.
namespace glibview::ui {

inline ImVec2 im(glm::vec2 v) {
    return {v.x, v.y};
}
inline glm::vec2 vec(ImVec2 v) {
    return {v.x, v.y};
}

/// Part of the window, in points from its top left corner.
struct ScreenRect {
    glm::vec2 min{0};
    glm::vec2 max{0};

    glm::vec2 size() const { return max - min; }
    glm::vec2 centre() const { return 0.5F * (min + max); }

    /// Each of these three removes a strip from this rectangle, and returns the strip.
    ScreenRect cut_top(float height);
    ScreenRect cut_bottom(float height);
    ScreenRect cut_right(float width);
};

/// Where a picture lies in the window. Its pixels count from the lower left, as gl_FragCoord does.
struct PicturePlacement {
    ScreenRect area;
    glm::ivec2 pixels{1};

    /// The position in pixels of a point of the window, which may lie outside the picture.
    glm::vec2 position_of(glm::vec2 point) const;
    glm::vec2 point_at(glm::vec2 position) const;
};

/// The rectangle of the last widget.
ScreenRect item_rect();

/// Whether a widget of this size at the cursor is in sight, or is near enough for the keyboard to go there
/// next.
bool is_near_view(ImVec2 size);

/// Scrolls the current region, if it must, so that `area` lies at least `margin` inside its top and bottom.
void keep_in_sight(const ScreenRect& area, float margin);

/// Begins a fixed pane, which ImGui::End() ends. A pane that is `in_front` may overlap the others.
void begin_pane(const char* id, const ScreenRect& area, colors::Rgb color, glm::vec2 padding,
                bool in_front = false);

/// Begins a box that fits its contents and floats over the panes, which ImGui::End() ends. `pivot` is the
/// point of the box, from (0, 0) to (1, 1), that is placed `at`.
void begin_card(const char* id, glm::vec2 at, glm::vec2 pivot, colors::Rgb border);

/// Begins a scrolling region, which ImGui::EndChild() ends. Room is always left for the scroll bar, so that
/// nothing shifts when it appears.
void begin_scrolling(const char* id, glm::vec2 size);

/// Begins a modal window that is shown while `is_open`. If this returns true, call ImGui::EndPopup().
bool begin_modal(const char* id, std::string_view title, bool is_open);

void label(std::string_view text, colors::Rgb color = colors::text);
/// Draws text that wraps at `width`. A width of 0 is the rest of the line.
void paragraph(std::string_view text, colors::Rgb color = colors::text, float width = 0);
/// Draws text level with framed widgets. Text that is wider than `width` is cut, and ends in "…".
void fitted_label(std::string_view text, float width, colors::Rgb color = colors::text);
void section_title(std::string_view text);
float text_width(std::string_view text);
std::string shortened(std::string_view text, float width);

/// Shows `text` while the pointer is over the last widget.
void tooltip(std::string_view text);

/// Draws an image without taking room in the layout.
/// `slot` names its texture, which is reused from frame to frame.
void draw_image(const std::string& slot, const std::shared_ptr<const image::Image>& image,
                const ScreenRect& area);

/// Moves the cursor along the current line, until only `width` is left to its right.
void align_right(float width);

enum class Icon {
    play,
    pause,
    step_back,
    step_forward,
    rewind,
    reset,
    close,
    folder,
    up,
    down,
    expanded,
    over,
    back
};

void draw_icon(Icon icon, glm::vec2 centre, colors::Rgb color);
bool icon_button(const char* id, Icon icon, std::string_view tip);
bool icon_text_button(const char* text, Icon icon);

/// A bar that folds what follows it away. Returns whether it is open.
bool section_header(std::string_view text, bool starts_open = true);

/// A button that has no background until the pointer is over it.
bool flat_button(const char* text);
bool primary_button(const char* text);
/// Draws underlined text that can be clicked. Returns whether it was.
bool link_button(const char* id, std::string_view text);

/// Draws plain text that can be clicked. Returns whether it was.
bool pressable_label(const char* id, std::string_view text, colors::Rgb color);
/// A button with no picture of its own, which the keyboard can reach.
bool invisible_button(const char* id, glm::vec2 size);
/// An item of a menu. Each needs an id of its own, from ImGui::PushID().
bool selectable(std::string_view text, bool is_chosen);
/// One of a row of joined buttons.
bool segment_button(const char* text, bool is_chosen, float width);

/// What the user has done to a slider in this frame.
struct SliderInput {
    bool is_grabbed = false;
    std::optional<double> fraction; ///< The place to which the knob has been moved.
    int steps = 0;                  ///< Steps of the arrow keys, towards the end of the track.
};

/// A track with a knob, `width` wide, and perhaps a mark. Places along it are from 0 to 1.
SliderInput slider(const char* id, double fraction, float width, std::optional<double> mark);

/// A field that sets `value` on Enter, or on losing the keyboard. Returns whether it did.
bool number_field(const char* id, double& value, float width);

/// Whether a number field has text that it has not yet accepted.
bool is_any_field_edited();

/// Both take the keyboard from the current field. After finish_typing(), the field accepts what was typed
/// when it is next drawn.
void finish_typing();
void abandon_typing();

/// Fields that share `width`, to drag sideways or to click and type in. Returns whether one changed.
bool drag_fields(const char* id, std::span<double> values, float width, float speed,
                 const char* format = "%.4g");

} // namespace glibview::ui
