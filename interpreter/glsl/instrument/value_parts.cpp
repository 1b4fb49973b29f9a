#include "glsl/instrument/value_parts.hpp"

#include "glsl/lower/names.hpp"
#include "glsl/semantics/legacy_varyings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

void add_numeric_parts(const ValuePart& whole, int& visits_left, std::vector<ValuePart>& parts) {
    constexpr std::size_t most_parts = 64;
    const auto has_room = [&] { return parts.size() < most_parts && visits_left > 0; };
    const auto add = [&](const std::string& name, const std::string& code, const Type& type) {
        --visits_left;
        add_numeric_parts({whole.name + name, whole.code + code, type}, visits_left, parts);
    };
    if (is_numeric(whole.type)) {
        parts.push_back(whole);
    } else if (whole.type.array_size != 0) {
        for (int i = 0; i < whole.type.array_size && has_room(); ++i)
            add(fmt::format("[{}]", i), fmt::format("[{}]", i), element_of(whole.type));
    } else if (const TypeDefinition* structure = structure_of(whole.type)) {
        for (const StructMember& member : structure->members) {
            if (has_room())
                add(fmt::format(".{}", member.name), "." + safe_name(member.name), member.type);
        }
    }
}

/// What follows the variable's name in an access that means the same everywhere: "[0].position".
std::optional<std::string> constant_path(const Shader& shader, const Expression& access) {
    std::string path;
    for (const Expression* selector : selectors_of(shader, access))
        path += selector_text(shader, *selector).first;
    return path.find('#') == std::string::npos ? std::optional(path) : std::nullopt;
}

/// The instance of the output block that has the name of an input's block.
const Variable* block_feeding(const Shader& shader, const Variable& input) {
    const Shader& producer = *shader.producer;
    const std::string_view name = shader.text(shader.declarations[input.block].type_name);
    const auto found = std::ranges::find_if(producer.variables, [&](const Variable& output) {
        return output.storage == Storage::output && output.block != none &&
               producer.text(producer.declarations[output.block].type_name) == name &&
               (output.block == output.declaration || output.name == input.name);
    });
    return found == producer.variables.end() ? nullptr : &*found;
}

} // namespace

std::vector<ValuePart> numeric_parts(const ValuePart& whole) {
    int visits_left = 256; // An array of samplers has no numbers, however far it is searched.
    std::vector<ValuePart> parts;
    add_numeric_parts(whole, visits_left, parts);
    return parts;
}

std::vector<PartReference> outputs_written(const Shader& shader, const TokenEdits& edits) {
    std::vector<PartReference> mentions;
    std::set<std::string> seen;
    for (const VariableUse& use : shader.uses) {
        const Variable& variable = shader.variables[use.variable];
        if (variable.storage != Storage::output || !use.writes || !use.is_reachable)
            continue;
        ValuePart whole{std::string(variable.name), edits.names[use.variable], variable.type};
        if (variable.built_in && !is_numeric(variable.type)) { // Only as much of it is declared as is used.
            const std::optional<int> element = shader.element_used(use);
            if (!element)
                continue;
            whole = {fmt::format("{}[{}]", whole.name, *element), fmt::format("{}[{}]", whole.code, *element),
                     element_of(whole.type)};
        }
        for (ValuePart& part :
             seen.insert(whole.name).second ? numeric_parts(whole) : std::vector<ValuePart>())
            mentions.push_back({std::move(part), use.variable, use.token});
    }
    return mentions;
}

std::vector<PartReference> built_ins_read(const Shader& shader, int input_vertices, const TokenEdits& edits) {
    std::vector<PartReference> mentions;
    std::set<std::string> seen;
    for (const Expression& access : shader.expressions) {
        if (access.use == none || !is_numeric(access.type) ||
            (!access.operands.empty() && is_numeric(shader.operand(access, 0).type)))
            continue;
        const VariableUse& use = shader.uses[access.use];
        const Variable& variable = shader.variables[use.variable];
        if (!variable.built_in || !use.is_reachable || !use.reads ||
            (variable.storage != Storage::input && variable.storage != Storage::uniform))
            continue;
        if (variable.name == "gl_in" || variable.built_in->kind == BuiltIn::Kind::geometry_input) {
            const bool is_position =
                variable.name == "gl_PositionIn" || shader.text(access.token) == "gl_Position";
            for (int i = 0; is_position && i < input_vertices; ++i) {
                if (const std::string name = fmt::format("gl_in[{}].gl_Position", i);
                    seen.insert(name).second)
                    mentions.push_back({{name, name, {BaseType::float_, 4}}, use.variable, use.token});
            }
            continue;
        }
        const auto path = constant_path(shader, access);
        if (!path)
            continue;
        const std::string name = fmt::format("{}{}", shader.text(use.token), *path);
        if (seen.insert(name).second)
            mentions.push_back(
                {{name, edits.names[use.variable] + *path, access.type}, use.variable, use.token});
    }
    return mentions;
}

std::vector<const Expression*> selectors_of(const Shader& shader, const Expression& access) {
    std::vector<const Expression*> selectors;
    for (const Expression* part = &access; !part->operands.empty(); part = &shader.operand(*part, 0)) {
        if (part->kind != Expression::Kind::group && !is_numeric(shader.operand(*part, 0).type))
            selectors.insert(selectors.begin(), part);
    }
    return selectors;
}

std::pair<std::string, std::string> selector_text(const Shader& shader, const Expression& selector) {
    if (selector.kind == Expression::Kind::member) {
        const std::string_view name = shader.text(selector.token);
        return {fmt::format(".{}", name), "." + safe_name(name)};
    }
    const std::optional<int> index = shader.operand(selector, 1).value;
    const std::string text = index ? fmt::format("[{}]", *index) : "";
    return {index ? text : "[#]", text};
}

const Variable* output_that_feeds(const Shader& shader, const Variable& input, std::string_view member) {
    if (input.storage != Storage::input || shader.producer == nullptr)
        return nullptr;
    const Shader& producer = *shader.producer;
    const Variable* output = input.linked_variable;
    if (input.name == "gl_in") {
        output = producer.find_built_in(producer.stage == scene::Stage::tess_control ? "gl_out" : member);
    } else if (input.built_in) {
        const BuiltIn::Kind kind = input.built_in->kind;
        const bool is_renamed =
            kind == BuiltIn::Kind::fragment_input || kind == BuiltIn::Kind::geometry_input;
        output = producer.find_built_in(is_renamed ? output_feeding(*input.built_in) : input.built_in->name);
    } else if (output == nullptr && input.block != none) {
        output = block_feeding(shader, input);
    }
    return output != nullptr && output->storage == Storage::output ? output : nullptr;
}

} // namespace glibview::glsl
