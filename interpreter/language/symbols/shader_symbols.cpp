#include "glsl/syntax/keywords.hpp"
#include "language/symbols/index_builder.hpp"
#include "language/symbols/scopes.hpp"

#include <algorithm>
#include <unordered_map>

namespace glibview::language {
namespace {

/// Indexes one stage. Most names come from its tree. The rest are in no tree: macros, and names in inactive
/// code, in code that didn't parse, or in a macro that is never used. Those are looked up by their spelling,
/// so that a rename leaves none behind.
class StageIndexer {
public:
    StageIndexer(IndexBuilder& builder, const glsl::Shader& shader, ProgramSymbols& shared)
        : builder_(builder), shader_(shader), shared_(shared) {
        for (const Source& file : shader.files)
            is_indexed_[file.get()].resize(file->text().size());
    }

    /// Returns the index of the symbol of the stage's first variable. The others follow it in order.
    std::size_t index() {
        add_variables();
        add_declarations();
        add_expressions();
        for (glsl::Index file = 0; file < shader_.files.size(); ++file)
            add_remaining_names(file);
        return first_variable_;
    }

private:
    using Role = Occurrence::Role;

    void mention(std::size_t symbol, glsl::Index token, Role role = Role::read) {
        if (const auto where = mark_indexed(token))
            builder_.mention(symbol, *where, role);
        else
            builder_.symbol(symbol).is_generated = true;
    }

    std::optional<Location> mark_indexed(glsl::Index token) {
        auto where = shader_.spelling(shader_.tokens[token]);
        if (where && where->length > 0)
            is_indexed_[where->file.get()][where->offset] = true;
        return where;
    }

    template <class Map>
    void share(Map& symbols, const typename Map::key_type& key, std::size_t symbol) {
        builder_.link(symbols.try_emplace(key, symbol).first->second, symbol);
    }

    void add_variables() {
        for (const glsl::Variable& variable : shader_.variables) {
            const bool is_declared = !variable.built_in && variable.token != glsl::none;
            const std::size_t symbol =
                builder_.add({symbol_kind_of(variable), variable.name, variable.type, &shader_, &variable,
                              is_declared ? &shader_.declarations[variable.declaration] : nullptr,
                              variable.built_in != nullptr});
            first_variable_ = std::min(first_variable_, symbol);
            if (is_declared)
                mention(symbol, variable.token, Role::declaration);
            if (is_declared && variable.storage == glsl::Storage::uniform)
                share(shared_.uniforms, variable.name, symbol);
            if (is_declared && variable.storage != glsl::Storage::member)
                variables_named_[variable.name].push_back(symbol);
        }
        for (const glsl::VariableUse& use : shader_.uses) {
            const bool is_write = use.writes && use.expression != glsl::none;
            mention(first_variable_ + use.variable, use.token, is_write ? Role::write : Role::read);
        }
    }

    void add_declarations() {
        functions_.resize(shader_.functions.size(), no_symbol);
        for (const glsl::Declaration& declaration : shader_.declarations) {
            for (const glsl::syntax::LayoutItem& item : declaration.layout)
                mark_indexed(item.tokens.begin);
            if (declaration.has_members)
                add_structure(declaration);
            if (declaration.function != glsl::none)
                add_function(declaration);
        }
        for (const auto& [token, type] : shader_.structure_mentions) {
            const auto found = members_.find({type.definition, ""});
            if (found != members_.end() && builder_.symbol(found->second).declaration->type_name != token)
                mention(found->second, token);
        }
    }

    void add_structure(const glsl::Declaration& declaration) {
        const glsl::Type type = innermost(declaration.type);
        if (type.definition == nullptr || type.name().starts_with("gl_"))
            return;
        const auto add_part = [&](std::string_view member, std::size_t symbol) {
            members_[{type.definition, member}] = symbol;
            if (declaration.caller == glsl::none)
                share(shared_.types, {type.name(), member}, symbol);
        };
        if (declaration.type_name != glsl::none) {
            const std::size_t symbol =
                builder_.add({SymbolKind::structure, type.name(), type, &shader_, nullptr, &declaration});
            mention(symbol, declaration.type_name, Role::declaration);
            add_part("", symbol);
            others_named_.emplace(type.name(), symbol);
        }
        for (const glsl::Index members : declaration.members) {
            for (const glsl::Index member : shader_.declarations[members].variables) {
                if (member != glsl::none)
                    add_part(shader_.variables[member].name, first_variable_ + member);
            }
        }
    }

    void add_function(const glsl::Declaration& declaration) {
        const glsl::Function& function = shader_.functions[declaration.function];
        std::size_t& symbol = functions_[declaration.function];
        if (symbol == no_symbol)
            symbol = builder_.add({SymbolKind::function, function.name, function.signature.result, &shader_,
                                   nullptr, &declaration});
        if (declaration.body != glsl::none)
            builder_.symbol(symbol).declaration = &declaration;
        mention(symbol, declaration.declarators[0].name, Role::declaration);
        // A call whose arguments are half typed may mean any overload, so they are renamed together.
        share(others_named_, function.name, symbol);
    }

    void add_expressions() {
        for (const glsl::Expression& expression : shader_.expressions) {
            if (expression.function != glsl::none)
                mention(functions_[expression.function], expression.token);
            else if (expression.built_in)
                mention(built_in_function(shader_.text(expression.token)), expression.token);
            else if (expression.kind == glsl::Expression::Kind::member)
                add_member_access(expression);
        }
    }

