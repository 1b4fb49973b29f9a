#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

using app::Action;

void action_button(Context& context, const std::string& text, Action action) {
    if (flat_button(text.c_str()))
        context.run(action);
    tooltip(context.tooltip_of(action));
}

void action_icon(Context& context, Icon icon, Action action) {
    const std::string tip = context.tooltip_of(action);
    if (icon_button(tip.c_str(), icon, tip))
        context.run(action);
}

/// Draws a button that opens a menu under itself. If this returns true, call ImGui::EndPopup().
bool begin_button_menu(const char* text, std::string_view tip) {
    if (flat_button(text))
        ImGui::OpenPopup(text);
    tooltip(tip);
    ImGui::SetNextWindowPos({item_rect().min.x, item_rect().max.y + dp(4)});
    return ImGui::BeginPopup(text);
}

void draw_edit_menu(Context& context) {
    if (!begin_button_menu("Edit", "Open one of the scene's files in your editor"))
        return;
    for (int index = 0; const app::CatalogEntry& file : context.models.files->sources) {
        ImGui::PushID(index++);
        if (selectable(file.name, false))
            context.send(command::EditSource{file.path});
        ImGui::SameLine();
        label(file.detail, colors::dim);
        ImGui::PopID();
    }
    ImGui::EndPopup();
}

void draw_record_menu(Context& context) {
    const app::RecordingModel& recording = context.models.scene.recording;
    if (!recording.stop_label.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, to_imvec(colors::error));
        action_button(context, recording.stop_label + "###record", Action::record);
        ImGui::PopStyleColor();
        return;
    }
    if (!begin_button_menu("Record###record", context.tooltip_of(Action::record)))
        return;
    for (const auto& [name, format] :
         {std::pair("An MP4 video", app::VideoFormat::mp4), std::pair("A GIF", app::VideoFormat::gif)}) {
        if (ImGui::Selectable(name)) {
            context.send(command::SetRecordingOptions{format, recording.labels});
            context.run(Action::record);
        }
    }
    if (checkbox("Print the values on it", recording.labels))
        context.send(command::SetRecordingOptions{recording.format, !recording.labels});
    ImGui::EndPopup();
}

void draw_problem_count(Context& context) {
    const app::ProblemsModel* problems = context.models.problems.get();
    if (problems == nullptr) {
        ImGui::AlignTextToFramePadding();
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetStyle().FramePadding.x);
        label("No problems", colors::dim);
        return;
    }
    ImGui::PushStyleColor(ImGuiCol_Text, to_imvec(severity_color(problems->items.front().severity)));
    action_button(context, problems->summary + "###problems", Action::problems);
    ImGui::PopStyleColor();
}

void draw_transport(Context& context, float right) {
    const app::ClockModel& clock = context.models.clock;
    action_icon(context, Icon::rewind, Action::rewind);
    ImGui::SameLine(0, 0);
    action_icon(context, Icon::step_back, Action::step_back);
    ImGui::SameLine(0, 0);
    action_icon(context, clock.is_playing ? Icon::pause : Icon::play, Action::play);
    ImGui::SameLine(0, 0);
    action_icon(context, Icon::step_forward, Action::step_forward);
    ImGui::SameLine();
    draw_slider(context, clock.slider, right - ImGui::GetCursorPosX() - dp(160));
    ImGui::SameLine();
    fitted_label(clock.seconds_text, dp(60));
    ImGui::SameLine();
    fitted_label(clock.timer_text, dp(84), colors::dim);
}

void draw_frame_time(const app::PictureModel& picture) {
    const std::string text =
        picture.size_text + (picture.time_text.empty() ? "" : "    ") + picture.time_text;
    align_right(text_width(text) + dp(6));
    ImGui::AlignTextToFramePadding();
    label(text, colors::dim);
    tooltip("The picture's size in pixels, and the time to draw it");
}

void draw_file_buttons(Context& context) {
    const app::SceneModel& scene = context.models.scene;
    action_button(context, "Open", Action::open);
    ImGui::SameLine(0, dp(2));
    draw_edit_menu(context);
    ImGui::SameLine(0, dp(2));
    action_button(context, "Reload", Action::reload);
    ImGui::SameLine(0, dp(2));
    // A press takes the keyboard from a field, which then has a value to save.
    ImGui::BeginDisabled(!scene.can_save && !is_any_field_edited());
    action_button(context, scene.save_label, Action::save);
    ImGui::EndDisabled();
    ImGui::SameLine(0, dp(2));
}

void draw_name_and_keys(Context& context) {
    const app::SceneModel& scene = context.models.scene;
    const float keys_width = text_width("Keys") + 2 * ImGui::GetStyle().FramePadding.x;
    ImGui::SameLine(0, dp(24));
    fitted_label(scene.name + (scene.is_stand_in ? ": the bundled example" : ""),
                 ImGui::GetContentRegionAvail().x - keys_width - dp(16),
                 scene.is_stand_in ? colors::warning : colors::dim);
    if (ImGui::IsItemHovered())
        tooltip(scene.full_name);
    align_right(keys_width);
    action_button(context, "Keys", Action::keys);
}

} // namespace

void draw_toolbar(Context& context, const ScreenRect& area) {
    begin_pane("toolbar", area, colors::bar, {8, 7});
    draw_file_buttons(context);
    action_button(context, "Hardcopy", Action::hardcopy);
    ImGui::SameLine(0, dp(2));
    draw_record_menu(context);
    ImGui::SameLine(0, dp(2));
    action_button(context, "Inspect", Action::inspect);
    ImGui::SameLine(0, dp(2));
    action_button(context, "Export", Action::export_page);
    ImGui::SameLine(0, dp(2));
    action_button(context, "Preset", Action::save_preset);
    if (context.models.work_check) {
        ImGui::SameLine(0, dp(8));
        if (primary_button("Check my work"))
            context.run(Action::check_work);
        tooltip(context.tooltip_of(Action::check_work));
    }
    draw_name_and_keys(context);
    ImGui::End();
}

void draw_status_bar(Context& context, const ScreenRect& area) {
    begin_pane("status", area, colors::bar, {8, 6});
    draw_problem_count(context);
    if (context.models.clock.is_animated) {
        ImGui::SameLine();
        ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), dp(150)));
        draw_transport(context, area.size().x - dp(190));
    }
    draw_frame_time(context.models.picture);
    ImGui::End();
}

} // namespace glibview::ui
