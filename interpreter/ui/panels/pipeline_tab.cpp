#include "base/limits.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

/// Writes a count in at most five characters.
std::string compact_count(std::uint64_t count) {
    if (count < 10'000)
        return std::to_string(count);
    const bool is_millions = count >= 999'500;
    return fmt::format("{:.3g}{}", std::min(static_cast<double>(count) / (is_millions ? 1e6 : 1e3), 999.),
                       is_millions ? 'M' : 'k');
}

void draw_counts_row(Workspace& workspace, const scene::Scene& scene, const debug::PipelineStatistics& counts,
                     std::span<const debug::StatisticsColumn> columns) {
    const scene::Draw& draw = scene.draws[counts.draw];
    const std::string_view command = debug::command_text(draw);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    label(shortened(fmt::format("{} {}", draw.where.line(), command.substr(0, command.find_first_of(" \t("))),
                    ImGui::GetContentRegionAvail().x),
          colors::accent);
    tooltip(fmt::format("{}  {}\nProgram {}", short_place(draw.where), command,
                        debug::program_name(scene, counts.draw)));
    if (ImGui::IsItemClicked())
        edit_at(workspace, draw.where);
    bool is_lost = false;
    for (const debug::StatisticsColumn& column : columns) {
        const debug::PipelineStatistics::Count& count = counts.*column.count;
        const bool counts_removed = column.count == &debug::PipelineStatistics::discarded ||
                                    column.count == &debug::PipelineStatistics::hidden;
        const bool ends_here = !is_lost && count == (counts_removed ? counts.fragments : 0U) && count;
        const std::string text = count ? compact_count(*count) : "-";
        ImGui::TableNextColumn();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             std::max(ImGui::GetContentRegionAvail().x - text_width(text), 0.0F));
        label(text, ends_here                           ? colors::warning
                    : is_lost || count.value_or(0) == 0 ? colors::dim
                                                        : colors::text);
        tooltip(count ? fmt::format("{}: {}\n{}", column.title, *count, column.meaning)
                      : "This shape doesn't use this stage, or the driver can't count it");
        is_lost = is_lost || ends_here;
    }
}

} // namespace

void draw_pipeline_tab(Workspace& workspace) {
    Document& document = *workspace.document;
    auto& query = document.inspection.queries.counts;
    if (const engine::FrameRequest* frame_request = document.picture.last_request();
        frame_request != nullptr && document.live.accepts_explanations() &&
        document.picture.is_from(*document.live.shown()))
        query.request(document.live, true, document.picture.request_count(),
                      [&] { return engine::CountShapes{*frame_request}; });
    if (!query.latest())
        return;
    if (!*query.latest() || (*query.latest())->empty())
        return paragraph(*query.latest() ? "This scene draws no shapes." : query.latest()->error(),
                         colors::dim);

    const std::vector<debug::PipelineStatistics>& rows = **query.latest();
    std::vector<debug::StatisticsColumn> columns;
    std::ranges::copy_if(debug::statistics_columns, std::back_inserter(columns),
                         [&](const debug::StatisticsColumn& column) {
                             return std::ranges::any_of(rows, [&](const debug::PipelineStatistics& row) {
                                 return (row.*column.count).has_value();
                             });
                         });
    push_font(Font::caption);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(dp(3), dp(4)));
    // If the headers were slanted, the last would be cut off.
    ImGui::PushStyleVar(ImGuiStyleVar_TableAngledHeadersAngle, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_TableAngledHeadersTextAlign, ImVec2(0.9F, 0));
    ImGui::PushStyleColor(ImGuiCol_TableHeaderBg, to_imvec(colors::panel));
    if (ImGui::BeginTable("counts", static_cast<int>(columns.size()) + 1,
                          ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_NoSavedSettings)) {
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2);
        for (const debug::StatisticsColumn& column : columns)
            ImGui::TableSetupColumn(
                column.title, ImGuiTableColumnFlags_AngledHeader | ImGuiTableColumnFlags_WidthStretch, 1);
        ImGui::TableAngledHeadersRow();
        for (const debug::PipelineStatistics& row : rows)
            draw_counts_row(workspace, query.scene(), row, columns);
        ImGui::EndTable();
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    if (rows.size() == limits::analysed_draws)
        paragraph(fmt::format("These are the first {} shapes.", rows.size()), colors::dim);
    ImGui::PopFont();
}

} // namespace glibview::ui
