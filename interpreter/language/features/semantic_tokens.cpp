#include "glib/expression_tokens.hpp"
#include "glib/numbers.hpp"
#include "language/features.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

std::optional<Category> category_by_spelling(const glsl::Token& token, const glsl::Token& before) {
    if (token.kind == glsl::tok::number)
        return Category::number;
    if (token.kind == glsl::tok::quoted)
        return Category::file;
    if (starts_directive(token) || (starts_directive(before) && !token.starts_line && token.is_word()))
        return Category::keyword;
    if (!token.is_word())
        return std::nullopt;
    if (before.kind == glsl::tok::dot)
        return Category::member;
    if (token.kind != glsl::tok::identifier)
        return Category::keyword;
    return glsl::type_named(token.text) ? std::optional(Category::type) : std::nullopt;
}

void add_shader_tokens(const Document& document, std::vector<SemanticToken>& found) {
    const glsl::Token start;
    const glsl::Token* before = &start;
    for (const glsl::Token& token : document.analysis->typed_tokens(document.text).tokens) {
        if (const auto category = category_by_spelling(token, *before))
            found.push_back({token.offset, token.length, *category});
        before = &token;
    }
}

void add_scene_tokens(const glib::Statement& statement, std::vector<SemanticToken>& found) {
    const auto add = [&](const Location& where, Category category) {
        found.push_back({where.offset, where.length, category});
    };
    if (statement.spec != nullptr)
        add(statement.tokens[0].where, Category::command);
    if (statement.command) {
        const glib::CommandSignature& signature = statement.spec->signatures.back();
        const glib::ArgumentKind kind = signature.empty() ? glib::ArgumentKind::word : signature.back().kind;
        for (const glib::Word& word : statement.command->words) {
            if (word.where.file && kind != glib::ArgumentKind::keys && kind != glib::ArgumentKind::variable)
                add(word.where, kind == glib::ArgumentKind::file      ? Category::file
                                : kind == glib::ArgumentKind::program ? Category::block
                                                                      : Category::value);
        }
    }
    for (const glib::CommandToken& token : std::span(statement.tokens).subspan(1)) {
        if (glib::starts_expression(token.text())) {
            for (const glib::ExpressionToken& part : glib::tokenize_expression(token.where)) {
                if (part.kind == glib::ExpressionToken::Kind::number)
                    add(part.where, Category::number);
            }
        } else if (glib::is_plain_number(token)) {
            add(token.where, Category::number);
        } else if (glib::truth_value(token)) {
            add(token.where, Category::value);
        }
    }
}

} // namespace

std::vector<SemanticToken> semantic_tokens(const Document& document) {
    const Analysis& analysis = *document.analysis;
    std::vector<SemanticToken> found;
    const SymbolIndex& index = analysis.symbols();
    for (const Occurrence& name : index.occurrences_in(document.text)) {
        const Symbol& symbol = index.symbol_of(name);
        found.push_back({name.where.offset, name.where.length, category_of(symbol.kind),
                         name.role == Occurrence::Role::declaration, symbol.is_built_in});
    }
    for (const Location& comment : analysis.comments_in(document.text))
        found.push_back({comment.offset, comment.length, Category::comment});
    if (!document.is_scene())
        add_shader_tokens(document, found);
    for (const glib::Statement& statement :
         document.is_scene() ? std::span(analysis.tree().statements) : std::span<const glib::Statement>())
        add_scene_tokens(statement, found);

    // Of two tokens in one place, the one that was added first knows more.
    std::stable_sort(found.begin(), found.end(),
                     [](const auto& a, const auto& b) { return a.offset < b.offset; });
    std::vector<SemanticToken> apart;
    for (const SemanticToken& token : found) {
        if (apart.empty() || apart.back().offset + apart.back().length <= token.offset)
            apart.push_back(token);
    }
    return apart;
}

} // namespace glibview::language
