#include "base/text.hpp"
#include "glsl/semantics/linkage.hpp"
#include "glsl/semantics/preamble.hpp"
#include "glsl/syntax/directives.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/features/completion.hpp"
#include "language/features/cursor.hpp"
#include "language/features/declarations.hpp"
#include "load/sceneless/stage_files.hpp"
#include "load/uniforms/auto_uniforms.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

class ShaderCompleter {
public:
    ShaderCompleter(const Document& document, const StageUse& use, const Location& word)
        : analysis_(*document.analysis), use_(use), shader_(*use.shader), cursor_(document, use, word.offset),
          expected_(cursor_.expected_type()), found_{word} {}

    const ShaderCursor& cursor() const { return cursor_; }

    Completions complete() && {
        const glsl::TokenSpan before = cursor_.tokens_before();
        const glsl::TokenSpan directive = cursor_.directive();
        const auto call = find_open_call(before);
        if (!directive.empty() && (directive.size() < 3 || directive[1].text != "define"))
            add_directive_words(directive);
        else if (!before.empty() && before.back().kind == glsl::tok::dot)
            add_parts_of(cursor_.type_before(before.back()));
        else if (call && before[call->name].kind == glsl::tok::kw_layout &&
                 before.back().kind != glsl::tok::equal)
            add_words(layout_words(), Category::keyword);
        else if (const auto type = before.empty() ? std::nullopt : type_called(before.back().text))
            add_new_names(before, *type);
        else
            add_names(!directive.empty() || cursor_.is_in_function(), before);
        return std::move(found_);
    }

private:
    /// Nearer names come first.
    enum Nearness : std::uint8_t { local, global, built_in, rare };

    void add(std::string_view label, Category category, Nearness nearness, const glsl::Type& type = {},
             std::string detail = "", std::string_view documentation = "") {
        const bool fits = expected_.base != glsl::BaseType::unknown && type == expected_;
        if (!label.empty() && labels_.insert(std::string(label)).second)
            found_.items.push_back({std::string(label), category, std::move(detail),
                                    std::string(documentation), nearness + (fits ? 0 : rare + 1)});
    }

    template <class Words>
    void add_words(const Words& words, Category category) {
        for (const std::string_view word : words)
            add(word, category, built_in);
    }

    std::optional<glsl::Type> type_called(std::string_view name) const {
        for (const auto& mention : shader_.structure_mentions) {
            if (mention.second.name() == name)
                return mention.second;
        }
        return glsl::type_named(name);
    }

    void add_directive_words(glsl::TokenSpan directive) {
        const std::string_view name = directive.size() > 1 ? directive[1].text : "";
        if (directive.size() == 1) {
            add_words(glsl::usual_directives(), Category::keyword);
            add("if", Category::keyword, built_in);
        } else if (name == "version") {
            add_words(split(directive.size() == 2 ? "120 330 410 430" : "compatibility core", " "),
                      Category::value);
        } else if (glsl::is_one_of(name, "if ifdef ifndef elif undef")) {
            add_macros();
        }
    }

    void add_parts_of(const glsl::Type& owner) {
        if (owner.array_size != 0) {
            add("length()", Category::function, local, {glsl::BaseType::integer}, "int",
                "The number of elements.");
        } else if (const glsl::TypeDefinition* structure = structure_of(owner)) {
            for (const glsl::StructMember& member : structure->members)
                add(member.name, Category::member, local, member.type, to_string(member.type));
        } else if (is_vector(owner)) {
            add_swizzles(owner);
        }
    }

    /// There are hundreds of swizzles. This offers the usual ones, and each way to go on from what is typed.
    void add_swizzles(const glsl::Type& vector) {
        const std::string typed(found_.replaced.text());
        const auto add_swizzle = [&](std::string_view letters, Nearness nearness) {
            const glsl::Type type{vector.base, static_cast<int>(letters.size())};
            if (letters.size() <= 4)
                add(letters, Category::member, nearness, type, to_string(type));
        };
        for (const std::string_view set : {"xyzw", "rgba", "stpq"}) {
            const std::string_view own = set.substr(0, static_cast<std::size_t>(vector.rows));
            if (typed.find_first_not_of(own) != std::string::npos)
                continue;
            add_swizzle(typed, local);
            for (std::size_t count = 1; count <= own.size(); ++count)
                add_swizzle(own.substr(0, count), local);
            for (const char letter : own)
                add_swizzle(typed + letter, global);
        }
        found_.is_incomplete = true;
    }

