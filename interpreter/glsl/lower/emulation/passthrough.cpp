#include "glsl/lower/emulation/emulated_stage.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::glsl::emulation {
namespace {

class PassthroughWriter {
public:
    explicit PassthroughWriter(const Shader& fragment) : fragment_(fragment) {}

    /// An output for each of the fragment stage's inputs.
    std::string declare_outputs() && {
        for (const Variable& input : fragment_.variables) {
            if (is_user_variable(input, Storage::input))
                text_ += declaration(input, "out ") + '\n';
        }
        for (const Declaration& block : fragment_.declarations) {
            if (!is_varying_block(fragment_, block) || block.storage != Storage::input)
                continue;
            std::string members;
            for (const Index member : members_of(fragment_, block))
                members += declaration(fragment_.variables[member], "") + ' ';
            text_ += fmt::format("out {} {{ {}}} {};\n", fragment_.text(block.type_name), members,
                                 block.variables.empty() ? "" : fragment_.variables[block.variables[0]].name);
        }
        return std::move(structures_) + text_;
    }

private:
    std::string declaration(const Variable& input, std::string_view storage) {
        define(input.type);
        std::string text;
        for (const tok::Kind qualifier : interpolation_of(fragment_, input))
            text += fmt::format("{} ", tok::spellings[qualifier]);
        return fmt::format("{}{}{};", text, storage, plain_declarator(input.type, input.name));
    }

    void define(const Type& type) {
        const TypeDefinition* structure = structure_of(type);
        if (!structure || !defined_.insert(structure).second)
            return;
        std::string members;
        for (const StructMember& member : structure->members) {
            define(member.type);
            members += plain_declarator(member.type, member.name) + "; ";
        }
        structures_ += fmt::format("struct {} {{ {}}};\n", structure->name, members);
    }

    const Shader& fragment_;
    std::set<const TypeDefinition*> defined_;
    std::string structures_;
    std::string text_;
};

} // namespace

std::string passthrough_shader_text(const Shader& fragment, const RecordLayout& records) {
    return fmt::format(
        "#version {} core\n{}{}\nvoid main() {{ gl_PointSize = 1.; glv_load(0, gl_VertexID); }}\n",
        base_version, PassthroughWriter(fragment).declare_outputs(),
        fmt::join(records.loading_code(interface_variables_of(fragment, Storage::input)), "\n"));
}

} // namespace glibview::glsl::emulation
