#include "load/uniforms/variables.hpp"

#include "load/uniforms/convert_value.hpp"
#include "load/uniforms/uniform_index.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

glsl::Type written_type(const scene::Parameter& variable) {
    const auto count = static_cast<int>(variable.value.size());
    if (variable.form == scene::ValueForm::checkbox)
        return {glsl::BaseType::boolean};
    return count <= 4 ? glsl::Type{glsl::BaseType::float_, count}
                      : glsl::Type{.base = glsl::BaseType::float_, .array_size = count};
}

/// Calls `visit` with each Variable's index, once for each Program that takes it.
template <class Visit>
void for_each_variable_use(const LoadedScene& loaded, const Visit& visit) {
    for (std::size_t program = 0; program < loaded.shaders.size(); ++program) {
        const UniformIndex declared(loaded.shaders[program].get());
        for (const std::size_t variable : variables_used_by(loaded, program))
            visit(variable, declared);
    }
}

} // namespace

std::vector<std::size_t> variables_used_by(const LoadedScene& loaded, std::size_t program) {
    const std::vector<scene::Parameter>& variables = loaded.scene.variables();
    std::vector<std::size_t> taken;
    if (program == 0 || variables.empty())
        return taken;
    const UniformIndex declared(loaded.shaders[program].get());
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const std::string& name = variables[i].name;
        if (declared.find(name) != nullptr && loaded.scene.programs[program].find(name) == nullptr)
            taken.push_back(i);
    }
    return taken;
}

std::vector<Control> variable_controls(const LoadedScene& loaded) {
    const std::vector<scene::Parameter>& variables = loaded.scene.variables();
    std::vector<std::vector<glsl::Type>> declared_as(variables.size());
    for_each_variable_use(loaded, [&](std::size_t i, const UniformIndex& declared) {
        declared_as[i].push_back(declared.type_of(variables[i].name));
    });

    std::vector<Control> controls;
    controls.reserve(variables.size());
    for (std::size_t i = 0; i < variables.size(); ++i) {
        const std::vector<glsl::Type>& types = declared_as[i];
        const bool is_agreed = !types.empty() && std::ranges::count(types, types[0]) == std::ssize(types);
        const bool serves = is_agreed && convert_to_type(variables[i].value, types[0]) &&
                            (types[0].base == glsl::BaseType::float_ || !variables[i].is_read_by_expression);
        controls.push_back(
            {scene::variable_key(variables[i].name), serves ? types[0] : written_type(variables[i]), i});
    }
    return controls;
}

void note_unread_variables(LoadedScene& loaded) {
    const std::vector<scene::Parameter>& variables = loaded.scene.variables();
    std::vector<bool> is_taken(variables.size());
    for_each_variable_use(loaded, [&](std::size_t i, const UniformIndex& declared) {
        is_taken[i] = is_taken[i] || declared.find(variables[i].name)->used;
    });
    for (std::size_t i = 0; i < variables.size() && !loaded.diagnostics.has_errors(); ++i) {
        if (!is_taken[i] && !variables[i].is_read_by_expression)
            loaded.diagnostics.note(
                "dead-control"_code, variables[i].where,
                fmt::format("no expression or shader reads the Variable '{}'", variables[i].name));
    }
}

} // namespace glibview::load