    std::size_t built_in_function(std::string_view name) {
        const auto [entry, is_new] = built_in_functions_.try_emplace(name);
        if (is_new)
            entry->second = builder_.add(
                {.kind = SymbolKind::function, .name = name, .shader = &shader_, .is_built_in = true});
        return entry->second;
    }

    void add_member_access(const glsl::Expression& access) {
        const glsl::TypeDefinition* owner = structure_of(shader_.operand(access, 0).type);
        const std::string_view name = shader_.text(access.token);
        if (owner == nullptr || owner->find(name) == nullptr)
            return;
        const auto [entry, is_new] = members_.try_emplace({owner, name});
        if (is_new)
            entry->second = builder_.add({.kind = SymbolKind::member,
                                          .name = name,
                                          .type = access.type,
                                          .shader = &shader_,
                                          .is_built_in = true});
        mention(entry->second, access.token);
    }

    void add_remaining_names(glsl::Index file) {
        const Source& source = shader_.files[file];
        const TokenFinder finder(shader_, file);
        const std::vector<bool>& is_indexed = is_indexed_[source.get()];
        for (glsl::TokenSpan rest = builder_.analysis().typed_tokens(source).tokens; rest.size() > 1;) {
            const glsl::TokenSpan line = glsl::first_line(rest);
            rest = rest.subspan(line.size());
            const std::string_view directive =
                starts_directive(line[0]) && line.size() > 1 ? line[1].text : "";
            if (!directive.empty() && !glsl::is_one_of(directive, "define undef if ifdef ifndef elif"))
                continue;
            const glsl::TokenSpan parameters =
                directive == "define" ? macro_parameters(line) : glsl::TokenSpan();
            for (std::size_t i = directive.empty() ? 0 : 2; i < line.size(); ++i) {
                const glsl::Token& word = line[i];
                if (!word.is_word() || is_indexed[word.offset] ||
                    std::ranges::count(parameters, word.text, &glsl::Token::text) > 0)
                    continue;
                const bool is_defined_here = directive == "define" && i == 2;
                const bool is_code = (directive.empty() || directive == "define") && !is_defined_here &&
                                     (i == 0 || line[i - 1].kind != glsl::tok::dot);
                std::size_t symbol = macro_named(word.text);
                if (symbol == no_symbol && is_code)
                    symbol = look_up(word, finder);
                if (symbol != no_symbol)
                    builder_.mention(symbol, {source, word.offset, word.length},
                                     is_defined_here ? Role::declaration : Role::read);
            }
        }
    }

    std::size_t macro_named(std::string_view name) {
        const auto macro = shader_.macro_names.find(name);
        if (macro == shader_.macro_names.end())
            return no_symbol;
        const auto [entry, is_new] = macros_.try_emplace(name);
        if (is_new)
            entry->second = builder_.add({.kind = SymbolKind::macro,
                                          .name = name,
                                          .shader = &shader_,
                                          .is_generated = macro->second.from_macro});
        return entry->second;
    }

    std::size_t look_up(const glsl::Token& word, const TokenFinder& finder) {
        std::size_t innermost = no_symbol;
        if (const auto named = variables_named_.find(word.text); named != variables_named_.end()) {
            const glsl::Index token = finder.token_from(word.offset);
            for (const std::size_t symbol : named->second) {
                const glsl::Variable& variable = *builder_.symbol(symbol).variable;
                // A macro's body may name a global that is declared below it.
                if (is_within(shader_, variable.scope, token) ||
                    (variable.storage >= glsl::Storage::global && innermost == no_symbol))
                    innermost = symbol;
            }
        }
        const auto other = others_named_.find(word.text);
        return innermost == no_symbol && other != others_named_.end() ? other->second : innermost;
    }

    static constexpr std::size_t no_symbol = std::numeric_limits<std::size_t>::max();

    IndexBuilder& builder_;
    const glsl::Shader& shader_;
    ProgramSymbols& shared_;
    std::size_t first_variable_ = no_symbol;
    std::vector<std::size_t> functions_;
    /// A structure's own symbol is listed as its member of no name.
    std::map<std::pair<const glsl::TypeDefinition*, std::string_view>, std::size_t> members_;
    std::unordered_map<std::string_view, std::vector<std::size_t>> variables_named_;
    std::unordered_map<std::string_view, std::size_t> others_named_, macros_, built_in_functions_;
    std::map<const SourceFile*, std::vector<bool>> is_indexed_; ///< For each offset of each file.
};

} // namespace

ProgramSymbols index_program(IndexBuilder& builder, const glsl::ShaderProgram& program) {
    ProgramSymbols shared;
    std::map<const glsl::Variable*, std::size_t> outputs;
    for (const auto& shader : program.shaders.items) {
        if (!shader || program.source.is_supplied[shader->stage])
            continue;
        std::size_t symbol = StageIndexer(builder, *shader, shared).index();
        for (const glsl::Variable& variable : shader->variables) {
            const auto output = outputs.find(variable.linked_variable);
            if (variable.storage == glsl::Storage::output)
                outputs[&variable] = symbol;
            else if (output != outputs.end() && output->first->name == variable.name)
                builder.link(output->second, symbol);
            ++symbol;
        }
    }
    return shared;
}

} // namespace glibview::language
