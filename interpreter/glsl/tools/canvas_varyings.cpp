#include "glsl/tools/other_tools.hpp"

#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

/// The statement that sets a varying, or an empty one if those tools have no such varying.
std::string canvas_assignment(std::string_view owner, std::string_view name, const Type& type) {
    static const std::map<std::string_view, std::string_view> values{{"v_texcoord", "gl_MultiTexCoord0"},
                                                                     {"v_position", "gl_Vertex"},
                                                                     {"v_normal", "vec4(gl_Normal, 0.)"},
                                                                     {"v_color", "gl_Color"}};
    const auto value = values.find(name);
    if (value == values.end() || !is_vector(type) || type.base != BaseType::float_)
        return "";
    return fmt::format("{}{} = {}({}); ", owner, name, to_string(type), value->second);
}

struct CanvasOutputs {
    std::string declarations;
    std::string statements;
};

/// A block links only if it has the same members on both sides, so one that has any other member is left out.
void add_canvas_block(const Shader& fragment, const Declaration& block, CanvasOutputs& outputs) {
    const std::string instance = fmt::format("glibview_{}", fragment.text(block.type_name));
    CanvasOutputs members;
    for (const Index index : block.members) {
        const Declaration& member = fragment.declarations[index];
        for (const syntax::Declarator& declarator : member.declarators) {
            const std::string_view name = fragment.text(declarator.name);
            const std::string statement = canvas_assignment(instance + '.', name, member.type);
            if (statement.empty())
                return;
            members.declarations += fmt::format("{} {}; ", to_string(member.type), name);
            members.statements += statement;
        }
    }
    outputs.declarations +=
        fmt::format("out {} {{ {}}} {}; ", fragment.text(block.type_name), members.declarations, instance);
    outputs.statements += members.statements;
}

} // namespace

std::optional<Preamble> canvas_varying_code(const Shader& fragment) {
    CanvasOutputs outputs;
    for (const auto& [name, input] : variables_by_name(fragment, Storage::input)) {
        const std::string statement = canvas_assignment("", name, input->type);
        if (statement.empty())
            continue;
        if (const auto location = fragment.layout_value(*input, "location"))
            outputs.declarations += fmt::format("layout(location = {}) ", *location);
        for (const tok::Kind qualifier : interpolation_of(fragment, *input))
            outputs.declarations += fmt::format("{} ", tok::spellings[qualifier]);
        outputs.declarations += fmt::format("out {} {}; ", to_string(input->type), name);
        outputs.statements += statement;
    }
    for (const Declaration& block : fragment.declarations) {
        if (block.is_block && block.is_complete && block.storage == Storage::input)
            add_canvas_block(fragment, block, outputs);
    }
    if (outputs.statements.empty())
        return std::nullopt;
    return Preamble{.environment = ShaderEnvironment::glsl_canvas,
                    .macros = {"main glibview_main"},
                    .declarations = {{outputs.declarations}},
                    .main =
                        AddedCode{fmt::format("void main() {{ glibview_main(); {}}}", outputs.statements)}};
}

} // namespace glibview::glsl
