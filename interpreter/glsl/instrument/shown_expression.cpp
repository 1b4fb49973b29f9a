#include "glsl/instrument/shown_expression.hpp"

#include "glsl/instrument/expression_places.hpp"
#include "glsl/instrument/instrument.hpp"
#include "glsl/instrument/reanalyse.hpp"
#include "glsl/lint/errors/explain_error.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

constexpr std::string_view shown_variable = "glv_shown";

/// The text of each of the shader's #defines, from its name on.
std::vector<std::string> macro_definitions(const Shader& shader) {
    std::vector<std::string> definitions;
    for (const auto& [name, token] : shader.macro_names) {
        const SourceFile& file = *shader.files[token.file];
        if (token.from_macro || std::string_view(file.text()).substr(token.offset, name.size()) != name)
            continue;
        int line = file.line_at(token.offset);
        std::string& text =
            definitions.emplace_back(file.line_text(line).substr(token.offset - file.line_start(line)));
        while (text.ends_with('\\') && line < file.line_count())
            text.replace(text.size() - 1, 1, file.line_text(++line));
    }
    return definitions;
}

/// Makes sure that the tokens stay inside the brackets that will be put around them.
Status check_brackets(const Preprocessed& expression) {
    std::vector<Index> open;
    const auto wrong = [&](Index token, std::string_view problem) {
        return Failure{fmt::format("this '{}' {}", expression.text(token), problem), expression.where(token),
                       "syntax-error"_code};
    };
    for (Index token = 0; token + 1 < expression.tokens.size(); ++token) {
        const tok::Kind kind = expression.kind(token);
        if (tok::statement_ends.contains(kind))
            return wrong(token, "can't be in an expression; give only the value, such as length(p)");
        if (kind == tok::left_paren || kind == tok::left_bracket)
            open.push_back(token);
        if (kind != tok::right_paren && kind != tok::right_bracket)
            continue;
        if (open.empty() || (expression.kind(open.back()) == tok::left_paren) != (kind == tok::right_paren))
            return wrong(token, "closes nothing");
        open.pop_back();
    }
    return open.empty() ? Status() : wrong(open.back(), "is never closed");
}

/// Puts the expression into copies of one stage.
class ExpressionInserter {
public:
    ExpressionInserter(const ShaderProgram& program, scene::Stage stage, const Preprocessed& expression,
                       std::span<const StatementPlace> places)
        : program_(program), shader_(*program.shaders[stage]), expression_(expression), places_(places) {}

    /// Adds `{ opening (expression); }` at each place.
    std::shared_ptr<const ShaderProgram> insert(const std::string& opening) {
        Preprocessed text = copy_tokens(shader_);
        text.files.push_back(expression_.files[0]);
        const Index file = size_of(shader_.files);
        const Token after{.file = file, .offset = size_of(expression_.files[0]->text())};
        std::map<Index, std::vector<Token>> additions;
        const auto add = [&](Index at, const std::string& code, const Token& place) {
            std::ranges::copy(tokenize_added({code, place}, text), std::back_inserter(additions[at]));
        };
        for (const StatementPlace& place : places_) {
            const Token& line = shader_.tokens[place.line_token];
            if (!place.companion.empty())
                add(place.companion.begin, "{", line);
            add(place.token, "{ " + opening + " (", line);
            for (Token token : std::span(expression_.tokens).first(expression_.tokens.size() - 1)) {
                token.text = text.synthesized_text->emplace_back(token.text);
                token.file = file;
                additions[place.token].push_back(token);
            }
            add(place.token, ")", after);
            add(place.token, "; }", line);
            if (!place.companion.empty())
                add(place.companion.end, "}", line);
        }
        for (auto addition = additions.rbegin(); addition != additions.rend(); ++addition)
            text.tokens.insert(text.tokens.begin() + addition->first, addition->second.begin(),
                               addition->second.end());
        const auto first = std::ranges::find(text.tokens, file, &Token::file);
        const auto begin = static_cast<Index>(first - text.tokens.begin());
        tokens_ = {begin - 1, begin + size_of(expression_.tokens)};
        return reanalyse(program_, shader_.stage, std::move(text));
    }

