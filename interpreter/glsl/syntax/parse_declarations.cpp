#include "base/limits.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/parser.hpp"

#include <algorithm>

namespace glibview::glsl::syntax {

/// A word such as `sample` is a name in older versions. It is a qualifier where a type still follows it.
bool Parser::at_qualifier(bool follows_qualifier) const {
    if (at(tok::kw_layout) || at(tok::kw_subroutine)) {
        Index close = 2;
        while (peek(close).kind != tok::right_paren && peek(close).kind != tok::end &&
               !tok::statement_ends.contains(peek(close).kind))
            ++close;
        if (peek(1).kind == tok::left_paren) // In an old shader the word may be a function's name.
            return tree_.language_version() >= 130 || peek(close + 1).is_word() || follows_qualifier;
    }
    if (!at(tok::qualifiers))
        return false;
    if (at(tok::keywords_of_all_versions) ||
        (follows_qualifier && peek(1).kind == tok::semicolon && at(tok::kw_buffer)))
        return true;
    const bool is_reserved = reserved_since(peek().text) <= tree_.language_version() ||
                             (tree_.is_es() && at(tok::precisions)) ||
                             at({tok::kw_invariant, tok::kw_precise});
    const Token& after_type = peek(past_brackets(2));
    return peek(1).is_word() && (is_reserved || after_type.is_word() || after_type.kind == tok::left_brace ||
                                 peek(1).kind == tok::kw_layout);
}

bool Parser::at_precision() const {
    return at(tok::kw_precision) && tok::precisions.contains(peek(1).kind) && peek(2).is_word();
}

bool Parser::at_declaration() const {
    const Index name = past_brackets(1);
    return at_qualifier(false) || at(tok::kw_struct) ||
           (at(tok::words) && peek(name).is_word() && !at_new_statement(name));
}

Index Parser::add(Declaration declaration, bool is_well_formed) {
    declaration.tokens.end = next_;
    declaration.is_complete = is_well_formed && !is_in_panic_mode_;
    tree_.declarations.push_back(std::move(declaration));
    return size_of(tree_.declarations) - 1;
}

Index Parser::parse_declaration(Context context) {
    using enum Declaration::Kind;
    const Nesting nesting(*this);
    if (at_precision()) {
        Declaration precision{.kind = defaults, .tokens = {next_}, .type_tokens = {next_, next_}};
        next_ += 3;
        expect(tok::semicolon);
        return add(std::move(precision));
    }
    const std::size_t earlier_errors = error_count();
    Declaration declaration = parse_qualifiers();
    const auto is_added_later = [&](Index token) {
        return tok::Set{tok::kw_invariant, tok::kw_precise}.contains(tree_.kind(token));
    };
    if (next_ > declaration.tokens.begin && at(tok::semicolon))
        declaration.kind = defaults;
    else if (std::ranges::any_of(declaration.qualifiers, is_added_later) &&
             tok::Set{tok::semicolon, tok::comma}.contains(peek(1).kind))
        declaration.kind = requalification;
    else
        parse_type(declaration, context);

    if (at(tok::words) &&
        at_new_statement()) // The line ends where the name, or a structure's ';', should be.
        enter_panic_mode(tok::semicolon);
    if (context != Context::member && at(tok::words) && peek(1).kind == tok::left_paren) {
        const bool is_well_formed = parse_function(declaration, context);
        return add(std::move(declaration), is_well_formed);
    }
    for (bool has_more = !at(tok::semicolon); has_more; has_more = accept(tok::comma)) {
        if (at(tok::words))
            declaration.declarators.push_back(parse_declarator());
        else if (!declaration.declarators.empty() || !at(tok::comma)) // The grammar allows `int, a;`.
            enter_panic_mode();
    }
    expect(tok::semicolon);
    return add(std::move(declaration), error_count() == earlier_errors);
}

/// Parses a parameter, or the variable of a condition.
Index Parser::parse_single_declaration(Context context) {
    Declaration declaration = parse_qualifiers();
    parse_type(declaration, context);
    declaration.declarators.push_back(at(tok::words) ? parse_declarator()
                                                     : Declarator{.tokens = {next_, next_}});
    return add(std::move(declaration));
}

Declaration Parser::parse_qualifiers() {
    Declaration declaration{.tokens = {next_}};
    std::vector<Index> qualifiers;
    while (at_qualifier(next_ > declaration.tokens.begin) && qualifiers.size() < limits::shader_nesting) {
        if (accept(tok::kw_layout)) {
            parse_layout(declaration);
            continue;
        }
        qualifiers.push_back(next_++);
        if (tree_.kind(next_ - 1) == tok::kw_subroutine && accept(tok::left_paren)) {
            while (at(tok::words) || at(tok::comma))
                ++next_;
            expect(tok::right_paren);
        }
    }
    declaration.qualifiers = tree_.store.keep(qualifiers);
    declaration.type_tokens = {next_, next_};
    return declaration;
}

void Parser::parse_layout(Declaration& declaration) {
    expect(tok::left_paren);
    while (at(tok::words) && declaration.layout.size() < limits::shader_nesting) {
        LayoutItem item{peek().text, {next_}};
        ++next_;
        if (accept(tok::equal))
            item.expression = parse_ternary();
        item.tokens.end = next_;
        declaration.layout.push_back(item);
        if (!accept(tok::comma))
            break;
    }
    expect(tok::right_paren);
}

void Parser::parse_type(Declaration& declaration, Context context) {
    const Nesting nesting(*this);
    const bool is_structure = accept(tok::kw_struct);
    if (at(tok::words))
        declaration.type_name = next_++;
    else if (!is_structure)
        enter_panic_mode();
    declaration.is_block =
        !is_structure && context == Context::global && !declaration.qualifiers.empty() && at(tok::left_brace);
    declaration.has_members = is_structure || declaration.is_block;
    if (declaration.has_members) {
        std::vector<Index> members;
        expect(tok::left_brace);
        while (!is_in_panic_mode_ && !at_end() && !at(tok::right_brace) && !at_function_definition()) {
            const Index first = next_;
            members.push_back(parse_declaration(Context::member));
            if (is_in_panic_mode_)
                recover(first);
        }
        expect(tok::right_brace);
        declaration.members = tree_.store.keep(members);
    }
    declaration.type_sizes = parse_array_sizes();
    declaration.type_tokens.end = next_;
}

Indices Parser::parse_array_sizes() {
    std::vector<Index> sizes;
    while (sizes.size() < limits::shader_nesting && accept(tok::left_bracket)) {
        sizes.push_back(at(tok::right_bracket) ? none : parse_assignment());
        expect(tok::right_bracket);
    }
    return tree_.store.keep(sizes);
}

Declarator Parser::parse_declarator() {
    Declarator declarator{.name = next_++};
    declarator.sizes = parse_array_sizes();
    if (accept(tok::equal))
        declarator.initialiser = parse_initialiser();
    declarator.tokens = {declarator.name, next_};
    return declarator;
}

/// GLSL 1.10 allows a prototype inside a function. Anything else there is an error at its '('.
bool Parser::parse_function(Declaration& declaration, Context context) {
    declaration.declarators.push_back({.name = next_, .tokens = {next_, next_ + 1}});
    ++next_;
    if (context == Context::local) {
        Index close = 1;
        while (peek(close).kind != tok::end && !tok::statement_ends.contains(peek(close).kind))
            ++close;
        const bool has_parameters = peek(1).kind == tok::right_paren || peek(1).is_word();
        if (tree_.language_version() != 110 || peek(close).kind != tok::semicolon || !has_parameters) {
            enter_panic_mode(tok::semicolon);
            return false;
        }
    }
    declaration.kind = Declaration::Kind::function;
    declaration.parameters =
        parse_parenthesised([&] { return parse_single_declaration(Context::parameter); });
    const bool is_well_formed = !is_in_panic_mode_;
    if (!is_well_formed)
        recover_at_body();
    if (at(tok::left_brace))
        declaration.body = parse_statement();
    else
        expect(tok::semicolon);
    return is_well_formed;
}

} // namespace glibview::glsl::syntax
