#include "base/text.hpp"
#include "glsl/flow/describe.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/features/cursor.hpp"
#include "language/features/declarations.hpp"
#include "language/features/uniform_values.hpp"
#include "load/uniforms/scene_facts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

void add_paragraph(Hover& found, std::string_view text) {
    if (!text.empty() && std::ranges::count(found.paragraphs, text) == 0)
        found.paragraphs.emplace_back(text);
}

void add_signatures(Hover& found, const std::vector<CallSignature>& signatures) {
    for (const CallSignature& signature : signatures) {
        found.code.push_back(signature.label);
        add_paragraph(found, signature.documentation);
    }
}

class SymbolDescriber {
public:
    SymbolDescriber(const Document& document, const Occurrence& occurrence)
        : analysis_(*document.analysis), index_(analysis_.symbols()), occurrence_(occurrence),
          symbol_(index_.symbol_of(occurrence)), found_{occurrence.where} {}

    Hover describe() && {
        if (symbol_.shader == nullptr)
            describe_scene_symbol();
        else if (symbol_.variable != nullptr)
            describe_variable_here();
        else if (symbol_.kind == SymbolKind::function)
            describe_call();
        else if (symbol_.kind == SymbolKind::structure)
            describe_structure();
        else if (symbol_.kind == SymbolKind::macro)
            describe_macro();
        else
            found_.code.push_back(fmt::format("{} {}", to_string(symbol_.type), symbol_.name));
        return std::move(found_);
    }

private:
    /// A variable's space depends on what was last stored in it, so it is that of the place under the cursor.
    void describe_variable_here() {
        describe_variable_of(symbol_);
        const load::LoadedScene& loaded = analysis_.loaded();
        const std::vector<std::size_t> programs = programs_with(analysis_, *symbol_.shader);
        if (symbol_.is_built_in || programs.empty())
            return;
        const glsl::ShaderProgram& shaders = *loaded.shaders[programs.front()];
        add_paragraph(
            found_, glsl::flow::describe(*shaders.data_flow, load::scene_facts(loaded, shaders), found_.where)
                        .geometry);
    }

    void describe_variable_of(const Symbol& symbol) {
        const glsl::Shader& shader = *symbol.shader;
        const glsl::Variable& variable = *symbol.variable;
        found_.code.push_back(declaration_text(shader, variable));
        if (variable.built_in) {
            add_paragraph(found_, describe_variable(variable.name));
            return;
        }
        add_paragraph(found_, comment_on(analysis_, shader, *symbol.declaration, variable.token));
        if (variable.storage == glsl::Storage::uniform) {
            for (const std::string& sentence : describe_uniform_values(analysis_, symbol))
                add_paragraph(found_, sentence);
        } else if (const glsl::Variable* linked = variable.linked_variable) {
            const bool is_input = variable.storage == glsl::Storage::input;
            const glsl::Shader& other = is_input ? *shader.producer : *shader.consumer;
            add_paragraph(found_,
                          fmt::format("It {} the {} shader ({}).", is_input ? "comes from" : "goes to",
                                      scene::stage_names[other.stage],
                                      file_and_line(other.where(linked->token))));
        }
    }

    void describe_call() {
        if (!symbol_.is_built_in) {
            add_signatures(found_, {function_signature(analysis_, *symbol_.shader, *symbol_.declaration)});
            return;
        }
        glsl::Type first_argument;
        for (const glsl::Expression& call : symbol_.shader->expressions) {
            if (call.built_in && !call.operands.empty() &&
                symbol_.shader->tokens[call.token].offset == found_.where.offset)
                first_argument = symbol_.shader->operand(call, 0).type;
        }
        add_signatures(found_, built_in_signatures(symbol_.name, first_argument));
        if (found_.code[0].find("(T ") != std::string::npos)
            add_paragraph(found_, "T stands for a number or a vector, with the same type each time.");
    }

    void describe_structure() {
        const glsl::Shader& shader = *symbol_.shader;
        found_.code.push_back(
            fmt::format("{}{} {{", symbol_.declaration->is_block ? "" : "struct ", symbol_.name));
        for (const glsl::StructMember& member : symbol_.type.definition->members)
            found_.code.push_back(fmt::format("    {} {};", to_string(member.type), member.name));
        found_.code.emplace_back("}");
        add_paragraph(found_,
                      comment_on(analysis_, shader, *symbol_.declaration, symbol_.declaration->type_name));
    }

