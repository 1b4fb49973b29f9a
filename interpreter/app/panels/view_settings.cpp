#include "app/panels/view_settings.hpp"

#include "app/handlers.hpp"

#include <fmt/format.h>

#include <array>

namespace glibview::app {
namespace {

constexpr int most_samples = 16;

constexpr std::array drag_target_names{"Eye", "Global", "Texture", "Object"};
constexpr std::array drag_target_explanations{
    "Goes into the model-view matrix, so it changes eye coordinates: a light fixed to the eye stays put.",
    "Goes into the projection matrix, so eye coordinates don't change: see the back of a lit scene.",
    "Goes into gl_TextureMatrix[0], which a shader must apply for itself.",
    "Click an object to pick it, and drag to move it alone. Click the background to let it go."};

glm::quat from_degrees(glm::dvec3 degrees) {
    return {glm::radians(glm::vec3(degrees))};
}

bool has_dragged_transform(const Document& document) {
    return document.overrides.navigation.target != tuning::DragTarget::object ||
           document.overrides.view.selected;
}

bool are_floats(glm::dvec3 numbers) {
    return glm::all(glm::lessThanEqual(glm::abs(numbers), glm::dvec3(std::numeric_limits<float>::max())));
}

TransformModel transform_model(const Document& document) {
    const scene::Transform transform = dragged_transform(document);
    // Many sets of angles give one rotation. Keeping the user's own lets a field be dragged past 90 degrees.
    const glm::dvec3 degrees = from_degrees(document.typed_degrees) == transform.rotation
                                   ? document.typed_degrees
                                   : glm::dvec3(glm::degrees(glm::eulerAngles(transform.rotation)) + 0.0F);
    return {has_dragged_transform(document), transform != scene::Transform(), degrees, transform.translation,
            slider_model(document, {SliderKind::scale})};
}

Menu samples_menu(const Document& document) {
    const int most = std::clamp(document.version->prepared.driver.max_samples, 1, most_samples);
    const int used = std::clamp(document.viewport.samples, 1, most);
    Menu menu;
    for (int samples = 1; samples <= most; samples *= 2)
        menu.add(samples == 1 ? "Off" : fmt::format("{}×", samples), samples <= used && used < 2 * samples,
                 command::SetSamples{samples});
    return menu;
}

} // namespace

scene::Transform dragged_transform(const Document& document) {
    scene::View view = document.overrides.view;
    return has_dragged_transform(document) ? tuning::transform_of(view, document.overrides.navigation.target)
                                           : scene::Transform();
}

scene::Transform* transform_to_edit(Document& document) {
    tuning::UserOverrides& overrides = document.overrides;
    return has_dragged_transform(document)
               ? &tuning::transform_of(overrides.view, overrides.navigation.target)
               : nullptr;
}

ViewSettingsModel view_settings_model(const Workspace& workspace, const Document& document) {
    const scene::View& view = document.overrides.view;
    const auto target = static_cast<std::size_t>(document.overrides.navigation.target);
    Menu targets;
    for (std::size_t index = 0; index < drag_target_names.size(); ++index)
        targets.add(drag_target_names[index], index == target,
                    command::SetDragTarget{static_cast<tuning::DragTarget>(index)});
    return {.is_movable = !document.scene().fills_view,
            .is_moved = view != scene::View{.axes = view.axes},
            .drag_targets = std::move(targets),
            .drag_explanation = drag_target_explanations[target],
            .transform = transform_model(document),
            .axes = view.axes,
            .perspective = view.perspective.value_or(document.scene().camera.perspective),
            .wireframe = view.wireframe,
            .labels = workspace.show_labels,
            .background = slider_model(document, {SliderKind::background}),
            .is_background_set = view.background_intensity.has_value(),
            .samples = samples_menu(document),
            .driver = document.version->prepared.driver.name};
}

ClockModel clock_model(const Document& document) {
    const tuning::AnimationClock& clock = document.overrides.clock;
    const SliderModel slider = slider_model(document, {SliderKind::clock});
    return {document.summary().is_animated, clock.playing(), slider, fmt::format("{:.2f} s", clock.seconds()),
            fmt::format("Timer {:.3f}", slider.fraction)};
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetDragTarget& set) {
    document.overrides.set_drag_target(set.target);
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetRotation& set) {
    if (scene::Transform* transform = transform_to_edit(document);
        transform != nullptr && are_floats(set.degrees)) {
        document.typed_degrees = set.degrees;
        transform->rotation = from_degrees(set.degrees);
    }
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetTranslation& set) {
    if (scene::Transform* transform = transform_to_edit(document);
        transform != nullptr && are_floats(set.translation))
        transform->translation = set.translation;
}

void handle(Workspace& /*workspace*/, Document& document, const command::ResetTransform& /*reset*/) {
    if (scene::Transform* transform = transform_to_edit(document))
        *transform = {};
}

void handle(Workspace& /*workspace*/, Document& document, const command::ResetBackground& /*reset*/) {
    document.overrides.view.background_intensity.reset();
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetSamples& set) {
    document.viewport.samples = std::clamp(set.samples, 1, most_samples);
}

} // namespace glibview::app
