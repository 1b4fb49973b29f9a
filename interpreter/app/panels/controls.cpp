#include "app/panels/controls.hpp"

#include "app/files/sceneless.hpp"
#include "app/handlers.hpp"
#include "app/panels/control_state.hpp"
#include "base/text.hpp"
#include "load/sceneless/shapes.hpp"
#include "tuning/presets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

double in_thousandths(double number) {
    return std::round(number * 1000) / 1000;
}

std::string describe_control(const ControlState& state) {
    const std::string& name = state.control.key.uniform;
    if (state.control.type.base == glsl::BaseType::unknown)
        return name + "\nNo shader declares it";
    const std::string declaration = fmt::format("{} {}", glsl::to_string(state.control.type), name);
    if (state.parameter == nullptr)
        return declaration + "\nThe scene doesn't set it";
    if (state.is_locked())
        return declaration + "\nA mesh or a loop is made from it, so change it in the file";
    if (state.parameter->is_computed())
        return declaration + "\nIt follows an expression, unless you set it";
    if (!state.is_written_as(scene::ValueForm::slider))
        return declaration;
    const SliderScale scale = state.scale();
    return fmt::format("{}\n{:g} to {:g}{}", declaration, scale.min, scale.max,
                       scale.logarithmic() ? ", logarithmic" : "");
}

/// A line of fields for each vector: a matrix's columns, or an array's elements.
FieldsModel fields_model(const ControlState& state) {
    constexpr std::size_t most_unfolded_lines = 8;
    const auto rows = static_cast<std::size_t>(state.control.type.rows);
    FieldsModel fields{.per_line = rows > 1 ? rows : 4, .step = state.is_integer() ? 1 : 0.01};
    // Two decimals line up well, but mustn't hide a number's digits.
    const auto is_in_hundredths = [](double number) {
        return std::abs(std::remainder(100 * number, 1)) < 1e-3;
    };
    if (state.is_integer() || std::ranges::all_of(state.value, is_in_hundredths))
        fields.decimals = state.is_integer() ? 0 : 2;
    if (state.value.size() > most_unfolded_lines * fields.per_line)
        fields.folded_label = counted(state.value.size(), "number");
    return fields;
}

CurveModel curve_model(const Document& document, const ControlState& state, bool is_overridden) {
    constexpr int segments = 80;
    constexpr std::size_t most_lines = 4;
    const std::vector<scene::Keyframe>& keys = state.parameter->keys;
    const double period = document.scene().timer_period_seconds;
    const std::pair range = key_range(*state.parameter);
    const auto height_of = [&](double number) {
        return range.first < range.second
                   ? in_thousandths((number - range.first) / (range.second - range.first))
                   : 0.5;
    };
    const scene::Value now =
        scene::interpolate(keys, document.scene().timer_seconds(document.overrides.clock.seconds()));
    CurveModel curve{std::vector<CurveLine>(std::min({state.value.size(), now.size(), most_lines})),
                     is_overridden ? "These Keytimes are ignored until you reset this control"
                                   : "Keytimes; drag to move the clock"};
    for (std::size_t part = 0; part < curve.lines.size(); ++part) {
        CurveLine& line = curve.lines[part];
        for (int index = 0; index <= segments; ++index)
            line.heights.push_back(height_of(scene::interpolate(keys, period * index / segments)[part]));
        for (const scene::Keyframe& key : keys) {
            if (key.seconds >= 0 && key.seconds <= period && part < key.value.size())
                line.keys.emplace_back(key.seconds / period, height_of(key.value[part]));
        }
        line.height_now = height_of(now[part]);
    }
    return curve;
}

ControlModel control_model(const Document& document, const ControlState& state) {
    ControlModel model{state.control.key,
                       describe_control(state),
                       state.kind(),
                       state.value,
                       document.overrides.values().contains(state.control.key),
                       state.is_locked(),
                       state.control.type.base == glsl::BaseType::unknown};
    if (model.kind == ControlKind::slider)
        model.slider = uniform_slider_model(state);
    if (model.kind == ControlKind::fields)
        model.fields = fields_model(state);
    if (state.is_keyed())
        model.curve = curve_model(document, state, model.is_set);
    return model;
}

/// A sampler's unit only connects it to a texture, so it has no control unless the file makes it a slider.
bool is_adjustable(const scene::SceneProgram& program, const load::Control& control) {
    return (control.type.base != glsl::BaseType::opaque && !control.is_automatic) ||
           (control.parameter && program.parameters[*control.parameter].form == scene::ValueForm::slider);
}

