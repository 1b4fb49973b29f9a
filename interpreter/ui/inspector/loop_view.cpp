#include "ui/inspector/views.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace glibview::ui {
namespace {

/// Dear ImGui refuses a table with more columns than 512.
constexpr std::size_t most_loop_columns = 500;

void draw_plot_lines(const app::PlotModel& plot, const ScreenRect& area) {
    constexpr std::array component_colors{colors::error, colors::good, colors::accent, colors::text};
    constexpr std::size_t most_dots = 48;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](glm::vec2 point) {
        return im(area.min + area.size() * glm::vec2(point.x, 1 - point.y));
    };
    for (std::size_t component = 0; const auto& line : plot.lines) {
        const ImU32 color =
            draw_color(plot.lines.size() == 1 ? colors::accent : component_colors[component++]);
        for (const std::vector<glm::vec2>& piece : line) {
            for (const glm::vec2 point : piece)
                list.PathLineTo(at(point));
            list.PathStroke(color, 0, 1.5F * dp(1));
            for (const glm::vec2 point : std::span(piece).first(piece.size() <= most_dots ? piece.size() : 0))
                list.AddCircleFilled(at(point), dp(2), color);
        }
    }
}

/// Dragging in the plot goes to the iteration under the pointer.
void draw_plot(Context& context, const app::LoopModel& loop) {
    ImGui::InvisibleButton("plot", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), dp(72)});
    const ScreenRect frame = item_rect();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(frame.min), im(frame.max), draw_color(colors::bar), dp(4));
    if (!loop.plot)
        return;
    tooltip(loop.plot->description + ". Click a heading to plot another value");
    push_font(Font::caption);
    const ScreenRect area{frame.min + glm::vec2(text_width("-0.00000") + dp(12), dp(9)), frame.max - dp(9)};
    for (const auto& [text, y] :
         {std::pair(loop.plot->high, area.min.y), std::pair(loop.plot->low, area.max.y)}) {
        list.AddText({std::max(area.min.x - dp(8) - text_width(text), frame.min.x),
                      std::round(y - ImGui::GetTextLineHeight() / 2)},
                     draw_color(colors::dim), text.c_str());
        list.AddLine({area.min.x, y}, {area.max.x, y}, draw_color(colors::line));
    }
    ImGui::PopFont();
    const auto last = static_cast<float>(loop.iteration_count - 1);
    if (loop.iteration) {
        const float x =
            area.min.x + area.size().x * (last > 0 ? static_cast<float>(*loop.iteration) / last : 0.5F);
        list.AddLine({x, frame.min.y}, {x, frame.max.y}, draw_color(colors::warning), dp(1));
    }
    draw_plot_lines(*loop.plot, area);
    const float along = std::clamp((ImGui::GetIO().MousePos.x - area.min.x) / area.size().x, 0.0F, 1.0F);
    if (const auto wanted = static_cast<std::size_t>(std::round(along * last));
        ImGui::IsItemActive() && wanted != loop.iteration)
        context.send(command::GoToIteration{wanted});
}

void draw_loop_headings(Context& context, std::span<const app::MenuItem> columns) {
    ImGui::TableNextRow();
    ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, draw_color(colors::raised));
    ImGui::TableNextColumn();
    label("#", colors::dim);
    for (int index = 0; const app::MenuItem& column : columns) {
        ImGui::TableNextColumn();
        if (column.is_chosen)
            ImGui::TableSetBgColor(ImGuiTableBgTarget_CellBg, draw_color(colors::chosen));
        ImGui::PushID(index++);
        if (pressable_label("heading", column.label, colors::text))
            context.send(column.command);
        tooltip("Plot this value");
        ImGui::PopID();
    }
}

void draw_loop_row(Context& context, const app::LoopRow& row, bool is_current) {
    ImGui::TableNextRow();
    if (is_current)
        ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, draw_color(colors::warning, 0.18F));
    ImGui::TableNextColumn();
    ImGui::PushID(static_cast<int>(row.iteration));
    if (pressable_label("iteration", std::to_string(row.iteration),
                        is_current ? colors::warning : colors::dim))
        context.send(command::GoToIteration{row.iteration});
    tooltip("Go to this iteration");
    if (is_current && std::exchange(context.layout.shown_iteration, row.iteration) != row.iteration)
        keep_in_sight(item_rect(), 2 * ImGui::GetTextLineHeightWithSpacing());
    for (int index = 0; const app::LoopCell& cell :
                        std::span(row.cells).first(std::min(row.cells.size(), most_loop_columns))) {
        ImGui::TableNextColumn();
        ImGui::PushID(index++);
        if (cell.command && pressable_label("cell", cell.text, cell.is_finite ? colors::text : colors::error))
            context.send(*cell.command);
        ImGui::PopID();
    }
    ImGui::PopID();
}

void draw_loop_table(Context& context, const app::LoopModel& loop) {
    const auto columns =
        std::span(loop.columns.items).first(std::min(loop.columns.items.size(), most_loop_columns));
    push_font(Font::code);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(dp(6), dp(1)));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, to_imvec(colors::bar));
    if (ImGui::BeginTable("iterations", static_cast<int>(columns.size()) + 1,
                          ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX |
                              ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoSavedSettings)) {
        ImGui::TableSetupScrollFreeze(1, 1);
        draw_loop_headings(context, columns);
        for (const app::LoopRow& row : loop.rows)
            draw_loop_row(context, row, row.iteration == loop.iteration);
        ImGui::EndTable();
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
    ImGui::PopFont();
}

void draw_iteration_buttons(Context& context, const app::LoopModel& loop) {
    ImGui::SameLine(0, dp(4));
    if (icon_button("earlier", Icon::step_back, "The iteration before") && loop.iteration > 0U)
        context.send(command::GoToIteration{loop.iteration.value_or(1) - 1});
    ImGui::SameLine(0, 0);
    if (icon_button("later", Icon::step_forward, "The next iteration"))
        context.send(command::GoToIteration{loop.iteration ? *loop.iteration + 1 : 0});
    ImGui::SameLine(0, dp(4));
    fitted_label(loop.summary, ImGui::GetContentRegionAvail().x, colors::dim);
}

} // namespace

void draw_loop(Context& context, const app::StopModel& model) {
    ImGui::BeginChild("loop", {0, 0}, ImGuiChildFlags_NavFlattened);
    draw_menu(context, "##loop", model.loops, std::min(dp(210), 0.55F * ImGui::GetContentRegionAvail().x));
    if (model.loop) {
        draw_iteration_buttons(context, *model.loop);
        draw_plot(context, *model.loop);
        draw_loop_table(context, *model.loop);
    } else {
        paragraph("In a loop, each iteration gets a row here, and any value can be plotted.", colors::dim);
    }
    ImGui::EndChild();
}

} // namespace glibview::ui
