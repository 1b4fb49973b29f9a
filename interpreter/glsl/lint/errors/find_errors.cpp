#include "glsl/lint/errors/find_errors.hpp"

#include "glsl/syntax/keywords.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Composing an explanation is slow, and nobody reads further than this.
constexpr std::size_t max_errors_of_a_kind = 50;

class ErrorFinder {
public:
    ErrorFinder(const ShaderProgram& program, const Shader& shader)
        : program_(program), shader_(shader),
          has_unknown_extension_(
              !std::ranges::all_of(shader.extensions, is_provided_extension, &Extension::name)) {
        statement_of_.reserve(shader.tokens.size());
        for (Index statement = 0; const Token& token : shader.tokens) {
            statement_of_.push_back(statement);
            statement += tok::statement_ends.contains(token.kind) ? 1 : 0;
        }
    }

    std::vector<CompileError> find() && {
        find_syntax_errors();
        find_unknown_names();
        find_declaration_errors();
        find_type_errors();
        if (broken_statements_.empty()) {
            for (auto& [code, explanation] : explain_control_errors(shader_, max_errors_of_a_kind))
                add(code, explanation.tokens.begin, explanation);
        }
        return std::move(errors_);
    }

private:
    void add(const Code& code, Index token, const ErrorExplanation& explanation, bool is_certain = true) {
        const bool follows_syntax_error = token >= first_unreliable_token_ ||
                                          broken_statements_.contains(statement_of_[token]) ||
                                          doubtful_names_.contains(shader_.text(token));
        errors_.push_back({code, token, explanation, is_certain && !follows_syntax_error});
    }

    void find_syntax_errors() {
        const auto first = explain_syntax_error(shader_);
        if (!first)
            return;
        const Index token = first->tokens.begin;
        // An extension may bring suffixes for numbers.
        errors_.push_back({"syntax-error"_code, token, *first,
                           !has_unknown_extension_ || shader_.kind(token) != tok::number});
        broken_statements_.insert(statement_of_[token]);
        if (find_unmatched_brace(shader_))
            first_unreliable_token_ = token;
        if (shader_.syntax_error)
            add_parser_error(*shader_.syntax_error);
        for (const syntax::SyntaxError& later : shader_.later_syntax_errors)
            add_parser_error(later);
        // The parser may have lost the declaration of any name in such a statement.
        for (Index i = 0; i < shader_.tokens.size(); ++i) {
            if (shader_.tokens[i].is_word() && broken_statements_.contains(statement_of_[i]))
                doubtful_names_.insert(shader_.text(i));
        }
    }

    /// Adds an error that comes after the first, unless it may be a consequence of the one before it.
    void add_parser_error(const syntax::SyntaxError& error) {
        const Index before = error.token == 0 ? 0 : error.token - 1;
        const Index statement = statement_of_[error.token];
        const bool lacks_semicolon =
            error.expected == tok::semicolon && shader_.tokens[error.token].starts_line;
        const bool is_separate =
            lacks_semicolon ? shader_.where(before).line() != shader_.where(errors_.back().token).line()
                            : statement > *broken_statements_.rbegin() + 1;
        if (is_separate && first_unreliable_token_ == none && shader_.kind(before) != tok::kw_else &&
            errors_.size() < max_errors_of_a_kind) {
            const ErrorExplanation explanation = explain_parser_error(shader_, error);
            errors_.push_back({"syntax-error"_code, explanation.tokens.begin, explanation});
        }
        broken_statements_.insert(statement);
    }

    /// Whether the driver may know a name that is not in the table of built-ins.
    bool may_be_known(const Expression& unknown) const {
        const std::string_view name = shader_.text(unknown.token);
        if (unknown.kind != Expression::Kind::call)
            return name.starts_with("gl_Max") || (has_unknown_extension_ && name.starts_with("gl_"));
        return has_unknown_extension_ || std::ranges::any_of(shader_.variables, [&](const Variable& one) {
                   return one.name == name && shader_.has_qualifier(one, tok::kw_subroutine);
               });
    }

    void find_unknown_names() {
        std::set<std::string_view> names;
        for (const Expression& expression : shader_.expressions) {
            if (is_unknown_name(shader_, expression) && names.size() < max_errors_of_a_kind &&
                names.insert(shader_.text(expression.token)).second)
                add("unknown-name"_code, expression.token,
                    explain_unknown_name(program_, shader_, expression), !may_be_known(expression));
        }
    }

    void find_declaration_errors() {
        const std::size_t most = errors_.size() + max_errors_of_a_kind;
        for (const Variable& variable : shader_.variables) {
            if (errors_.size() == most)
                return;
            if (const auto explanation = explain_declaration_error(shader_, variable))
                add("bad-declaration"_code, variable.token, *explanation);
        }
    }

    void find_type_errors() {
        std::set<Index> refused_statements;
        for (const Expression& expression : shader_.expressions) {
            const Index statement = statement_of_[expression.token];
            if (refused_statements.size() == max_errors_of_a_kind || refused_statements.contains(statement))
                continue;
            if (const auto explanation = explain_type_error(shader_, expression)) {
                refused_statements.insert(statement);
                add("type-error"_code, expression.token, *explanation,
                    !(has_unknown_extension_ && expression.built_in));
            }
        }
    }

    const ShaderProgram& program_;
    const Shader& shader_;
    bool has_unknown_extension_;
    /// For each token, the number of semicolons and braces before it. That tells statements apart even where
    /// they didn't parse.
    std::vector<Index> statement_of_;
    std::set<Index> broken_statements_;
    std::set<std::string_view> doubtful_names_;
    Index first_unreliable_token_ = none; ///< After a brace with no partner, no scope is what the user meant.
    std::vector<CompileError> errors_;
};

} // namespace

Diagnostic CompileError::diagnostic(const Shader& shader) const {
    return {explanation.message, shader.where(explanation.tokens), code, Severity::error, explanation.related,
            explanation.fixes};
}

std::vector<CompileError> find_compile_errors(const ShaderProgram& program, const Shader& shader) {
    return ErrorFinder(program, shader).find();
}

} // namespace glibview::glsl
