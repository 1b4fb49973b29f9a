#include "glsl/lint/slips/slip_context.hpp"

#include "glsl/syntax/operators.hpp"
#include "glsl/syntax/tokenizer.hpp"

// Slips with brackets. A macro is pasted in as text, so an operator beside it can take half of it away. In
// the tree, that shows as an operator whose operand reaches across the edge of the text that it was typed in.
namespace glibview::glsl::slips {
namespace {

/// A #define, as it was typed.
struct Definition {
    Source file;
    std::vector<Token> tokens; ///< From the macro's name on. The offsets are those of the file.
    std::size_t body = 1;      ///< The position of the body's first token.

    bool holds(const Location& place) const {
        return place.file == file && place.offset >= tokens.front().offset &&
               place.offset <= tokens.back().offset;
    }
    bool mentions(std::string_view word) const {
        return std::ranges::count(std::span(tokens).subspan(body), word, &Token::text) > 0;
    }
    bool is_parameter(const Token& token) const {
        return token.is_word() &&
               std::ranges::count(std::span(tokens).subspan(1, body - 1), token.text, &Token::text) > 0;
    }
    Location where(std::size_t first, std::size_t last) const {
        return {file, tokens[first].offset, tokens[last].offset + tokens[last].length - tokens[first].offset};
    }
};

std::vector<Definition> definitions_in(const Shader& shader, std::deque<std::string>& spliced_text) {
    constexpr std::size_t longest_macro = 200;
    std::vector<Definition> definitions;
    for (const auto& [text, name] : shader.macro_names) {
        const Source& file = shader.files[name.file];
        if (shader.where(name).text() != text)
            continue; // glibview has defined this one.
        const std::string_view rest = std::string_view(file->text()).substr(name.offset);
        std::size_t end = rest.find_first_of("\r\n");
        while (end != std::string_view::npos && (rest[end - 1] == '\\' || rest.substr(end - 1, 2) == "\r\n"))
            end = rest.find_first_of("\r\n", end + 1);
        Definition macro{file, tokenize(rest.substr(0, end), name.file, longest_macro, spliced_text).tokens};
        std::erase_if(macro.tokens, [](const Token& token) { return token.kind == tok::end; });
        for (Token& token : macro.tokens)
            token.offset += name.offset;
        if (macro.tokens.size() > 1 && macro.tokens[1].kind == tok::left_paren &&
            !macro.tokens[1].has_leading_space)
            macro.body =
                std::ranges::find(macro.tokens, tok::right_paren, &Token::kind) - macro.tokens.begin() + 1;
        if (macro.body < macro.tokens.size() && macro.tokens.size() < longest_macro)
            definitions.push_back(std::move(macro));
    }
    return definitions;
}

/// True if `argument` was typed between the brackets of the macro call that made `made`.
bool is_argument_of(const Shader& shader, const Token& argument, const Token& made) {
    if (argument.file != made.file || argument.offset <= made.offset)
        return false;
    int depth = 0;
    for (const char c : std::string_view(shader.files[made.file]->text())
                            .substr(made.offset, argument.offset - made.offset)) {
        depth += c == '(' ? 1 : 0;
        if (c == ')' && --depth == 0)
            return false;
    }
    return depth > 0;
}

/// True if `a inner b outer c` is the same however it is bracketed, as `a * b / c` is.
bool groups_either_way(const Shader& shader, const Expression& outer, const Expression& inner) {
    const tok::Kind symbol = shader.kind(inner.token);
    if (inner.kind == Kind::unary)
        return symbol == tok::plus ||
               (symbol == tok::minus && precedence(shader.kind(outer.token)) == precedence(tok::star));
    return precedence(symbol) == precedence(shader.kind(outer.token)) &&
           tok::Set{tok::plus, tok::star, tok::and_and, tok::or_or}.contains(symbol);
}

/// Puts brackets round the body, and round each parameter that stands beside an operator.
Advice bracket(const Definition& macro) {
    constexpr tok::Set separators{tok::left_paren, tok::right_paren, tok::comma, tok::left_bracket,
                                  tok::right_bracket};
    const std::span<const Token> tokens(macro.tokens);
    std::string text;
    int depth = 0;
    bool has_loose_operator = false;
    for (std::size_t i = macro.body; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool is_enclosed = i > macro.body && i + 1 < tokens.size() &&
                                 separators.contains(tokens[i - 1].kind) &&
                                 separators.contains(tokens[i + 1].kind);
        text += i > macro.body && token.has_leading_space ? " " : "";
        text += macro.is_parameter(token) && !is_enclosed ? fmt::format("({})", token.text)
                                                          : std::string(token.text);
        depth += token.kind == tok::left_paren ? 1 : token.kind == tok::right_paren ? -1 : 0;
        has_loose_operator =
            has_loose_operator || (depth == 0 && (precedence(token.kind) > 0 || token.kind == tok::question));
    }
    if (has_loose_operator)
        text = fmt::format("({})", text);
    return {{{macro.where(macro.body, tokens.size() - 1), text}}, fmt::format("write '{}'", text)};
}

void check_macros_in(SlipContext& context, const Shader& shader) {
    std::deque<std::string> spliced_text;
    const std::vector<Definition> definitions = definitions_in(shader, spliced_text);
    const auto definition_of = [&](const Token& token) -> const Definition* {
        const auto typed = token.from_macro ? shader.spelling(token) : std::nullopt;
        const auto found = std::ranges::find_if(
            definitions, [&](const Definition& one) { return typed && one.holds(*typed); });
        return found == definitions.end() ? nullptr : &*found;
    };
    for (const Expression& inner : shader.expressions) {
        if ((inner.kind != Kind::binary && inner.kind != Kind::unary) || inner.parent == none ||
            !shader.is_reachable(inner))
            continue;
        const Expression& outer = shader.expressions[inner.parent];
        const Token& inner_token = shader.tokens[inner.token];
        const Token& outer_token = shader.tokens[outer.token];
        if ((outer.kind != Kind::binary && outer.kind != Kind::ternary) || !outer_token.from_macro ||
            groups_either_way(shader, outer, inner))
            continue;
        const Definition* of_outer = definition_of(outer_token);
        const Definition* of_inner = definition_of(inner_token);
        const bool splits_body = of_outer && of_outer != of_inner &&
                                 (of_inner ? of_inner->mentions(of_outer->tokens[0].text)
                                           : !is_argument_of(shader, inner_token, outer_token));
        const bool splits_argument =
            !of_outer && of_inner && is_argument_of(shader, outer_token, inner_token);
        if (!splits_body && !splits_argument)
            continue;
        const Definition& macro = splits_body ? *of_outer : *of_inner;
        context.propose(
            "macro-brackets"_code,
            fmt::format("'{}' is pasted in as text, so on line {} the '{}' is done before the '{}'",
                        macro.tokens[0].text, shader.where(outer_token).line(), inner_token.text,
                        outer_token.text),
            bracket(macro),
            {{shader.where(splits_body ? outer_token : inner_token), "the macro is used here"}});
    }
}

} // namespace

void check_macros(SlipContext& context) {
    for (const auto& shader : context.program.shaders.items) {
        if (shader && !shader->macro_names.empty())
            check_macros_in(context, *shader);
    }
}

} // namespace glibview::glsl::slips
