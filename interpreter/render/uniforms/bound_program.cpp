#include "render/uniforms/bound_program.hpp"

#include "load/uniforms/convert_value.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/uniforms/uniform_index.hpp"
#include "load/uniforms/variables.hpp"

#include <algorithm>
#include <numeric>

namespace glibview::render {
namespace {

scene::Value supplied_value(load::ReservedUniform supplied, const DrawInputs& inputs) {
    const FrameParams& frame = inputs.frame;
    const glm::dvec2 size = inputs.target_size;
    const glm::dvec2 mouse = glm::dvec2(frame.mouse_pixels) * size / glm::dvec2(frame.size);
    switch (supplied) {
    case load::ReservedUniform::timer:
        return {inputs.scene.timer_seconds(frame.seconds) / inputs.scene.timer_period_seconds};
    case load::ReservedUniform::seconds: return {frame.seconds};
    case load::ReservedUniform::mouse: return {mouse.x, mouse.y};
    case load::ReservedUniform::resolution: return {size.x, size.y};
    case load::ReservedUniform::noise2: return {load::noise2_unit};
    case load::ReservedUniform::noise3: return {load::noise3_unit};
    case load::ReservedUniform::face_index: return {static_cast<double>(inputs.face)};
    case load::ReservedUniform::face_corners: return {static_cast<double>(inputs.face_corners)};
    case load::ReservedUniform::instance: return {static_cast<double>(inputs.instance)};
    case load::ReservedUniform::lighting: return {inputs.draw.state.lighting ? 1. : 0.};
    case load::ReservedUniform::has_color:
        return {inputs.draw.state.color || inputs.has_vertex_colors ? 1. : 0.};
    }
    return {};
}

/// Copies as much of `part` as fits, since the linker may have dropped the end of an array.
void overwrite(scene::Value& value, std::size_t first, const scene::Value& part) {
    if (first < value.size())
        std::copy_n(part.begin(), std::min(part.size(), value.size() - first),
                    value.begin() + static_cast<std::ptrdiff_t>(first));
}

std::optional<scene::Value> control_value(const ControlSource& source, const DrawInputs& inputs) {
    if (source.parameter != nullptr && source.parameter->frozen_value)
        return load::convert_to_type(*source.parameter->frozen_value, source.type);
    if (const auto set = inputs.frame.values.find(source.control->key); set != inputs.frame.values.end())
        return load::convert_to_type(set->second, source.type);
    if (source.parameter == nullptr)
        return std::nullopt;
    const bool is_variable = source.control->key.program.empty();
    return load::convert_to_type(
        inputs.evaluated.value(*source.parameter, is_variable ? 0 : inputs.draw.dynamic.uniform_offset),
        source.type);
}

/// A Program's controls, by OpenGL's name for their uniforms. The Variables come first, so that the Program's
/// own values win.
std::multimap<std::string_view, ControlSource>
control_sources(const load::LoadedScene& loaded, std::size_t program, const load::UniformIndex& declared) {
    std::multimap<std::string_view, ControlSource> sources;
    const auto add = [&](const load::Control& control, const scene::SceneProgram& owner) {
        const std::string& name = control.key.uniform;
        const glsl::Uniform* uniform = declared.find(name);
        const bool is_renamed = uniform != nullptr && !uniform->linked_name.empty();
        const glsl::Type type = declared.type_of(name);
        sources.emplace(
            is_renamed ? std::string_view(uniform->linked_name) : load::split_element(name).array,
            ControlSource{&control, control.parameter ? &owner.parameters[*control.parameter] : nullptr,
                          static_cast<std::size_t>(load::split_element(name).element.value_or(0)) *
                              type.components(),
                          type});
    };
    if (program == 0)
        return sources;
    for (const std::size_t variable : load::variables_used_by(loaded, program))
        add(loaded.controls[0][variable], loaded.scene.programs[0]);
    for (const load::Control& control : loaded.controls[program])
        add(control, loaded.scene.programs[program]);
    return sources;
}

} // namespace

BoundProgram bind_program(std::shared_ptr<const LinkedProgram> linked, const load::LoadedScene& loaded,
                          std::size_t program) {
    const load::UniformIndex declared(loaded.shaders[program].get());
    const auto controls = control_sources(loaded, program, declared);

    BoundProgram bound{std::move(linked)};
    for (const ActiveUniform& uniform : bound.linked->uniforms) {
        UniformSource source{&uniform, uniform.initial,
                             fixed_function_value(uniform.name, uniform.type.array_size),
                             load::find_reserved_uniform(uniform.name)};
        const glsl::Uniform* declaration = declared.find(uniform.name);
        source.texture_kind = load::texture_kind(declaration != nullptr ? declaration->type : uniform.type);
        if (declaration != nullptr && declaration->binding)
            std::iota(source.initial.begin(), source.initial.end(), *declaration->binding);
        if (const auto channel =
                declaration != nullptr ? load::channel_unit(loaded.scene, *declaration) : std::nullopt)
            std::ranges::fill(source.initial, *channel);
        for (auto [entry, end] = controls.equal_range(uniform.name); entry != end; ++entry) {
            source.controls.push_back(entry->second);
            if (const glsl::Uniform* named = declared.find(entry->second.control->key.uniform);
                entry->second.control->is_automatic)
                source.auto_value = auto_uniform_value(loaded, program, *named);
        }
        bound.uniform_sources.push_back(std::move(source));
    }
    for (const LinkedProgram& recorder : bound.linked->recorders)
        bound.recorders.push_back(bind_program({bound.linked, &recorder}, loaded, program));
    return bound;
}

scene::Value uniform_value(const UniformSource& source, const DrawInputs& inputs) {
    scene::Value value = source.initial;
    // Converts each number to the uniform's base type, however many there are.
    const auto assign = [&](std::size_t first, scene::Value part) {
        const glsl::Type numbers{.base = source.uniform->type.base, .array_size = -1};
        overwrite(value, first, load::convert_to_type(std::move(part), numbers).value_or(scene::Value()));
    };
    if (source.texture_kind)
        std::ranges::replace(value, load::white_map_unit, inputs.map_unit);
    if (source.fixed_function)
        assign(0, source.fixed_function(inputs.fixed_function));
    if (source.supplied)
        assign(0, supplied_value(*source.supplied, inputs));
    if (source.auto_value)
        assign(0, source.auto_value(inputs));
    for (const ControlSource& control : source.controls) {
        if (auto part = control_value(control, inputs))
            assign(control.first_number, std::move(*part));
    }
    return value;
}

} // namespace glibview::render