    /// After a type comes a new name. The only ones worth offering are those that something else supplies.
    void add_new_names(glsl::TokenSpan before, const glsl::Type& type) {
        const glsl::tok::Kind qualifier = before.size() < 2 ? glsl::tok::end : before[before.size() - 2].kind;
        for (const glsl::Variable& declared : shader_.variables) {
            if (declared.storage >= glsl::Storage::global && declared.token != glsl::none &&
                shader_.tokens[declared.token].offset != found_.replaced.offset)
                labels_.emplace(declared.name);
        }
        if (qualifier == glsl::tok::kw_uniform)
            add_supplied_uniforms(type);
        const bool is_input = qualifier == glsl::tok::kw_in ||
                              (qualifier == glsl::tok::kw_varying && shader_.stage == scene::Stage::fragment);
        const bool is_output =
            !is_input && (qualifier == glsl::tok::kw_out || qualifier == glsl::tok::kw_varying);
        const glsl::Shader* other = is_input ? shader_.producer : is_output ? shader_.consumer : nullptr;
        if (other == nullptr || analysis_.path_of(other->files[0]) == nullptr)
            return;
        for (const auto& [name, variable] :
             variables_by_name(*other, is_input ? glsl::Storage::output : glsl::Storage::input)) {
            if (!types_differ(type_at_vertex(*other, *variable), type))
                add(name, is_input ? Category::input : Category::output, local, type,
                    declaration_text(*other, *variable));
        }
    }

    void add_supplied_uniforms(const glsl::Type& type) {
        const scene::Scene& scene = analysis_.loaded().scene;
        for (const std::size_t program : {use_.program, std::size_t{0}}) {
            for (const scene::Parameter& parameter : scene.programs[program].parameters) {
                if (analysis_.has_scene() && parameter.name.find_first_of(".[") == std::string::npos)
                    add(parameter.name, Category::uniform, local, {},
                        "set at " + file_and_line(parameter.where));
            }
        }
        for (const auto& names :
             {load::reserved_uniform_names(type), load::scene_matrix_names(scene, type)}) {
            for (const std::string& name : names)
                add(name, Category::uniform, global, {}, "set by glibview", describe_supplied_uniform(name));
        }
    }

    void add_names(bool is_in_function, glsl::TokenSpan before) {
        // Outside a function, a value can only follow a '=' or a '['.
        bool takes_value = is_in_function;
        for (auto token = before.rbegin();
             token != before.rend() && !glsl::tok::statement_ends.contains(token->kind); ++token)
            takes_value =
                takes_value || token->kind == glsl::tok::equal || token->kind == glsl::tok::left_bracket;
        if (takes_value) {
            add_declared_values();
            add_built_ins();
        }
        add_macros();
        for (const glsl::Declaration& declaration : shader_.declarations) {
            if (declaration.has_members && !declaration.is_block && declaration.type_name != glsl::none &&
                cursor_.can_see(declaration))
                add(shader_.text(declaration.type_name), Category::structure, global, declaration.type);
        }
        for (const std::string_view name : glsl::type_keywords()) {
            const glsl::Type type = glsl::type_named(name).value_or(glsl::Type{});
            const bool is_usual = type.base != glsl::BaseType::double_ && type.base != glsl::BaseType::opaque;
            add(name, Category::type,
                is_usual || glsl::is_one_of(name, "sampler2D sampler3D samplerCube") ? built_in : rare, type);
        }
        for (int kind = glsl::tok::kw_break; kind <= glsl::tok::kw_precision; ++kind) {
            const std::string_view word = glsl::tok::spellings[kind];
            const bool is_of_statements = kind < glsl::tok::kw_attribute || kind == glsl::tok::kw_case;
            const bool is_anywhere = glsl::is_one_of(word, "const struct true false");
            if ((is_of_statements == is_in_function || is_anywhere) &&
                (kind != glsl::tok::kw_discard || shader_.stage == scene::Stage::fragment))
                add(word, Category::keyword, kind <= glsl::tok::kw_varying ? built_in : rare, {}, "",
                    describe_keyword(word));
        }
    }

