#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

colors::Rgb count_color(app::CountKind kind) {
    if (kind == app::CountKind::lost_here)
        return colors::warning;
    return kind == app::CountKind::none ? colors::dim : colors::text;
}

void draw_counts_row(Context& context, const app::PipelineRow& row) {
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    draw_place(context, row.where, shortened(row.label, ImGui::GetContentRegionAvail().x));
    tooltip(row.description);
    for (const app::PipelineCell& cell : row.cells) {
        ImGui::TableNextColumn();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                             std::max(ImGui::GetContentRegionAvail().x - text_width(cell.text), 0.0F));
        label(cell.text, count_color(cell.kind));
        tooltip(cell.description);
    }
}

} // namespace

void draw_pipeline_tab(Context& context) {
    const app::PipelineModel& model = context.models.pipeline;
    context.pipeline.is_shown = true;
    if (model.rows.empty())
        return paragraph(model.remark, colors::dim);
    push_font(Font::caption);
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2(dp(3), dp(4)));
    // If the headers were slanted, the last would be cut off.
    ImGui::PushStyleVar(ImGuiStyleVar_TableAngledHeadersAngle, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_TableAngledHeadersTextAlign, ImVec2(0.9F, 0));
    ImGui::PushStyleColor(ImGuiCol_TableHeaderBg, to_imvec(colors::panel));
    if (ImGui::BeginTable("counts", static_cast<int>(model.columns.size()) + 1,
                          ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_NoSavedSettings)) {
        ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, 2);
        for (const std::string& title : model.columns)
            ImGui::TableSetupColumn(
                title.c_str(), ImGuiTableColumnFlags_AngledHeader | ImGuiTableColumnFlags_WidthStretch, 1);
        ImGui::TableAngledHeadersRow();
        for (int index = 0; const app::PipelineRow& row : model.rows) {
            ImGui::PushID(index++);
            draw_counts_row(context, row);
            ImGui::PopID();
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
    paragraph(model.remark, colors::dim);
    ImGui::PopFont();
}

} // namespace glibview::ui
