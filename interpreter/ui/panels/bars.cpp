#include "system/environment.hpp"
#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"
#include "ui/platform/editor.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

void action_button(Workspace& workspace, const char* text, const Action& action) {
    if (flat_button(text))
        action.run(workspace);
    tooltip(action_tooltip(action));
}

void action_icon(Workspace& workspace, Icon icon, const Action& action) {
    if (icon_button(action.description, icon, action_tooltip(action)))
        action.run(workspace);
}

void draw_edit_menu(Workspace& workspace) {
    if (flat_button("Edit")) {
        workspace.editable = list_source_files(workspace.document->live.newest());
        ImGui::OpenPopup("files");
    }
    tooltip("Open one of the scene's files in your editor");
    ImGui::SetNextWindowPos({item_rect().min.x, item_rect().max.y + dp(4)});
    if (!ImGui::BeginPopup("files"))
        return;
    for (const CatalogEntry& file : workspace.editable) {
        ImGui::PushID(&file);
        if (ImGui::Selectable("##file"))
            toast_if_failed(workspace, open_in_editor({system::absolute_path(file.path)}));
        ImGui::SameLine(0, 0);
        label(file.name);
        ImGui::SameLine();
        label(file.detail, colors::dim);
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void draw_record_menu(Workspace& workspace) {
    if (const std::optional<VideoRecording>& recording = workspace.recording) {
        const int seconds = static_cast<int>(workspace.now - recording->started_at);
        const std::string text =
            recording->is_stopped ? "Saving…" : fmt::format("Stop {}:{:02}", seconds / 60, seconds % 60);
        ImGui::PushStyleColor(ImGuiCol_Text, to_imvec(colors::error));
        action_button(workspace, (text + "###record").c_str(), actions::record);
        ImGui::PopStyleColor();
        return;
    }
    if (flat_button("Record###record"))
        ImGui::OpenPopup("formats");
    tooltip(action_tooltip(actions::record));
    ImGui::SetNextWindowPos({item_rect().min.x, item_rect().max.y + dp(4)});
    if (!ImGui::BeginPopup("formats"))
        return;
    for (const auto& [name, extension] : {std::pair("An MP4 video", ".mp4"), std::pair("A GIF", ".gif")}) {
        if (ImGui::Selectable(name)) {
            workspace.recording_options.extension = extension;
            toggle_recording(workspace);
        }
    }
    ImGui::Checkbox("Print the values on it", &workspace.recording_options.labels);
    ImGui::EndPopup();
}

void draw_problem_count(Workspace& workspace) {
    const Diagnostics& problems = workspace.problems;
    if (problems.all().empty()) {
        ImGui::AlignTextToFramePadding();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetStyle().FramePadding.x);
        label("No problems", colors::dim);
        return;
    }
    const Severity worst = std::ranges::max(problems.all(), {}, &Diagnostic::severity).severity;
    ImGui::PushStyleColor(ImGuiCol_Text, to_imvec(severity_color(worst)));
    action_button(workspace, (problem_summary(problems) + "###problems").c_str(), actions::problems);
    ImGui::PopStyleColor();
}

void draw_transport(Workspace& workspace, float right) {
    tuning::AnimationClock& clock = workspace.document->overrides.clock;
    const scene::Scene& scene = workspace.document->scene();
    action_icon(workspace, Icon::rewind, actions::rewind);
    ImGui::SameLine(0, 0);
    action_icon(workspace, Icon::step_back, actions::step_back);
    ImGui::SameLine(0, 0);
    action_icon(workspace, clock.playing() ? Icon::pause : Icon::play, actions::play);
    ImGui::SameLine(0, 0);
    action_icon(workspace, Icon::step_forward, actions::step_forward);
    ImGui::SameLine();

    double seconds = scene.timer_seconds(clock.seconds());
    if (slider("scrub", seconds, {0, scene.timer_period_seconds},
               right - ImGui::GetCursorPosX() - dp(is_narrow() ? 68 : 160))) {
        clock.play(false);
        clock.scrub(seconds, scene.timer_period_seconds);
    }
    ImGui::SameLine();
    fitted_label(fmt::format("{:.2f} s", clock.seconds()), dp(60));
    if (is_narrow())
        return;
    ImGui::SameLine();
    fitted_label(
        fmt::format("Timer {:.3f}", scene.timer_seconds(clock.seconds()) / scene.timer_period_seconds),
        dp(84), colors::dim);
}

void draw_frame_time(const Document& document) {
    if (document.viewport.size == render::FrameParams().size) // Nothing has been laid out yet.
        return;
    const std::optional<double>& milliseconds = document.picture.milliseconds();
    std::string text = fmt::format("{} × {}", document.viewport.size.x, document.viewport.size.y);
    if (milliseconds)
        text += fmt::format("    {:.{}f} ms", *milliseconds, *milliseconds < 10 ? 2 : 1);
    align_right(text_width(text) + dp(6));
    ImGui::AlignTextToFramePadding();
    label(text, colors::dim);
    tooltip("The picture's size in pixels, and the time to draw it");
}

void draw_file_buttons(Workspace& workspace) {
    const Document& document = *workspace.document;
    const bool is_cramped = ImGui::GetWindowWidth() < dp(480);
    action_button(workspace, "Open", actions::open);
    ImGui::SameLine(0, dp(2));
    if (!is_cramped) {
        draw_edit_menu(workspace);
        ImGui::SameLine(0, dp(2));
    }
    action_button(workspace, "Reload", actions::reload);
    ImGui::SameLine(0, dp(2));
    const bool is_made = document.summary().generated.has_value();
    ImGui::BeginDisabled(document.overrides.values().empty() && !is_made);
    action_button(workspace, is_cramped ? "Save" : (is_made ? "Save as scene" : "Save to file"),
                  actions::save);
    ImGui::EndDisabled();
    ImGui::SameLine(0, dp(2));
}

void draw_name_and_keys(Workspace& workspace) {
    const Document& document = *workspace.document;
    const float keys_width = text_width("Keys") + 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SameLine(0, dp(24));
    fitted_label(to_utf8(document.live.path().filename()) +
                     (document.live.fallback() ? ": the bundled example" : ""),
                 ImGui::GetContentRegionAvail().x - keys_width - dp(16),
                 document.live.fallback() ? colors::warning : colors::dim);
    if (ImGui::IsItemHovered())
        tooltip(system::display_path(system::absolute_path(document.summary().path)));
    align_right(keys_width);
    action_button(workspace, "Keys", actions::keys);
}

} // namespace

