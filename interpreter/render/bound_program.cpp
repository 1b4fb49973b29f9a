#include "render/bound_program.hpp"

#include "load/fit_value.hpp"
#include "load/samplers.hpp"
#include "load/uniform_index.hpp"

#include <algorithm>
#include <numeric>

namespace glibview {
namespace {

Value supplied_value(Supplied supplied, const DrawInputs& inputs) {
    const Frame& frame = inputs.frame;
    const glm::dvec2 size = inputs.target_size;
    const glm::dvec2 mouse = glm::dvec2(frame.mouse) * size / glm::dvec2(frame.size);
    switch (supplied) {
    case Supplied::timer: return {inputs.scene.timer_seconds(frame.seconds) / inputs.scene.timer_period};
    case Supplied::seconds: return {frame.seconds};
    case Supplied::mouse: return {mouse.x, mouse.y};
    case Supplied::resolution: return {size.x, size.y};
    case Supplied::noise2: return {noise2_unit};
    case Supplied::noise3: return {noise3_unit};
    case Supplied::face_index: return {static_cast<double>(inputs.face)};
    case Supplied::face_corners: return {static_cast<double>(inputs.face_corners)};
    case Supplied::lighting: return {inputs.draw.state.lighting ? 1. : 0.};
    case Supplied::has_color: return {inputs.draw.state.color || inputs.has_vertex_colors ? 1. : 0.};
    }
    return {};
}

/// The linker may have dropped the end of an array.
void overwrite(Value& value, std::size_t first, const Value& part) {
    if (first < value.size())
        std::copy_n(part.begin(), std::min(part.size(), value.size() - first),
                    value.begin() + static_cast<std::ptrdiff_t>(first));
}

std::optional<Value> control_value(const ControlFeed& feed, const DrawInputs& inputs) {
    if (const auto set = inputs.frame.values.find(feed.control->key); set != inputs.frame.values.end())
        return fit_value(set->second, feed.control->type);
    if (feed.parameter != nullptr)
        return fit_value(inputs.scene.value_at(*feed.parameter, inputs.frame.seconds), feed.control->type);
    return std::nullopt;
}

} // namespace

BoundProgram bind_program(std::shared_ptr<const LinkedProgram> linked, const LoadedScene& loaded,
                          std::size_t program) {
    const UniformIndex declared(loaded.shaders[program].get());
    std::multimap<std::string_view, const Control*> controls;
    for (const Control& control : loaded.controls[program]) {
        const glsl::Uniform* uniform = declared.find(control.key.uniform);
        const bool is_renamed = uniform != nullptr && !uniform->linked_name.empty();
        controls.emplace(is_renamed ? std::string_view(uniform->linked_name)
                                    : split_element(control.key.uniform).array,
                         &control);
    }

    BoundProgram bound{std::move(linked)};
    for (const ActiveUniform& uniform : bound.linked->uniforms) {
        UniformFeed feed{&uniform, uniform.initial, fixed_value(uniform.name, uniform.type.array_size),
                         supplied_uniform(uniform.name)};
        const glsl::Uniform* declaration = declared.find(uniform.name);
        feed.reads = texture_kind(declaration != nullptr ? declaration->type : uniform.type);
        if (declaration != nullptr && declaration->binding)
            std::iota(feed.initial.begin(), feed.initial.end(), *declaration->binding);
        for (auto [entry, end] = controls.equal_range(uniform.name); entry != end; ++entry) {
            const Control& control = *entry->second;
            const int element = split_element(control.key.uniform).element.value_or(0);
            feed.controls.push_back(
                {&control,
                 control.parameter ? &loaded.scene.programs[program].parameters[*control.parameter] : nullptr,
                 static_cast<std::size_t>(element) * uniform.type.components()});
        }
        bound.feeds.push_back(std::move(feed));
    }
    for (const LinkedProgram& recorder : bound.linked->recorders)
        bound.recorders.push_back(bind_program({bound.linked, &recorder}, loaded, program));
    return bound;
}

Value uniform_value(const UniformFeed& feed, const DrawInputs& inputs) {
    Value value = feed.initial;
    // Converts each number, whatever their count.
    const auto assign = [&](std::size_t first, Value part) {
        const glsl::Type numbers{.base = feed.uniform->type.base, .array_size = -1};
        overwrite(value, first, fit_value(std::move(part), numbers).value_or(Value()));
    };
    if (feed.reads)
        std::ranges::replace(value, white_map_unit, inputs.map_unit);
    if (feed.fixed)
        assign(0, feed.fixed(inputs.fixed));
    if (feed.supplied)
        assign(0, supplied_value(*feed.supplied, inputs));
    for (const ControlFeed& control : feed.controls) {
        if (auto part = control_value(control, inputs))
            assign(control.first_number, std::move(*part));
    }
    return value;
}

} // namespace glibview
