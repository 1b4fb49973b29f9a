#include "language/features/cursor.hpp"

#include "language/symbols/scopes.hpp"

#include <algorithm>

namespace glibview::language {

ShaderCursor::ShaderCursor(const Document& document, const StageUse& use, std::size_t offset)
    : document_(document), use_(use), offset_(offset),
      token_(TokenFinder(*use.shader, use.file).token_from(offset)) {
    const glsl::TokenSpan typed = document.analysis->typed_tokens(document.text).tokens;
    const glsl::TokenSpan real = typed.first(typed.size() - 1);
    before_ = {real.begin(), std::ranges::partition_point(real, [&](const glsl::Token& token) {
                   return token.offset + token.length <= offset;
               })};
}

glsl::TokenSpan ShaderCursor::directive() const {
    std::size_t first = before_.size();
    while (first > 0 && !before_[--first].starts_line) {
    }
    if (before_.empty() || !starts_directive(before_[first]))
        return {};
    const int last_line = document_.text->line_at(before_.back().offset);
    const int line = document_.text->line_at(offset_);
    const bool is_continued = line == last_line + 1 && document_.text->line_text(last_line).ends_with('\\');
    return line == last_line || is_continued ? before_.subspan(first) : glsl::TokenSpan();
}

std::vector<const glsl::Variable*> ShaderCursor::visible_variables() const {
    std::map<std::string_view, const glsl::Variable*> by_name;
    for (const glsl::Variable& variable : shader().variables) {
        if (!variable.built_in && variable.storage != glsl::Storage::member &&
            variable.scope.begin < token_ && is_within(shader(), variable.scope, token_))
            by_name[variable.name] = &variable; // An inner variable is declared later.
    }
    std::vector<const glsl::Variable*> visible;
    visible.reserve(by_name.size());
    for (const auto& entry : by_name)
        visible.push_back(entry.second);
    return visible;
}

bool ShaderCursor::can_see(const glsl::Declaration& declaration) const {
    const glsl::Index body =
        declaration.caller == glsl::none ? glsl::none : shader().functions[declaration.caller].body;
    return declaration.tokens.end <= token_ &&
           (body == glsl::none || is_within(shader(), shader().statements[body].tokens, token_));
}

bool ShaderCursor::is_in_function() const {
    return std::ranges::any_of(shader().functions, [&](const glsl::Function& function) {
        if (function.body == glsl::none)
            return false;
        const glsl::TokenRange body = shader().statements[function.body].tokens;
        return is_within(shader(), {body.begin + 1, body.end}, token_);
    });
}

glsl::Type ShaderCursor::type_of(std::string_view name) const {
    for (const glsl::Variable* variable : visible_variables()) {
        if (variable->name == name)
            return variable->type;
    }
    const glsl::BuiltIn* built_in = glsl::find_built_in(name, shader().stage);
    return built_in ? built_in->type : glsl::Type{};
}

glsl::Type ShaderCursor::type_before(const glsl::Token& next) const {
    using enum glsl::Expression::Kind;
    const auto is_next = [&](const glsl::Token& token) {
        const auto typed = token.kind == next.kind ? shader().spelling(token) : std::nullopt;
        return typed && typed->offset == next.offset && typed->file == shader().files[use_.file];
    };
    const auto end =
        static_cast<glsl::Index>(std::ranges::find_if(shader().tokens, is_next) - shader().tokens.begin());
    glsl::Type type;
    for (const glsl::Expression& operand : shader().expressions) {
        if (operand.tokens.end == end && operand.kind != invalid && operand.kind < unary)
            type = operand.type;
    }
    if (type.base != glsl::BaseType::unknown || &next == before_.data())
        return type;
    // The code is inactive, or was skipped after an error.
    const glsl::Token& last = *(&next - 1);
    const bool is_member = &last != before_.data() && (&last - 1)->kind == glsl::tok::dot;
    return is_member ? glsl::Type{} : type_of(last.text);
}

glsl::Type ShaderCursor::expected_type() const {
    for (const glsl::Expression& value : shader().expressions) {
        if (value.tokens.begin == token_ && value.expected.base != glsl::BaseType::unknown)
            return value.expected;
    }
    return {};
}

std::vector<std::string_view> arguments_before(const glib::Statement& statement, std::size_t offset) {
    std::vector<std::string_view> arguments;
    for (const glib::CommandToken& token : std::span(statement.tokens).subspan(1)) {
        if (token.kind <= glib::CommandTokenKind::quoted && token.where.end().offset < offset)
            arguments.push_back(token.text());
    }
    return arguments;
}

std::optional<Location> expression_before(const glib::Statement& statement, std::size_t offset) {
    const auto after = std::ranges::find_if(statement.tokens,
                                            [&](const auto& token) { return token.where.offset >= offset; });
    if (after == statement.tokens.begin())
        return std::nullopt;
    const Location& token = std::prev(after)->where;
    const Location typed{token.file, token.offset, offset - token.offset};
    const std::size_t dollar = typed.text().find('$');
    const bool is_open = std::ranges::count(typed.text(), '(') > std::ranges::count(typed.text(), ')');
    return dollar <= 1 && (is_open || touches(token, offset)) ? std::optional(typed) : std::nullopt;
}

} // namespace glibview::language
