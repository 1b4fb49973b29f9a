#include "base/source.hpp"
#include "base/unicode.hpp"
#include "ui/inspector/views.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr float skipped_opacity = 0.3F;
constexpr float wrapped_indent = 6; ///< The indent of a wrapped line, in characters.

/// The positions of the listing's columns, in points from its left edge.
struct ListingColumns {
    float code = 0;
    float values = 0;
    float width = 0;
};

void put_text(std::string_view text, glm::vec2 at, ImU32 color) {
    if (!text.empty())
        ImGui::GetWindowDrawList()->AddText(im(at), color, text.data(), text.data() + text.size());
}

float row_height() {
    return ImGui::GetTextLineHeight() + 2 * dp(1);
}

std::string count_text(const app::ListedLine& line) {
    return line.runs + (line.runs.empty() || line.cost.empty() ? "" : " ") + line.cost;
}

/// Returns the row that each value starts on, and then the number of rows. The layout depends on the values'
/// types and not on their digits, so that nothing jumps as a slider moves.
std::vector<int> wrap_values(const app::ListedLine& line, float width) {
    const auto room = static_cast<std::size_t>(std::max(width / text_width("0"), 0.0F));
    std::vector<int> starts;
    int end = 0;
    std::size_t used = 0;
    for (const app::ListedValue& value : line.values) {
        const std::size_t wanted = value.rows.size() > 1 ? room + 1 : value.most_characters;
        const bool shares_row = end > 0 && used + wanted <= room;
        starts.push_back(shares_row ? end - 1 : end);
        used = (shares_row ? used : 0) + wanted;
        end = starts.back() + static_cast<int>(value.rows.size());
    }
    starts.push_back(std::max(end, 1));
    return starts;
}

void draw_value_tip(const app::ListedValue& value) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(10), dp(7)));
    ImGui::BeginTooltip();
    label(value.exact);
    push_font(Font::caption);
    if (!value.geometry.empty())
        paragraph(value.geometry, colors::text, dp(360));
    label(value.is_watched ? "Click for the scene's own colours" : "Click to paint the scene with it",
          colors::dim);
    ImGui::PopFont();
    ImGui::EndTooltip();
    ImGui::PopStyleVar();
}

/// A button that paints with the value. Returns its width, which is at most `room`.
float draw_value(Context& context, const app::ListedValue& value, glm::vec2 corner, float room) {
    const glm::vec2 margin(dp(5), dp(1));
    const float swatch = value.swatch ? ImGui::GetTextLineHeight() + dp(5) : 0;
    const std::string lead = shortened(value.prefix, room / 2);
    std::vector<std::string> rows;
    float width = 0;
    for (const std::string& row : value.rows) {
        rows.push_back(shortened(row, room - text_width(lead) - 2 * margin.x - swatch));
        width = std::max(width, text_width(lead) + text_width(rows.back()));
    }
    const glm::vec2 size(width + swatch + 2 * margin.x, row_height() * static_cast<float>(rows.size()));
    const bool is_watched = value.is_watched;
    ImGui::SetCursorScreenPos(im(corner));
    if (invisible_button("value", size))
        context.send(value.command);
    if (is_watched || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            im(corner), im(corner + size), draw_color(is_watched ? colors::chosen : colors::hovered), dp(3));
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        draw_value_tip(value);
    }

    const colors::Rgb color = is_watched ? colors::text : value.is_finite ? colors::accent : colors::error;
    put_text(lead, corner + margin, draw_color(is_watched ? colors::text : colors::dim));
    for (glm::vec2 at = corner + margin + glm::vec2(text_width(lead), 0); const std::string& row : rows) {
        put_text(row, at, draw_color(color));
        at.y += row_height();
    }
    if (value.swatch)
        draw_swatch(*value.swatch, corner + margin + glm::vec2(width + dp(5), 0));
    return size.x;
}

void draw_values(Context& context, const app::ListedLine& line, std::span<const int> rows,
                 const ScreenRect& area) {
    float left = area.min.x;
    for (std::size_t i = 0; i < line.values.size(); ++i) {
        const app::ListedValue& value = line.values[i];
        if (i > 0 && rows[i] != rows[i - 1])
            left = area.min.x;
        ImGui::PushID(static_cast<int>(i));
        left += draw_value(context, value, {left, area.min.y + row_height() * static_cast<float>(rows[i])},
                           area.max.x - left) +
                dp(4);
        ImGui::PopID();
    }
    if (line.values.size() == 1 && area.max.x - left > dp(120)) {
        push_font(Font::caption);
        put_text(shortened(line.values[0].geometry, area.max.x - left - dp(8)),
                 {left + dp(4), area.min.y + dp(1)}, draw_color(colors::dim));
        ImGui::PopFont();
    }
}

