#pragma once

namespace glibview::ui {

enum class Font { text, caption, heading, code };

/// Gives a new ImGui context its fonts. Glyphs are drawn as they are needed, at any size.
void add_fonts();

/// Makes the font current until ImGui::PopFont().
void push_font(Font font);

} // namespace glibview::ui