    void describe_macro() {
        const glsl::TokenSpan line = macro_line(analysis_, *symbol_.shader, symbol_.name);
        if (line.empty()) {
            add_paragraph(found_, "glibview defines this macro.");
            return;
        }
        found_.code.push_back(glsl::joined_line(line));
        const Location name = symbol_.shader->where(symbol_.shader->macro_names.at(symbol_.name));
        add_paragraph(found_, comment_on(analysis_, {name.file, line[0].offset, 1}, name));
    }

    void describe_scene_symbol() {
        if (symbol_.is_built_in) {
            add_signatures(found_, expression_signatures(symbol_.name));
            add_paragraph(found_, describe_expression_name(symbol_.name));
            return;
        }
        const auto uniform = std::ranges::find_if(index_.symbols, [&](const Symbol& one) {
            return one.group == symbol_.group && one.variable != nullptr;
        });
        if (symbol_.kind == SymbolKind::setting && uniform != index_.symbols.end()) {
            describe_variable_of(*uniform);
            return;
        }
        if (symbol_.kind == SymbolKind::setting) {
            add_paragraph(found_, fmt::format("No shader of this Program declares '{}'.", symbol_.name));
            return;
        }
        const Occurrence* declared = index_.declaration_of(occurrence_.symbol);
        if (const glib::Statement* statement =
                declared ? analysis_.tree().statement_at(declared->where.offset) : nullptr) {
            found_.code.push_back(on_one_line(statement->extent()));
            add_paragraph(found_, comment_on(analysis_, statement->tokens[0].where, declared->where));
        }
        if (const scene::Parameter* variable = analysis_.loaded().scene.programs[0].find(symbol_.name);
            variable != nullptr && symbol_.kind == SymbolKind::scene_variable)
            add_paragraph(found_, fmt::format("It {}.", describe_value(*variable)));
    }

    const Analysis& analysis_;
    const SymbolIndex& index_;
    const Occurrence& occurrence_;
    const Symbol& symbol_;
    Hover found_;
};

std::optional<Hover> hover_on_command(const Document& document, std::size_t offset) {
    const glib::Statement* statement = document.analysis->tree().statement_at(offset);
    if (statement == nullptr || statement->spec == nullptr || !touches(statement->tokens[0].where, offset))
        return std::nullopt;
    Hover found{statement->tokens[0].where};
    add_signatures(found, command_signatures(*statement->spec));
    return found;
}

/// Describes a keyword, a type or a swizzle, or a built-in in code that is inactive or didn't parse.
std::optional<Hover> hover_on_word(const Document& document, std::size_t offset) {
    const std::vector<glsl::Token>& tokens = document.analysis->typed_tokens(document.text).tokens;
    const auto word = std::ranges::find_if(tokens, [&](const glsl::Token& token) {
        return token.is_word() && token.offset <= offset && offset <= token.offset + token.length;
    });
    if (word == tokens.end())
        return std::nullopt;
    Hover found{document.where(word->offset, word->length)};
    const StageUse use = document.analysis->first_use_of(document.path);
    if (word != tokens.begin() && std::prev(word)->kind == glsl::tok::dot) {
        const glsl::Type owner = use.shader
                                     ? ShaderCursor(document, use, word->offset).type_before(*std::prev(word))
                                     : glsl::Type{};
        if (!is_vector(owner) || word->length > 4)
            return std::nullopt;
        found.code.push_back(fmt::format(
            "{} {}", to_string(glsl::Type{owner.base, static_cast<int>(word->length)}), word->text));
        add_paragraph(found, fmt::format("This takes {} of a {}.", counted(word->length, "component"),
                                         to_string(owner)));
    } else if (const auto type = glsl::type_named(word->text)) {
        add_paragraph(found, describe_type(*type));
    } else if (word->kind != glsl::tok::identifier) {
        add_paragraph(found, describe_keyword(word->text));
    } else if (use.shader && glsl::find_built_in(word->text, use.shader->stage)) {
        add_paragraph(found, describe_variable(word->text));
    } else if (std::next(word)->kind == glsl::tok::left_paren) {
        add_signatures(found, built_in_signatures(word->text));
    }
    return found.paragraphs.empty() ? std::nullopt : std::optional(found);
}

} // namespace

std::optional<Hover> hover(const Document& document, std::size_t offset) {
    if (const Occurrence* occurrence = document.analysis->symbols().occurrence_at(document.text, offset)) {
        Hover found = SymbolDescriber(document, *occurrence).describe();
        return found.code.empty() && found.paragraphs.empty() ? std::nullopt
                                                              : std::optional(std::move(found));
    }
    return document.is_scene() ? hover_on_command(document, offset) : hover_on_word(document, offset);
}

} // namespace glibview::language