/// A line of code in pieces of at most `room` characters with their indents, parted at blanks where it has
/// any.
std::vector<std::string_view> wrap_code(std::string_view code, std::size_t room) {
    std::vector<std::string_view> pieces;
    while (character_count(code) > room) {
        std::size_t end = 0;
        for (std::size_t taken = 0; taken < room; ++taken)
            end += first_character(code.substr(end)).length_bytes;
        if (const std::size_t blank = code.rfind(' ', end - 1);
            blank != std::string_view::npos && blank > end / 2)
            end = blank + 1;
        room -= pieces.empty() ? static_cast<std::size_t>(wrapped_indent) : 0;
        pieces.push_back(code.substr(0, end));
        code.remove_prefix(end);
    }
    pieces.push_back(code);
    return pieces;
}

/// Draws a line's number and text, then a rule that leads the eye to its values, and how often it ran.
void draw_code(const app::ListedLine& line, int number, std::span<const std::string_view> pieces,
               glm::vec2 corner, const ListingColumns& columns) {
    const float opacity = line.is_skipped ? skipped_opacity : 1;
    const std::string digits = std::to_string(number);
    const glm::vec2 start = corner + glm::vec2(columns.code, dp(1));
    put_text(digits, start - glm::vec2(dp(14) + text_width(digits), 0),
             draw_color(colors::dim, 0.7F * opacity));
    bool is_in_comment = false;
    for (glm::vec2 at = start; const std::string_view piece : pieces) {
        const std::string_view statement = piece.substr(0, is_in_comment ? 0 : piece.find("//"));
        is_in_comment = statement.size() < piece.size();
        put_text(statement, at, draw_color(colors::text, opacity));
        put_text(piece.substr(statement.size()), at + glm::vec2(text_width(statement), 0),
                 draw_color(colors::dim, 0.8F * opacity));
        at = {start.x + text_width("0") * wrapped_indent, at.y + row_height()};
    }

    const std::string count = count_text(line);
    const float left = start.x + text_width(pieces[0]) + dp(10);
    const float right = corner.x + columns.values - text_width(count);
    const float middle = corner.y + std::floor(row_height() / 2);
    put_text(count, {right, start.y}, draw_color(colors::warning));
    if ((!line.values.empty() || !count.empty()) && left < right - dp(6))
        ImGui::GetWindowDrawList()->AddRectFilled({left, middle}, {right - dp(6), middle + dp(1)},
                                                  draw_color(colors::text, 0.07F));
}

/// Scrolls to the debugger's line, if the user has moved or the line has.
void follow_stop(Context& context, const ScreenRect& area, int number) {
    const auto& debugger = context.models.debugger;
    const std::pair stop(debugger && debugger->stop ? debugger->stop->move_count : 0, number);
    if (std::exchange(context.layout.shown_stop, stop) != stop)
        keep_in_sight(area, 3 * row_height());
}

void draw_line_background(const app::ListedLine& line, bool is_current, const ScreenRect& area) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(area.min), {area.min.x + line.cost_share * area.size().x, area.max.y},
                       draw_color(colors::error, 0.25F));
    if (!is_current)
        return;
    list.AddRectFilled(im(area.min), im(area.max), draw_color(colors::warning, 0.16F));
    list.AddRectFilled(im(area.min), {area.min.x + dp(3), area.max.y}, draw_color(colors::warning));
}

/// The line's number is a button that runs to the line.
void draw_line_button(Context& context, const Path& file, int number, const ScreenRect& area) {
    ImGui::SetCursorScreenPos(im(area.min));
    if (invisible_button("run", area.size()))
        context.send(command::RunToLine{file, number});
    tooltip("Run to this line");
    if (ImGui::IsItemHovered()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max),
                                                  draw_color(colors::accent, 0.25F), dp(3));
    }
}

