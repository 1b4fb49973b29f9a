#include "base/limits.hpp"
#include "ui/panels/panels.hpp"
#include "ui/platform/editor.hpp"

#include <fmt/format.h>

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

void draw_progress(const Document& document, glm::vec2& at) {
    const float fraction = document.live.progress().value_or(1);
    begin_card("progress", at, {0.5F, 0}, colors::line);
    label(fmt::format("Loading {}…", to_utf8(document.live.path().filename())));
    ImGui::ProgressBar(fraction, {dp(260), dp(6)}, "");
    end_stacked_card(at);
}

void draw_busy(double seconds, const ScreenRect& view, glm::vec2& at) {
    begin_card("busy", at, {0.5F, 0}, colors::warning);
    card_text(
        seconds < limits::slow_frame_seconds
            ? "Drawing…"
            : fmt::format("Still drawing, after {:.0f} s. To stop it, give the shaders less work, and save",
                          seconds),
        view, colors::warning);
    end_stacked_card(at);
}

void draw_message(Document& document, const ScreenRect& view, glm::vec2& at) {
    begin_card("message", at, {0.5F, 0}, colors::accent);
    constexpr std::size_t most_at_once = 6;
    const auto shown =
        std::span(document.messages.visible).first(std::min(document.messages.visible.size(), most_at_once));
    ImGui::BeginGroup();
    for (const std::string& message : shown)
        card_text(message, view);
    ImGui::EndGroup();
    ImGui::SameLine(0, dp(14));
    const bool escaped = ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !ImGui::GetIO().WantCaptureKeyboard;
    if (primary_button(shown.size() < document.messages.visible.size() ? "Next" : "OK") || escaped)
        document.messages.visible.erase(document.messages.visible.begin(),
                                        document.messages.visible.begin() + std::ssize(shown));
    end_stacked_card(at);
}

void draw_reason(Workspace& workspace, const debug::DiagnosticWithViewHint& reason, const ScreenRect& view) {
    const Diagnostic& diagnostic = reason.diagnostic;
    std::string sentence = diagnostic.message;
    sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
    begin_card("reason", view.centre(), {0.5F, 0.5F}, severity_color(diagnostic.severity));
    draw_code_link(workspace, diagnostic.code);
    if (diagnostic.where.file) {
        ImGui::SameLine(0, dp(12));
        draw_place(workspace, diagnostic.where);
    }
    const float width = std::clamp(view.size().x - dp(60), dp(100), dp(420));
    paragraph(sentence, colors::text, width);
    draw_excerpt(diagnostic.where, severity_color(diagnostic.severity), width);
    if (reason.suggested_eye && primary_button("Frame the scene"))
        workspace.document->overrides.view.eye = *reason.suggested_eye;
    ImGui::End();
}

} // namespace

void draw_notices(Workspace& workspace, const ScreenRect& view) {
    Document& document = *workspace.document;
    glm::vec2 at(view.centre().x, document.version ? view.min.y + dp(12) : view.centre().y - dp(30));
    if (document.live.is_stale() && document.picture.image()) {
        begin_card("stale", at, {0.5F, 0}, colors::error);
        card_text(document.live.is_frozen()
                      ? "Stale: this is the last good picture, and it can't change until the error is fixed"
                      : "Stale: this is the last good picture",
                  view, colors::error);
        end_stacked_card(at);
    }
    if (workspace.shows_progress)
        draw_progress(document, at);
    if (workspace.busy_seconds)
        draw_busy(*workspace.busy_seconds, view, at);
    if (document.version && !document.messages.visible.empty())
        draw_message(document, view, at);
    const std::vector<debug::DiagnosticWithViewHint>& reasons = document.diagnosis.reasons();
    const auto reason = std::ranges::find_if(reasons, &debug::DiagnosticWithViewHint::is_picture_empty);
    // The card is left out if the inspector is open, since that shows what the empty picture hides, or if an
    // animation is only blank for a moment.
    if (reason != reasons.end() && !document.inspection.is_open &&
        (reason->diagnostic.severity != Severity::note || !is_animating(document)))
        draw_reason(workspace, *reason, view);
}

void draw_toast(Workspace& workspace, const ScreenRect& view) {
    if (!workspace.toast)
        return;
    const Toast toast = *workspace.toast;
    begin_card("toast", {view.centre().x, view.max.y - dp(48)}, {0.5F, 1},
               toast.is_failure ? colors::error : colors::good);
    card_text(toast.text, view);
    if (!toast.file.empty()) {
        ImGui::SameLine(0, dp(14));
        if (ImGui::Button("Show"))
            toast_if_failed(workspace, open_in_viewer(toast.file));
    }
    ImGui::SameLine();
    if (icon_button("dismiss", Icon::close, ""))
        workspace.toast.reset();
    ImGui::End();
}

} // namespace glibview::ui