ProgramControls program_controls(const Document& document, std::size_t index) {
    const scene::SceneProgram& program = document.scene().programs[index];
    ProgramControls section{index, index == 0 ? "Variables" : program.label()};
    bool is_past_written = document.summary().generated.has_value();
    for (const load::Control& control : document.summary().controls[index]) {
        if (!is_adjustable(program, control))
            continue;
        section.controls.push_back(control_model(document, control_state(document, index, control)));
        if (!control.parameter && !std::exchange(is_past_written, true))
            section.controls.back().heading = "Not set in the .glib";
    }
    return section;
}

Menu shape_menu(const Document& document, const load::GeneratedScene& generated) {
    Menu menu;
    for (const load::StockShape& shape : load::stock_shapes()) {
        if (generated.takes_any_shape || shape.name == "sphere")
            menu.add(shape.label, shape.name == generated.shape,
                     command::ChooseShape{std::string(shape.name)});
    }
    for (const std::string& model : document.nearby_models)
        menu.add(model, model == generated.shape, command::ChooseShape{model}, "Models");
    if (menu.shown.empty())
        menu.shown = to_utf8(to_path(generated.shape).filename());
    return menu;
}

} // namespace

ControlsModel controls_model(const Workspace& workspace, const Document& document) {
    const load::SceneSummary& summary = document.summary();
    ControlsModel model;
    for (const scene::Preset& preset : summary.scene.presets)
        model.presets.push_back(preset.name);
    if (accepts_shape(document)) {
        model.shapes = shape_menu(document, *summary.generated);
        model.shape_hint =
            workspace.environment.chrome == Chrome::full ? "Or drop a model on the window" : "";
    }
    for (std::size_t index = 0; index < summary.controls.size(); ++index) {
        if (ProgramControls section = program_controls(document, index); !section.controls.empty())
            model.programs.push_back(std::move(section));
    }
    model.can_reset = !model.programs.empty() && !document.overrides.values().empty();
    if (model.programs.empty()) {
        model.hint = summary.generated ? "Each uniform that the shader uses gets a control here."
                                       : "Each uniform gets a control here. For a slider, give its minimum, "
                                         "starting and maximum value after the Program's name:";
        model.example = summary.generated ? "uniform float uSize = 0.5;" : "Program Dots uSize <0 .5 1>";
    }
    return model;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetNumber& set) {
    std::optional<ControlState> state = find_control(document, set.key);
    if (!state || set.index >= state->value.size())
        return;
    state->value[set.index] = set.number;
    set_control(document, *state, state->value);
}

void handle(Workspace& workspace, Document& document, const command::SetColor& set) {
    const std::optional<ControlState> state = find_control(document, set.key);
    if (!state || state->kind() != ControlKind::color)
        return;
    scene::Value value = state->value;
    for (int index = 0; double& level : value) {
        if (const float chosen = set.color[index++]; chosen != static_cast<float>(level))
            level = in_thousandths(chosen);
    }
    // A uniform that nothing sets is transparent, so a first colour would never show.
    if (state->parameter == nullptr && state->value == scene::Value(4) && value != state->value &&
        value[3] == 0)
        value[3] = 1;
    set_control(document, *state, std::move(value));
    continue_step(workspace);
}

void handle(Workspace& /*workspace*/, Document& document, const command::ResetValue& reset) {
    document.overrides.reset(reset.key);
}

void handle(Workspace& /*workspace*/, Document& document, const command::ResetValues& reset) {
    if (!reset.program) {
        document.overrides.reset_all();
    } else if (*reset.program < document.summary().controls.size()) {
        for (const load::Control& control : document.summary().controls[*reset.program])
            document.overrides.reset(control.key);
    }
}

void handle(Workspace& workspace, Document& document, const command::ChoosePreset& choose) {
    Diagnostics left_out;
    if (const scene::Preset* preset = scene::find_preset(document.scene(), choose.name))
        tuning::choose_preset(document.overrides, *preset, left_out);
    if (!left_out.all().empty())
        toast_if_failed(workspace, Failure{left_out.all().front().message});
}

void handle(Workspace& /*workspace*/, Document& document, const command::ChooseShape& choose) {
    if (accepts_shape(document))
        document.live.choose_shape(choose.shape);
}

} // namespace glibview::app