void draw_listed_line(Context& context, const app::ListedFile& listed, int number,
                      const ListingColumns& columns) {
    const app::ListedLine& line = listed.lines[static_cast<std::size_t>(number) - 1];
    const std::vector<int> rows = wrap_values(line, columns.width - columns.values);
    const std::string count = count_text(line);
    const float end =
        line.values.empty() && count.empty() ? columns.width : columns.values - text_width(count);
    const float room = std::max((end - columns.code - dp(6)) / text_width("0"), 8 + wrapped_indent);
    const std::vector<std::string_view> pieces = wrap_code(line.code, static_cast<std::size_t>(room));

    const glm::vec2 corner = vec(ImGui::GetCursorScreenPos());
    const glm::vec2 size(columns.width, row_height() * static_cast<float>(std::max<std::ptrdiff_t>(
                                                           rows.back(), std::ssize(pieces))));
    const bool is_current = number == listed.current_line;
    if (is_current)
        follow_stop(context, {corner, corner + size}, number);
    if (!is_near_view(im(size))) {
        ImGui::Dummy(im(size));
        return;
    }
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(im(corner), im(corner + size)))
        ImGui::GetWindowDrawList()->AddRectFilled(im(corner), im(corner + size),
                                                  draw_color(colors::text, 0.05F));

    draw_line_background(line, is_current, {corner, corner + size});
    draw_code(line, number, pieces, corner, columns);
    ImGui::PushID(number);
    if (line.has_statements && !line.is_skipped)
        draw_line_button(context, listed.file, number,
                         {corner, corner + glm::vec2(columns.code - dp(6), size.y)});
    draw_values(context, line, rows, {corner + glm::vec2(columns.values, 0), corner + size});
    ImGui::SetCursorScreenPos(im(corner));
    ImGui::InvisibleButton("code", {std::max(columns.values, 1.0F), size.y});
    if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
        context.send(command::EditPlace{listed.file, number});
    ImGui::PopID();
}

/// Values start after the longest line that has any, unless that would leave them too little room.
ListingColumns fit_columns(const app::ListedFile& listed) {
    ListingColumns columns{.code = text_width(std::to_string(listed.lines.size())) + dp(24),
                           .width = ImGui::GetContentRegionAvail().x};
    float longest = dp(240);
    for (const app::ListedLine& line : listed.lines) {
        if (line.has_statements || !line.values.empty())
            longest = std::max(longest, text_width(line.code));
    }
    columns.values = std::floor(std::min(columns.code + longest + dp(48), 0.63F * columns.width));
    return columns;
}

void draw_listed_file(Context& context, const app::ListedFile& listed, std::string_view cost,
                      const app::Place& scroll_to) {
    ImGui::Dummy({0, dp(4)});
    ImGui::SetCursorPosX(dp(10));
    push_font(Font::caption);
    label(listed.name, colors::dim);
    ImGui::SameLine(0, dp(16));
    label(cost, colors::warning);
    ImGui::PopFont();
    ImGui::Dummy({0, dp(2)});

    push_font(Font::code);
    const ListingColumns columns = fit_columns(listed);
    for (int number = 1; number <= static_cast<int>(listed.lines.size()); ++number) {
        if (scroll_to.file == listed.file && scroll_to.line == number)
            ImGui::SetScrollY(ImGui::GetCursorPosY() - row_height());
        draw_listed_line(context, listed, number, columns);
    }
    ImGui::PopFont();
}

} // namespace

void draw_listing(Context& context, const app::ListingModel& listing, float width) {
    const bool is_new = context.layout.opened_listings.insert(listing.files[0].file).second;
    ImGui::PushID(to_utf8(listing.files[0].file).c_str());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imvec(colors::bar));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, dp(4));
    begin_scrolling("listing", {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    // Scrolling takes effect in the next frame. Until then a new listing is hidden, so that it never jumps.
    ImGui::PushClipRect({0, 0}, is_new ? ImVec2(0, 0) : ImGui::GetIO().DisplaySize, true);
    for (int id = 0; const app::ListedFile& listed : listing.files) {
        ImGui::PushID(id++);
        draw_listed_file(context, listed, id == 1 ? listing.cost : "",
                         is_new && !context.models.debugger ? listing.main : app::Place());
        ImGui::PopID();
    }
    ImGui::PopClipRect();
    ImGui::PopStyleVar();
    ImGui::EndChild();
    ImGui::PopID();
}

} // namespace glibview::ui
