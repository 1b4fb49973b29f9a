#pragma once

#include "ui/context.hpp"
#include "ui/widgets/widgets.hpp"

// Widgets for the parts that several models share. Each sends its own commands.
namespace glibview::ui {

void draw_slider(Context& context, const app::SliderModel& model, float width);
/// Draws a slider, and a field for typing its value.
void draw_slider_and_field(Context& context, const app::SliderModel& model, float width, float field_width);

/// Draws a drop-down list. `footer` is a line of advice under its items.
void draw_menu(Context& context, const char* id, const app::Menu& menu, float width,
               std::string_view footer = "");
/// Draws a menu as joined buttons that fill the line.
void draw_segmented_menu(Context& context, const char* id, const app::Menu& menu);

/// Draws a checkbox. Returns whether it was clicked.
bool checkbox(const char* text, bool is_on);

/// Begins a modal dialog that is shown while `is_open`. Esc closes it. If this returns true, call
/// ImGui::EndPopup().
bool begin_dialog(Context& context, const char* id, std::string_view title, bool is_open);

/// Draws what an empty tab says, and its line of code.
void draw_hint(std::string_view hint, std::string_view example);

colors::Rgb severity_color(Severity severity);
/// Draws a source line with its range marked, in a strip that is `room` wide.
void draw_excerpt(const std::optional<app::Excerpt>& excerpt, colors::Rgb color, float room);

void edit_place(Context& context, const app::Place& where);
/// Draws `text` as a place in a file. Pressing it opens the editor there.
void draw_place(Context& context, const app::Place& where, std::string_view text);
/// Draws a problem's code as a link, which opens the code's entry in the index.
void draw_code_link(Context& context, const std::string& code);

/// Draws a square of a colour, as high as a line of text.
void draw_swatch(glm::vec3 color, glm::vec2 corner);

} // namespace glibview::ui
