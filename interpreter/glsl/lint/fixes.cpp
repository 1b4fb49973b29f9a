#include "glsl/lint/fixes.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Whether a range can start or end at `edge`, given the token just outside it. A macro without parameters
/// can be edited like any other name, if the range takes in all of its expansion.
bool is_editable_edge(const Shader& shader, Index edge, Index outside) {
    const Token& token = shader.tokens[edge];
    if (!token.from_macro)
        return token.kind != tok::end && shader.where(token).text() == token.text;
    const bool splits_expansion = outside < shader.tokens.size() &&
                                  shader.tokens[outside].file == token.file &&
                                  shader.tokens[outside].offset == token.offset;
    return !token.from_macro_call && !splits_expansion;
}

/// A line end and the indent of the line that `where` is on.
std::string new_line_like(const Location& where) {
    const std::string_view line = where.file->line_text(where.line());
    return fmt::format("{}{}", where.file->line_end(), line.substr(0, line.find_first_not_of(" \t")));
}

std::string fix_title(std::string_view verb, std::string_view text) {
    return fmt::format("{} '{}'", verb, trimmed(text));
}

} // namespace

std::optional<Location> FixBuilder::locate(TokenRange range) {
    const Shader& shader = *shader_;
    is_safe_ = is_safe_ && !range.empty() && range.end <= shader.tokens.size() &&
               is_editable_edge(shader, range.begin, range.begin - 1) &&
               is_editable_edge(shader, range.end - 1, range.end);
    if (!is_safe_)
        return std::nullopt;
    const Token& first = shader.tokens[range.begin];
    const Token& last = shader.tokens[range.end - 1];
    const Location where = shader.where(range);
    // A directive between the tokens would be lost or copied with them.
    is_safe_ = first.file == last.file && first.offset <= last.offset &&
               where.text().find('#') == std::string_view::npos;
    return is_safe_ ? std::optional(where) : std::nullopt;
}

FixBuilder& FixBuilder::in(const Shader& shader) {
    shader_ = &shader;
    return *this;
}

FixBuilder& FixBuilder::replace(TokenRange range, std::string text) {
    if (const auto where = locate(range))
        fix_.edits.push_back({*where, std::move(text)});
    return *this;
}

FixBuilder& FixBuilder::remove(TokenRange range) {
    if (auto where = locate(range)) {
        const std::string& text = where->file->text();
        where->length =
            std::min(text.find_first_not_of(" \t", where->end().offset), text.size()) - where->offset;
        fix_.edits.push_back({*where, ""});
    }
    return *this;
}

FixBuilder& FixBuilder::insert_before(Index token, std::string text) {
    is_safe_ = is_safe_ && token < shader_->tokens.size() && is_editable_edge(*shader_, token, token - 1);
    if (is_safe_)
        fix_.edits.push_back({{shader_->where(token).file, shader_->tokens[token].offset}, std::move(text)});
    return *this;
}

FixBuilder& FixBuilder::insert_after(Index token, std::string text) {
    is_safe_ = is_safe_ && token < shader_->tokens.size() && is_editable_edge(*shader_, token, token + 1);
    if (is_safe_)
        fix_.edits.push_back({shader_->where(token).end(), std::move(text)});
    return *this;
}

FixBuilder& FixBuilder::insert_line_before(Index token, std::string_view code) {
    const bool starts_line = token < shader_->tokens.size() && shader_->tokens[token].starts_line;
    return insert_before(token,
                         std::string(code) + (starts_line ? new_line_like(shader_->where(token)) : " "));
}

FixBuilder& FixBuilder::insert_line_after(Index token, std::string_view code) {
    const Token& next = shader_->tokens[token + 1];
    // The first line of a block has the indent that the new line needs.
    const Index model = shader_->kind(token) == tok::left_brace ? token + 1 : token;
    const bool ends_line = next.starts_line || next.kind == tok::end;
    return insert_after(token, (ends_line ? new_line_like(shader_->where(model)) : " ") + std::string(code));
}

FixBuilder& FixBuilder::declare_above(Index token, std::string_view code) {
    Index first = none;
    for (const Declaration& declaration : shader_->declarations) {
        if (declaration.tokens.contains(token))
            first = std::min(first, declaration.tokens.begin);
    }
    is_safe_ = is_safe_ && first != none && shader_->tokens[first].file == 0;
    return insert_line_before(first, code);
}

FixBuilder& FixBuilder::replace_uses(const Variable& variable, const std::string& text) {
    for (const VariableUse& use : shader_->uses) {
        if (&shader_->variables[use.variable] == &variable)
            include(replace_fix(*shader_, one_token(use.token), text));
    }
    return *this;
}

FixBuilder& FixBuilder::include(const Fixes& fixes) {
    is_safe_ = is_safe_ && !fixes.empty();
    if (is_safe_)
        fix_.edits.insert(fix_.edits.end(), fixes[0].edits.begin(), fixes[0].edits.end());
    return *this;
}

std::string_view FixBuilder::quote(TokenRange range) {
    const auto where = locate(range);
    return where ? where->text() : "";
}

Fixes FixBuilder::build() const {
    return is_safe_ && !fix_.edits.empty() ? Fixes{fix_} : Fixes();
}

