// Every slider of every panel is moved by the same four commands.

#include "app/handlers.hpp"
#include "app/panels/control_state.hpp"

#include <cfloat>
#include <cmath>

namespace glibview::app {
namespace {

struct SliderState {
    SliderScale scale;
    double value = 0;
    std::optional<double> marked_value;
    bool moves_by_itself = false;
};

SliderState uniform_slider(const ControlState& state) {
    const double value = state.value.front();
    return {state.scale(), state.is_integer() ? std::trunc(value) : value,
            state.start.empty() || state.is_keyed() ? std::nullopt : std::optional(state.start.front()),
            state.is_keyed()};
}

std::optional<SliderState> find_slider(const Document& document, const SliderId& id) {
    const scene::Scene& scene = document.scene();
    switch (id.kind) {
    case SliderKind::scale: return SliderState{{0.01, 100}, dragged_transform(document).scale, 1};
    case SliderKind::background: {
        const glm::vec4 own = scene.background;
        return SliderState{
            {0, 1}, document.overrides.view.background_intensity.value_or((own.r + own.g + own.b) / 3)};
    }
    case SliderKind::clock:
        return SliderState{{0, scene.timer_period_seconds},
                           scene.timer_seconds(document.overrides.clock.seconds()),
                           {},
                           true};
    case SliderKind::slice: return SliderState{{0, 1}, document.inspection.texture_slice};
    case SliderKind::uniform: break;
    }
    const std::optional<ControlState> state = find_control(document, id.key);
    return state && state->kind() == ControlKind::slider ? std::optional(uniform_slider(*state))
                                                         : std::nullopt;
}

void set_slider(Document& document, const SliderId& id, double value) {
    if (!(std::abs(value) <= FLT_MAX))
        return;
    switch (id.kind) {
    case SliderKind::scale:
        if (scene::Transform* transform = transform_to_edit(document);
            transform != nullptr && static_cast<float>(value) > 0)
            transform->scale = static_cast<float>(value);
        break;
    case SliderKind::background:
        document.overrides.view.background_intensity = static_cast<float>(std::clamp(value, 0.0, 1.0));
        break;
    case SliderKind::clock:
        document.overrides.clock.play(false);
        document.overrides.clock.scrub(value, document.scene().timer_period_seconds);
        break;
    case SliderKind::slice: document.inspection.texture_slice = std::clamp(value, 0.0, 1.0); break;
    case SliderKind::uniform:
        if (const auto state = find_control(document, id.key); state && state->kind() == ControlKind::slider)
            set_control(document, *state, {value});
        break;
    }
}

/// A knob that is pushed against its end must not make the file's value the user's own.
void slide(Workspace& workspace, const SliderId& id, const SliderState& slider, double value) {
    if (value != slider.value || slider.moves_by_itself)
        set_slider(*workspace.document, id, value);
    continue_step(workspace);
}

SliderModel model_of_slider(const SliderId& id, const SliderState& slider) {
    const SliderScale& scale = slider.scale;
    return {id,
            slider.value,
            scale.fraction_of(slider.value),
            scale.min,
            scale.max,
            scale.integer,
            slider.marked_value ? std::optional(scale.fraction_of(*slider.marked_value)) : std::nullopt};
}

} // namespace

SliderModel slider_model(const Document& document, const SliderId& id) {
    return model_of_slider(id, find_slider(document, id).value());
}

SliderModel uniform_slider_model(const ControlState& state) {
    return model_of_slider({SliderKind::uniform, state.control.key}, uniform_slider(state));
}

void handle(Workspace& workspace, Document& document, const command::GrabSlider& grab) {
    if (const auto slider = find_slider(document, grab.slider))
        slide(workspace, grab.slider, *slider, slider->value);
}

void handle(Workspace& workspace, Document& document, const command::MoveSlider& move) {
    if (const auto slider = find_slider(document, move.slider))
        slide(workspace, move.slider, *slider, slider->scale.value_at(move.fraction));
}

void handle(Workspace& workspace, Document& document, const command::StepSlider& step) {
    if (const auto slider = find_slider(document, step.slider))
        slide(workspace, step.slider, *slider, slider->scale.stepped(slider->value, step.steps));
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetSlider& set) {
    set_slider(document, set.slider, set.value);
}

} // namespace glibview::app
