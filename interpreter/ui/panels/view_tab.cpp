#include "ui/actions.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace glibview::ui {
namespace {

/// Draws a setting's name, and returns the width that is left on its line.
float begin_setting(std::string_view name) {
    fitted_label(name, dp(92));
    ImGui::SameLine();
    return ImGui::GetContentRegionAvail().x;
}

glm::quat from_degrees(const std::array<double, 3>& degrees) {
    return {glm::radians(glm::vec3(degrees[0], degrees[1], degrees[2]))};
}

void edit_rotation(glm::quat& rotation, float width) {
    // Many sets of angles give one rotation. Keeping the user's own lets a field be dragged past 90 degrees.
    static std::array<double, 3> degrees{};
    if (from_degrees(degrees) != rotation) {
        const glm::vec3 angles = glm::degrees(glm::eulerAngles(rotation)) + 0.0F;
        degrees = {angles.x, angles.y, angles.z};
    }
    if (drag_fields("turn", degrees, width, 0.5F, "%.1f°"))
        rotation = from_degrees(degrees);
}

void edit_transform(scene::Transform& transform) {
    edit_rotation(transform.rotation, begin_setting("Turn"));
    std::array<double, 3> move{transform.translation.x, transform.translation.y, transform.translation.z};
    if (drag_fields("move", move, begin_setting("Move"), 0.01F, "%.2f"))
        transform.translation = {move[0], move[1], move[2]};

    const float width = begin_setting("Scale");
    double scale = transform.scale;
    slider("scale", scale, {0.01, 100}, width - dp(74), 1);
    ImGui::SameLine(0, dp(6));
    number_field("##scale", scale, dp(68));
    if (static_cast<float>(scale) > 0)
        transform.scale = static_cast<float>(scale);

    begin_setting("");
    ImGui::BeginDisabled(transform == scene::Transform());
    if (ImGui::Button("Reset"))
        transform = {};
    ImGui::EndDisabled();
}

void draw_transformations(Document& document) {
    constexpr std::array names{"Eye", "Global", "Texture", "Object"};
    constexpr std::array explanations{
        "Goes into the model-view matrix, so it changes eye coordinates: a light fixed to the eye stays put.",
        "Goes into the projection matrix, so eye coordinates don't change: see the back of a lit scene.",
        "Goes into gl_TextureMatrix[0], which a shader must apply for itself.",
        "Click an object to pick it, and drag to move it alone. Click the background to let it go."};
    section_title("Dragging in the scene moves");
    if (auto chosen = static_cast<int>(document.overrides.navigation.target);
        segmented("handle", names, chosen))
        document.overrides.set_drag_target(static_cast<tuning::DragTarget>(chosen));
    const tuning::DragTarget handle = document.overrides.navigation.target;
    push_font(Font::caption);
    paragraph(explanations[static_cast<std::size_t>(handle)], colors::dim);
    ImGui::PopFont();
    ImGui::Spacing();

    scene::View& view = document.overrides.view;
    scene::Transform none;
    const bool has_target = handle != tuning::DragTarget::object || view.selected;
    ImGui::BeginDisabled(!has_target);
    edit_transform(has_target ? tuning::transform_of(view, handle) : none);
    ImGui::EndDisabled();
}

void edit_background(Document& document) {
    std::optional<float>& intensity = document.overrides.view.background_intensity;
    const glm::vec4 own = document.scene().background;
    const double before = intensity.value_or((own.r + own.g + own.b) / 3);
    double grey = before;
    slider("background", grey, {0, 1}, begin_setting("Background") - ImGui::GetFrameHeight() - dp(2));
    if (grey != before)
        intensity = static_cast<float>(grey);
    if (intensity) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("own background", Icon::reset, "Back to the file's background"))
            intensity.reset();
    }
}

void edit_samples(int& samples, int most) {
    constexpr std::array names{"Off", "2×", "4×", "8×", "16×"};
    const auto doublings = [](int count) {
        return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(count, 1)))) - 1;
    };
    begin_setting("Multisample");
    int chosen = doublings(std::min(samples, most));
    if (segmented("samples", std::span(names).first(std::min<std::size_t>(doublings(most) + 1, names.size())),
                  chosen))
        samples = 1 << chosen;
}

void draw_display_settings(Workspace& workspace) {
    Document& document = *workspace.document;
    scene::View& view = document.overrides.view;
    const float second_column = std::floor(ImGui::GetContentRegionAvail().x / 2);
    section_title("Display");
    ImGui::Checkbox("Axes", &view.axes);
    ImGui::SameLine(second_column);
    if (bool on = view.perspective.value_or(document.scene().camera.perspective);
        ImGui::Checkbox("Perspective", &on))
        view.perspective = on;
    ImGui::Checkbox("Wireframe", &view.wireframe);
    ImGui::SameLine(second_column);
    ImGui::Checkbox("Variable labels", &workspace.show_labels);
    edit_background(document);
    edit_samples(document.viewport.samples, document.version->prepared.driver.max_samples);
}

} // namespace

void draw_view_tab(Workspace& workspace) {
    Document& document = *workspace.document;
    ImGui::BeginDisabled(document.scene().fills_view);
    const float half = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    if (ImGui::Button("Frame the scene", {half, 0}))
        actions::frame.run(workspace);
    tooltip(action_tooltip(actions::frame));
    ImGui::SameLine();
    if (ImGui::Button("Reset the view", {half, 0}))
        actions::reset_view.run(workspace);
    tooltip(action_tooltip(actions::reset_view));
    draw_transformations(document);
    ImGui::EndDisabled();
    draw_display_settings(workspace);

    section_title("Driver");
    paragraph(document.version->prepared.driver.name, colors::dim);
}

} // namespace glibview::ui