    /// The first copy of the expression with its brackets, in the program that was made last.
    TokenRange tokens() const { return tokens_; }

private:
    const ShaderProgram& program_;
    const Shader& shader_;
    const Preprocessed& expression_;
    std::span<const StatementPlace> places_;
    TokenRange tokens_;
};

/// Returns the expression's type, or what is wrong with it.
std::variant<Type, ExpressionFailure> check_expression(const ShaderProgram& program, const Shader& shader,
                                                       TokenRange tokens) {
    const auto failure = [&](const ErrorExplanation& error, const Code& code, std::size_t unknown_names = 0) {
        return ExpressionFailure{{error.message, shader.where(error.tokens), code}, unknown_names};
    };
    if (const auto& error = shader.syntax_error; error && tokens.contains(error->token))
        return failure({error->token, error->token + 1 == tokens.end
                                          ? "the expression stops too soon"
                                          : fmt::format("'{}' can't stand here", shader.text(error->token))},
                       "syntax-error"_code);
    std::vector<const Expression*> parts, unknown;
    for (const Expression& part : shader.expressions) {
        if (tokens.contains(part.token))
            (is_unknown_name(shader, part) ? unknown : parts).push_back(&part);
    }
    if (!unknown.empty())
        return failure(explain_unknown_name(program, shader, *unknown[0]), "unknown-name"_code,
                       unknown.size());
    for (const Expression* part : parts) {
        if (const auto error = explain_type_error(shader, *part))
            return failure(*error, "type-error"_code);
        if (part->use != none && shader.uses[part->use].writes)
            return failure({part->tokens, "an expression that is shown must not change a variable"},
                           "inspector"_code);
    }
    const Type type = parts.empty() ? Type() : parts.back()->type;
    if (is_numeric(type))
        return type;
    return failure(
        {TokenRange{tokens.begin + 1, tokens.end - 1},
         fmt::format("only a number, a vector or a matrix can be shown, and this is {}",
                     type.base == BaseType::unknown ? "none of those" : "of type " + to_string(type))},
        "type-error"_code);
}

} // namespace

std::variant<ShownExpression, ExpressionFailure> show_expression(const ShaderProgram& program,
                                                                 const ShaderVariant& variant,
                                                                 scene::Stage stage,
                                                                 const WatchSelector& selector) {
    const Shader& shader = *program.shaders[stage];
    const Source source = make_source("expression", selector.name);
    const Location whole{source, 0, selector.name.size()};
    Diagnostics errors;
    const IncludeReader no_includes = [](std::string_view, const Source&) -> Result<Source> {
        return Failure{"an expression can't include a file"};
    };
    const Preprocessed expression = preprocess(source, no_includes, errors, {macro_definitions(shader)});
    if (errors.has_errors())
        return ExpressionFailure{errors.all()[0]};
    if (expression.tokens.size() == 1)
        return ExpressionFailure{{"this expression is empty", whole, "syntax-error"_code}};
    if (const Status closed = check_brackets(expression); !closed)
        return ExpressionFailure{closed.failure()};

    std::set<std::string_view> names;
    for (Index token = 0; token < expression.tokens.size(); ++token) {
        if (token == 0 || expression.kind(token - 1) != tok::dot)
            names.insert(expression.text(token));
    }
    const std::vector<StatementPlace> places = find_expression_places(shader, names, selector);
    if (places.empty())
        return ExpressionFailure{
            {fmt::format("no shader here has code on line {}", selector.line.value_or(1)), whole,
             "inspector"_code},
            names.size()};

    // The first copy only finds the type, which the second needs for its variable.
    ExpressionInserter inserter(program, stage, expression, places);
    const auto trial = inserter.insert("");
    auto type = check_expression(*trial, *trial->shaders[stage], inserter.tokens());
    if (auto* failure = std::get_if<ExpressionFailure>(&type))
        return std::move(*failure);
    ShownExpression shown{
        inserter.insert(fmt::format("{} {} =", to_string(std::get<Type>(type)), shown_variable)),
        {{selector.name, std::get<Type>(type), shader.where(places.back().line_token)}, stage}};
    const SiteTable table = find_sites(*shown.program, variant, stage);
    for (Index i = 0; i < table.sites.size(); ++i) {
        if (table.sites[i].name == shown_variable)
            shown.resolved.sites.push_back(i);
    }
    return shown;
}

} // namespace glibview::glsl