    void add_declared_values() {
        for (const glsl::Variable* variable : cursor_.visible_variables())
            add(variable->name, category_of(symbol_kind_of(*variable)),
                variable->function == glsl::none ? global : local, variable->type,
                declaration_text(shader_, *variable),
                comment_on(analysis_, shader_, shader_.declarations[variable->declaration], variable->token));
        for (const glsl::Declaration& declaration : shader_.declarations) {
            if (declaration.function == glsl::none || declaration.function == shader_.main ||
                !cursor_.can_see(declaration))
                continue;
            CallSignature signature = function_signature(analysis_, shader_, declaration);
            add(shader_.functions[declaration.function].name, Category::function, global, declaration.type,
                std::move(signature.label), signature.documentation);
        }
    }

    void add_built_ins() {
        const glsl::ShaderProgram& program = *analysis_.loaded().shaders[use_.program];
        for (const std::string& name : glsl::preamble_names(program.environment, shader_.stage))
            add(name, Category::uniform, global);
        const int version = std::max(shader_.language_version(), glsl::base_version);
        for (const glsl::BuiltIn& variable : glsl::built_in_table().variables) {
            if (!variable.stages.contains(shader_.stage))
                continue;
            const bool is_rare = variable.since > version || variable.name.starts_with("gl_Max") ||
                                 (variable.is_legacy() && shader_.is_core());
            add(variable.name, Category::variable, is_rare ? rare : built_in, variable.type,
                to_string(variable.type), describe_variable(variable.name));
            const std::string alias = variable.kind != glsl::BuiltIn::Kind::attribute
                                          ? "u" + variable.name.substr(3)
                                      : variable.name.starts_with("gl_Multi") ? "a" + variable.name.substr(8)
                                                                              : "a" + variable.name.substr(3);
            if (program.source.gstap && glsl::built_in_aliased_by(alias) == variable.name)
                add(alias, Category::variable, built_in, variable.type, to_string(variable.type),
                    describe_variable(variable.name));
        }
        for (const auto& [name, function] : glsl::built_in_table().functions) {
            if (function.stages.contains(shader_.stage))
                add_built_in_function(name, function.since > version ? rare : built_in);
        }
        for (const std::string_view old_name : {"texture2D", "texture3D", "textureCube"})
            add_built_in_function(old_name, shader_.language_version() < 130 ? built_in : rare);
    }

    void add_built_in_function(std::string_view name, Nearness nearness) {
        CallSignature first = std::move(built_in_signatures(name).front());
        add(name, Category::function, nearness, {}, std::move(first.label), first.documentation);
    }

    void add_macros() {
        for (const auto& macro : shader_.macro_names)
            add(macro.first, Category::macro, global, {},
                glsl::joined_line(macro_line(analysis_, shader_, macro.first)));
    }

    const Analysis& analysis_;
    StageUse use_;
    const glsl::Shader& shader_;
    ShaderCursor cursor_;
    glsl::Type expected_;
    Completions found_;
    std::set<std::string> labels_; ///< The names that have been added, or that must not be.
};

std::optional<int> rank_as_include(const Path& file) {
    if (load::stage_by_name(file))
        return 1;
    return glsl::is_one_of(lower_case_extension(file), ".glsl .h .inc .txt") ? std::optional(0)
                                                                             : std::nullopt;
}

} // namespace

Completions complete_in_shader(const Workspace& workspace, const Document& document, std::size_t offset) {
    const StageUse use = document.analysis->first_use_of(document.path);
    const Location word = word_before(document, offset);
    if (use.shader == nullptr)
        return {word};
    ShaderCompleter completer(document, use, word);
    const glsl::TokenSpan directive = completer.cursor().directive();
    if (directive.size() > 1 && directive[1].text == "include") {
        const std::size_t open = document.text->text().find_first_of("\"<", directive[1].offset);
        const Location typed = open < offset ? document.where(open + 1, offset - open - 1) : Location();
        if (!typed.file || typed.text().find_first_of("\">") != std::string_view::npos)
            return {word};
        return complete_file_name(workspace, document, typed, rank_as_include);
    }
    // The point or the exponent of a number starts no name.
    const glsl::TokenSpan before = completer.cursor().tokens_before();
    const bool follows_number = !before.empty() && before.back().kind == glsl::tok::number &&
                                before.back().offset + before.back().length == word.offset;
    const bool is_in_number = word.offset > 1 && document.text->text()[word.offset - 1] == '.' &&
                              (before.empty() || before.back().kind != glsl::tok::dot);
    const bool starts_with_digit = word.length > 0 && word.text()[0] <= '9';
    if (follows_number || is_in_number || (starts_with_digit && directive.empty()))
        return {word};
    return std::move(completer).complete();
}

} // namespace glibview::language
