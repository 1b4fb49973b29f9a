#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::ui {
namespace {

colors::Rgb outcome_color(app::CheckOutcome outcome) {
    constexpr std::array by_outcome{colors::good, colors::error, colors::warning};
    return by_outcome[static_cast<std::size_t>(outcome)];
}

/// The button keeps its place and its id when it becomes Stop, so it keeps the keyboard too.
void draw_check_button(Context& context, const app::WorkCheckModel& check) {
    if (!check.progress) {
        if (primary_button(context.models.work_score ? "Check again###check" : "Check my work###check"))
            context.run(app::Action::check_work);
        return tooltip(context.tooltip_of(app::Action::check_work));
    }
    if (primary_button("Stop###check"))
        context.send(command::StopWorkCheck());
    ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, to_imvec(colors::chosen));
    ImGui::ProgressBar(static_cast<float>(*check.progress));
    ImGui::PopStyleColor();
}

void draw_caption(std::string_view text, colors::Rgb color, float width = 0) {
    push_font(Font::caption);
    paragraph(text, color, width);
    ImGui::PopFont();
}

void draw_evidence(std::span<const app::EvidenceModel> pictures) {
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(static_cast<int>(room / (dp(96) + gap)), 1);
    const float side = std::floor(room / static_cast<float>(columns) - gap);
    for (int index = 0; const app::EvidenceModel& evidence : pictures) {
        if (index++ % columns != 0)
            ImGui::SameLine();
        ImGui::BeginGroup();
        ImGui::Dummy({side, side});
        if (ImGui::IsItemVisible()) {
            draw_image(fmt::format("evidence {}", fmt::ptr(evidence.picture.get())), evidence.picture,
                       item_rect());
            ImGui::GetWindowDrawList()->AddRect(im(item_rect().min), im(item_rect().max),
                                                draw_color(colors::line));
        }
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
        draw_caption(evidence.name, colors::text, side);
        draw_caption(evidence.settings, colors::dim, side);
        ImGui::PopStyleVar();
        ImGui::EndGroup();
    }
}

void draw_condition(const app::ConditionModel& condition) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, dp(2));
    push_font(Font::code);
    paragraph(condition.text);
    ImGui::PopFont();
    draw_caption(condition.outcome_label, outcome_color(condition.outcome));
    ImGui::SameLine();
    ImGui::BeginGroup();
    for (const std::string& reading : condition.readings)
        draw_caption(reading, colors::dim);
    ImGui::PopStyleVar();
    ImGui::EndGroup();
}

void draw_criterion(const app::CriterionModel& criterion) {
    const bool has_passed = criterion.outcome == app::CheckOutcome::pass;
    const float result_width = text_width(criterion.result_text) + dp(10);
    // A new outcome opens or closes the section afresh.
    ImGui::PushID(static_cast<int>(criterion.outcome));
    const bool is_open = section_header(
        shortened(criterion.name, ImGui::GetContentRegionAvail().x - result_width - dp(35)), !has_passed);
    tooltip(criterion.name);
    const ScreenRect header = item_rect();
    ImGui::GetWindowDrawList()->AddText(
        {header.max.x - result_width, header.min.y + ImGui::GetStyle().FramePadding.y},
        draw_color(outcome_color(criterion.outcome)), criterion.result_text.c_str());
    if (is_open) {
        ImGui::Indent(dp(8));
        if (!criterion.message.empty())
            paragraph(criterion.message);
        draw_evidence(criterion.pictures);
        std::ranges::for_each(criterion.conditions, draw_condition);
        ImGui::Unindent(dp(8));
        ImGui::Spacing();
    }
    ImGui::PopID();
}

void draw_score(Context& context, const app::WorkScoreModel& score, bool is_current) {
    section_title(score.title);
    push_font(Font::heading);
    paragraph(score.headline, is_current ? colors::text : colors::dim);
    ImGui::PopFont();
    paragraph(score.summary, colors::dim);
    for (const std::string& note : score.notes)
        draw_caption(note, colors::dim);
    draw_problem_list(context, score.problems);
    ImGui::Spacing();
    for (int index = 0; const app::CriterionModel& criterion : score.criteria) {
        ImGui::PushID(index++);
        draw_criterion(criterion);
        ImGui::PopID();
    }
}

} // namespace

void draw_check_tab(Context& context) {
    const app::WorkCheckModel& check = *context.models.work_check;
    draw_check_button(context, check);
    if (!check.status.empty())
        paragraph(check.status, check.is_out_of_date && !check.progress ? colors::warning : colors::dim);
    if (context.models.work_score)
        draw_score(context, *context.models.work_score, !check.is_out_of_date && !check.progress);
}

} // namespace glibview::ui
