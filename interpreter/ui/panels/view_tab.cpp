#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <cmath>

namespace glibview::ui {
namespace {

/// Draws a setting's name, and returns the width that is left on its line.
float begin_setting(std::string_view name) {
    fitted_label(name, dp(92));
    ImGui::SameLine();
    return ImGui::GetContentRegionAvail().x;
}

void draw_transform(Context& context, const app::TransformModel& transform) {
    ImGui::BeginDisabled(!transform.is_editable);
    if (glm::dvec3 degrees = transform.degrees;
        drag_fields("turn", {&degrees.x, 3}, begin_setting("Turn"), 0.5F, "%.1f°"))
        context.send(command::SetRotation{degrees});
    if (glm::dvec3 move = transform.translation;
        drag_fields("move", {&move.x, 3}, begin_setting("Move"), 0.01F, "%.2f"))
        context.send(command::SetTranslation{move});
    ImGui::PushID("scale");
    draw_slider_and_field(context, transform.scale, begin_setting("Scale"), dp(68));
    ImGui::PopID();
    begin_setting("");
    ImGui::BeginDisabled(!transform.can_reset);
    if (ImGui::Button("Reset"))
        context.send(command::ResetTransform());
    ImGui::EndDisabled();
    ImGui::EndDisabled();
}

void draw_display_settings(Context& context, const app::ViewSettingsModel& view) {
    const auto toggle = [&](const char* text, bool is_on, app::Action action) {
        if (checkbox(text, is_on))
            context.run(action);
    };
    const float second_column = std::floor(ImGui::GetContentRegionAvail().x / 2);
    section_title("Display");
    toggle("Axes", view.axes, app::Action::axes);
    ImGui::SameLine(second_column);
    toggle("Perspective", view.perspective, app::Action::perspective);
    toggle("Wireframe", view.wireframe, app::Action::wireframe);
    ImGui::SameLine(second_column);
    toggle("Variable labels", view.labels, app::Action::labels);

    draw_slider(context, view.background, begin_setting("Background") - ImGui::GetFrameHeight() - dp(2));
    if (view.is_background_set) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("own background", Icon::reset, "Back to the file's background"))
            context.send(command::ResetBackground());
    }
    begin_setting("Multisample");
    draw_segmented_menu(context, "samples", view.samples);
}

} // namespace

void draw_view_tab(Context& context) {
    const app::ViewSettingsModel& view = context.models.view;
    const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    const auto button = [&](const char* text, app::Action action) {
        if (ImGui::Button(text, {half, 0}))
            context.run(action);
        tooltip(context.tooltip_of(action));
    };
    ImGui::BeginDisabled(!view.is_movable);
    button("Frame the scene", app::Action::frame);
    ImGui::SameLine();
    button("Reset the view", app::Action::reset_view);
    section_title("Dragging in the scene moves");
    draw_segmented_menu(context, "target", view.drag_targets);
    push_font(Font::caption);
    paragraph(view.drag_explanation, colors::dim);
    ImGui::PopFont();
    ImGui::Spacing();
    draw_transform(context, view.transform);
    ImGui::EndDisabled();
    draw_display_settings(context, view);

    section_title("Driver");
    paragraph(view.driver, colors::dim);
}

} // namespace glibview::ui