void draw_toolbar(Workspace& workspace, const ScreenRect& area) {
    begin_pane("toolbar", area, colors::bar, {8, 7});
    if (workspace.options.chrome == Chrome::full)
        draw_file_buttons(workspace);
    action_button(workspace, "Hardcopy", actions::hardcopy);
    ImGui::SameLine(0, dp(2));
    if (system::this_system != system::System::browser) {
        draw_record_menu(workspace);
        ImGui::SameLine(0, dp(2));
    }
    action_button(workspace, "Inspect", actions::inspect);
    if (workspace.options.chrome == Chrome::full) {
        ImGui::SameLine(0, dp(2));
        action_button(workspace, "Export", actions::export_page);
        if (ImGui::GetWindowWidth() >= dp(560)) {
            ImGui::SameLine(0, dp(2));
            action_button(workspace, "Preset", actions::save_preset);
        }
    } else if (workspace.document->overrides.view.eye != scene::Transform()) { // A phone has no R key.
        ImGui::SameLine(0, dp(2));
        action_button(workspace, "Reset view", actions::reset_view);
    }
    if (!is_narrow())
        draw_name_and_keys(workspace);
    ImGui::End();
}

void draw_status_bar(Workspace& workspace, const ScreenRect& area) {
    begin_pane("status", area, colors::bar, {8, 6});
    draw_problem_count(workspace);
    const bool moves = workspace.document->summary().is_animated;
    if (moves) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), dp(is_narrow() ? 0 : 150)));
        draw_transport(workspace, area.size().x - dp(is_narrow() ? 0 : 190));
    }
    if (!moves || !is_narrow())
        draw_frame_time(*workspace.document);
    ImGui::End();
}

} // namespace glibview::ui
