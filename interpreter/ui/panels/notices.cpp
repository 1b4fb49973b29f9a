#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// Draws a card's text, which wraps only if it is too long for the view.
void card_text(std::string_view text, const ScreenRect& view, colors::Rgb color = colors::text) {
    ImGui::AlignTextToFramePadding();
    paragraph(text, color, std::clamp(view.size().x - dp(150), dp(100), dp(560)));
}

/// Moves `at` down, past the card.
void end_stacked_card(glm::vec2& at) {
    at.y += ImGui::GetWindowHeight() + dp(6);
    ImGui::End();
}

void draw_text_card(const char* id, std::string_view text, colors::Rgb color, const ScreenRect& view,
                    glm::vec2& at) {
    if (text.empty())
        return;
    begin_card(id, at, {0.5F, 0}, color);
    card_text(text, view, color);
    end_stacked_card(at);
}

void draw_progress(const app::ProgressModel& progress, glm::vec2& at) {
    begin_card("progress", at, {0.5F, 0}, colors::line);
    label(progress.text);
    ImGui::ProgressBar(static_cast<float>(progress.fraction), {dp(260), dp(6)}, "");
    end_stacked_card(at);
}

void draw_messages(Context& context, const ScreenRect& view, glm::vec2& at) {
    const app::NoticesModel& notices = context.models.notices;
    begin_card("message", at, {0.5F, 0}, colors::accent);
    ImGui::BeginGroup();
    for (const std::string& message : notices.messages)
        card_text(message, view);
    ImGui::EndGroup();
    ImGui::SameLine(0, dp(14));
    const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !ImGui::GetIO().WantCaptureKeyboard;
    if (primary_button(notices.has_more_messages ? "Next###ok" : "OK###ok") || escaped)
        context.send(command::DismissMessages());
    end_stacked_card(at);
}

void draw_reason(Context& context, const app::ReasonModel& reason, const ScreenRect& view) {
    const app::Problem& problem = reason.problem;
    begin_card("reason", view.centre(), {0.5F, 0.5F}, severity_color(problem.severity));
    draw_code_link(context, problem.code);
    if (!problem.where.label.empty()) {
        ImGui::SameLine(0, dp(12));
        draw_place(context, problem.where, problem.where.label);
    }
    const float width = std::clamp(view.size().x - dp(60), dp(100), dp(420));
    paragraph(problem.message, colors::text, width);
    draw_excerpt(problem.excerpt, severity_color(problem.severity), width);
    if (reason.can_frame && primary_button("Frame the scene"))
        context.send(command::FollowReason());
    ImGui::End();
}

} // namespace

void draw_notices(Context& context, const ScreenRect& view) {
    const app::NoticesModel& notices = context.models.notices;
    glm::vec2 at(view.centre().x,
                 context.models.scene.is_shown ? view.min.y + dp(12) : view.centre().y - dp(30));
    draw_text_card("stale", notices.stale, colors::error, view, at);
    if (notices.progress)
        draw_progress(*notices.progress, at);
    draw_text_card("busy", notices.busy, colors::warning, view, at);
    if (!notices.messages.empty())
        draw_messages(context, view, at);
    if (notices.reason)
        draw_reason(context, *notices.reason, view);
}

void draw_toast(Context& context, const ScreenRect& view) {
    const std::optional<app::ToastModel>& toast = context.models.notices.toast;
    if (!toast)
        return;
    begin_card("toast", {view.centre().x, view.max.y - dp(48)}, {0.5F, 1},
               toast->is_failure ? colors::error : colors::good);
    card_text(toast->text, view);
    if (toast->has_file) {
        ImGui::SameLine(0, dp(14));
        if (ImGui::Button("Show"))
            context.send(command::OpenToastFile());
    }
    ImGui::SameLine();
    if (icon_button("dismiss", Icon::close, ""))
        context.send(command::DismissToast());
    ImGui::End();
}

} // namespace glibview::ui