Fixes replace_fix(const Shader& shader, TokenRange range, const std::string& text) {
    // The mistake is in the macro's body, so the macro's name is not the text to replace.
    if (range.begin + 1 == range.end && shader.where(range).text() != shader.text(range.begin))
        return {};
    return FixBuilder(shader, fix_title("Write", text)).replace(range, text).build();
}

Fixes remove_fix(const Shader& shader, TokenRange range) {
    if (range.empty() || range.end > shader.tokens.size())
        return {};
    return FixBuilder(shader, fix_title("Remove", shader.where(range).text())).remove(range).build();
}

Fixes prepend_fix(const Shader& shader, Index token, const std::string& text) {
    return FixBuilder(shader, fix_title("Add", text)).insert_before(token, text).build();
}

Fixes append_fix(const Shader& shader, Index token, const std::string& text) {
    return FixBuilder(shader, fix_title("Add", text)).insert_after(token, text).build();
}

Fixes declare_fix(const Shader& shader, Index token, const std::string& code) {
    return FixBuilder(shader, fix_title("Add", code)).declare_above(token, code).build();
}

Fixes pattern_fix(const Shader& shader, TokenRange whole, std::string_view pattern, TokenRange first,
                  std::optional<TokenRange> second) {
    FixBuilder fix(shader, fix_title("Write", fmt::format(fmt::runtime(pattern), "...", "...")));
    const std::string_view first_text = fix.quote(first);
    const std::string_view second_text = second ? fix.quote(*second) : "";
    return fix.replace(whole, fmt::format(fmt::runtime(pattern), first_text, second_text)).build();
}

Fixes remove_type_fix(const Shader& shader, const Variable& variable) {
    const Declaration* declaration = sole_declaration(shader, variable);
    if (!declaration)
        return {};
    return remove_fix(shader, variable.initialiser == none
                                  ? declaration->tokens
                                  : TokenRange{declaration->tokens.begin, variable.token});
}

Fixes qualifier_fix(const Shader& shader, const Variable& variable, tok::Kind qualifier,
                    const std::string& text) {
    const Declaration* declaration = sole_declaration(shader, variable);
    const Index token = declaration ? shader.find_qualifier(*declaration, qualifier) : none;
    if (token == none)
        return {};
    return text.empty() ? remove_fix(shader, one_token(token)) : replace_fix(shader, one_token(token), text);
}

std::string zero_literal(const Type& type) {
    return type == Type{BaseType::float_}    ? "0."
           : type == Type{BaseType::integer} ? "0"
                                             : to_string(type) + "(0)";
}

const Declaration* sole_declaration(const Shader& shader, const Variable& variable) {
    if (variable.declaration == none || variable.block != none)
        return nullptr;
    const Declaration& declaration = shader.declarations[variable.declaration];
    return declaration.declarators.size() == 1 && !declaration.has_members ? &declaration : nullptr;
}

Index closing_bracket(const Shader& shader, Index open) {
    constexpr tok::Set openers{tok::left_paren, tok::left_bracket, tok::left_brace};
    constexpr tok::Set closers{tok::right_paren, tok::right_bracket, tok::right_brace};
    int depth = 0;
    for (Index token = open; token < shader.tokens.size(); ++token) {
        depth += openers.contains(shader.kind(token)) ? 1 : 0;
        // Each closer follows its opener in tok::Kind.
        if (closers.contains(shader.kind(token)) && --depth == 0)
            return shader.kind(token) == shader.kind(open) + 1 ? token : none;
    }
    return none;
}

std::vector<NameCandidate> name_candidates(std::span<const std::string> names) {
    std::vector<NameCandidate> candidates;
    for (const std::string& name : names)
        candidates.push_back({name});
    return candidates;
}

std::vector<std::string> similar_names(std::string_view name, std::vector<NameCandidate> candidates) {
    constexpr std::size_t max_suggestions = 3;
    std::erase_if(candidates, [&](const NameCandidate& one) { return !closest_name(name, {&one.name, 1}); });
    std::ranges::stable_sort(candidates, {}, [&](const NameCandidate& candidate) {
        const std::string lower = lower_case(candidate.name);
        const auto differs_in_case = [&](const char& letter) {
            return candidate.name.find(letter) == std::string::npos &&
                   lower.find(lower_case({&letter, 1})) != std::string::npos;
        };
        return std::tuple(candidate.has_wrong_type, std::ranges::count_if(name, differs_in_case),
                          candidate.scope);
    });
    std::vector<std::string> rest;
    rest.reserve(candidates.size());
    for (NameCandidate& candidate : candidates)
        rest.push_back(std::move(candidate.name));
    std::vector<std::string> ranked;
    // Of names that are equally close, closest_name() takes the first.
    while (const auto best = ranked.size() < max_suggestions ? closest_name(name, rest) : std::nullopt) {
        std::erase(rest, *best);
        ranked.push_back(*best);
    }
    return ranked;
}

Hint spelling_hint(const Shader& shader, Index token, std::vector<NameCandidate> candidates,
                   const Variable* variable) {
    Hint hint;
    for (const std::string& name : similar_names(shader.text(token), std::move(candidates))) {
        if (hint.text.empty())
            hint.text = fmt::format("; did you mean '{}'?", name);
        FixBuilder fix(shader, fix_title("Write", name));
        fix.include(replace_fix(shader, one_token(token), name));
        if (variable)
            fix.replace_uses(*variable, name);
        std::ranges::move(fix.build(), std::back_inserter(hint.fixes));
    }
    return hint;
}

} // namespace glibview::glsl
