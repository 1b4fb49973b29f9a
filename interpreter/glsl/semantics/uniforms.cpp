#include "glsl/semantics/linkage.hpp"

#include "base/limits.hpp"
#include "glsl/semantics/shader.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// A read of a structure as "lights[1].color", as far as it goes; an index that isn't constant is "[]".
std::string access_path(const Shader& shader, const VariableUse& use) {
    std::string path;
    for (Index at = use.expression; at != none && !shader.expressions[at].operands.empty();
         at = shader.expressions[at].operands[0]) {
        const Expression& step = shader.expressions[at];
        if (const BaseType owner = shader.operand(step, 0).type.base;
            owner != BaseType::structure && owner != BaseType::array)
            continue;
        if (step.kind == Expression::Kind::member) {
            path.insert(0, fmt::format(".{}", shader.text(step.token)));
        } else if (step.kind == Expression::Kind::index) {
            const auto index = shader.expressions[step.operands[1]].value;
            path.insert(0, index ? fmt::format("[{}]", *index) : "[]");
        }
    }
    return std::string(shader.variables[use.variable].name) + path;
}

std::string_view image_format_of(const Shader& shader, const Variable& variable) {
    if (variable.type.base != BaseType::opaque || variable.declaration == none)
        return {};
    for (const syntax::LayoutItem& item : shader.declarations[variable.declaration].layout) {
        if (item.expression == none)
            return item.name;
    }
    return {};
}

class UniformLister {
public:
    void add_stage(const Shader& shader) {
        paths_read_.clear();
        for (const VariableUse& use : shader.uses) {
            const Variable& variable = shader.variables[use.variable];
            if (use.is_reachable && variable.storage == Storage::uniform)
                paths_read_.insert(access_path(shader, use));
        }
        for (const Variable& variable : shader.variables) {
            const bool stands_for_built_in =
                is_matrix(variable.type) && !built_in_aliased_by(variable.name).empty();
            if (variable.storage != Storage::uniform || variable.built_in || stands_for_built_in ||
                shader.has_qualifier(variable, tok::kw_subroutine))
                continue;
            const bool is_instance = variable.block == variable.declaration;
            add({.name = std::string(variable.name),
                 .type = variable.type,
                 .where = shader.where(variable.token),
                 .has_initialiser = variable.initialiser != none,
                 .binding = variable.block == none ? shader.layout_value(variable, "binding") : std::nullopt,
                 .linked_name = is_instance ? std::string(variable.type.name()) : "",
                 .image_format = image_format_of(shader, variable)},
                std::string(variable.name), 0);
        }
    }

    std::vector<Uniform> take() { return std::move(uniforms_); }

private:
    /// `any_element` is the uniform's name with "[]" for each index.
    void add(Uniform uniform, const std::string& any_element, int depth) {
        if (++visited_ > limits::shader_uniforms || depth > limits::shader_nesting)
            return;
        uniform.used =
            uniform.used || paths_read_.contains(uniform.name) || paths_read_.contains(any_element);
        const auto add_part = [&](const std::string& step, const std::string& any_step, const Type& type) {
            Uniform part = uniform;
            part.name += step;
            part.linked_name += part.linked_name.empty() ? "" : step;
            part.type = type;
            add(std::move(part), any_element + any_step, depth + 1);
        };
        if (!structure_of(uniform.type) && uniform.type.base != BaseType::array) {
            merge(std::move(uniform));
        } else if (uniform.type.array_size != 0) {
            for (int i = 0; i < uniform.type.array_size && visited_ < limits::shader_uniforms; ++i)
                add_part(fmt::format("[{}]", i), "[]", element_of(uniform.type));
        } else {
            for (const StructMember& member : uniform.type.definition->members) {
                if (const std::string step = fmt::format(".{}", member.name);
                    visited_ < limits::shader_uniforms)
                    add_part(step, step, member.type);
            }
        }
    }

    void merge(Uniform uniform) {
        const auto [entry, is_new] = positions_.try_emplace(
            uniform.linked_name.empty() ? uniform.name : uniform.linked_name, uniforms_.size());
        if (is_new) {
            uniforms_.push_back(std::move(uniform));
            return;
        }
        Uniform& known = uniforms_[entry->second];
        if (known.type == uniform.type) {
            known.used = known.used || uniform.used;
            known.has_initialiser = known.has_initialiser || uniform.has_initialiser;
            known.binding = known.binding ? known.binding : uniform.binding;
        } else if (uniform.used && !known.used) {
            known = std::move(uniform);
        }
    }

    std::vector<Uniform> uniforms_;
    std::map<std::string, std::size_t> positions_;
    std::set<std::string> paths_read_;
    std::size_t visited_ = 0;
};

} // namespace

std::vector<Uniform> list_uniforms(const ShaderProgram& program) {
    UniformLister lister;
    for (const auto& shader : program.shaders.items) {
        if (shader)
            lister.add_stage(*shader);
    }
    return lister.take();
}

} // namespace glibview::glsl
