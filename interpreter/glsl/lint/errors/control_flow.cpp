#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"

#include <fmt/format.h>

#include <algorithm>

// Errors in what a function's statements do, and in how functions are defined and called.
namespace glibview::glsl {
namespace {

class ControlChecker {
public:
    ControlChecker(const Shader& shader, std::size_t most) : shader_(shader), most_(most) {}

    std::vector<std::pair<Code, ErrorExplanation>> check() && {
        for (const Declaration& declaration : shader_.declarations) {
            if (declaration.function != none)
                check_function(declaration);
        }
        for (const Expression& call : shader_.expressions) {
            if (call.function != none)
                check_call(call);
        }
        return std::move(errors_);
    }

private:
    struct Surroundings {
        bool is_in_loop = false;
        bool is_in_switch = false;
    };

    void refuse(Index token, std::string message, Hint hint = {}, const Code& code = "compile-error"_code) {
        if (errors_.size() < most_)
            errors_.emplace_back(code, ErrorExplanation(token, std::move(message), std::move(hint)));
    }

    void check_function(const Declaration& declaration) {
        const Function& function = shader_.functions[declaration.function];
        const Index name = declaration.declarators[0].name;
        const auto is_unknown = [](const Signature::Parameter& one) {
            return one.type.base == BaseType::unknown;
        };
        if (declaration.type.base == BaseType::unknown ||
            std::ranges::any_of(function.signature.parameters, is_unknown))
            return;
        const Hint first("", {}, {{shader_.where(function.name_tokens[0]), "the first declaration is here"}});
        if (declaration.body != none && !defined_.insert(declaration.function).second)
            refuse(name, fmt::format("'{}' is already defined with these parameters", function.name), first);
        else if (declaration.type != function.signature.result)
            refuse(name,
                   fmt::format("'{}' returns {} here, but {} where it is first declared", function.name,
                               to_string(declaration.type), to_string(function.signature.result)),
                   first);
        else if (function.name == "main" &&
                 (declaration.type.base != BaseType::void_ || !declaration.parameters.empty()))
            refuse(name, "main takes nothing and returns nothing, as in 'void main()'");
        else if (declaration.body != none)
            check_body(declaration, name);
    }

    void check_body(const Declaration& function, Index name) {
        has_return_ = false;
        check_statement(shader_.statements[function.body], {});
        if (!has_return_ && function.type.base != BaseType::void_)
            refuse(name, fmt::format("'{}' must return {}, but it has no 'return'", shader_.text(name),
                                     with_article(function.type)));
    }

    void check_statement(const Statement& statement, Surroundings around) {
        const Index keyword = statement.tokens.begin;
        const tok::Kind kind = shader_.kind(keyword);
        if (kind == tok::kw_break && !around.is_in_loop && !around.is_in_switch)
            refuse(keyword, "'break' is allowed only in a loop or a 'switch'");
        else if (kind == tok::kw_continue && !around.is_in_loop)
            refuse(keyword, "'continue' is allowed only in a loop");
        else if (kind == tok::kw_discard && shader_.stage != scene::Stage::fragment)
            refuse(keyword, "only a fragment shader can use 'discard'");
        else if (statement.kind == Statement::Kind::label && !around.is_in_switch)
            refuse(keyword, fmt::format("'{}' is allowed only in a 'switch'", shader_.text(keyword)));
        else if (kind == tok::kw_switch)
            check_selector(statement);
        else if (kind == tok::kw_return)
            check_return(statement);
        around.is_in_loop = around.is_in_loop || statement.is_loop();
        around.is_in_switch = around.is_in_switch || kind == tok::kw_switch;
        for (const Index child : statement.children)
            check_statement(shader_.statements[child], around);
    }

    void check_selector(const Statement& choice) {
        const Expression& value = shader_.expressions[choice.expression];
        if (conversion_between(value.type, {BaseType::unsigned_integer}) > Conversion::implicit)
            refuse(value.tokens.begin, "a 'switch' needs an int, but this is " + with_article(value.type),
                   conversion_hint(shader_, value, {BaseType::integer}), "type-error"_code);
    }

    void check_return(const Statement& statement) {
        has_return_ = true;
        const Function& function = shader_.functions[statement.function];
        if (statement.expression == none && function.signature.result.base != BaseType::void_)
            refuse(statement.tokens.begin,
                   fmt::format("'{}' returns {}, but this 'return' has no value", function.name,
                               with_article(function.signature.result)));
    }

    void check_call(const Expression& call) {
        const Function& called = shader_.functions[call.function];
        // With such an argument, another overload may be the one that is meant.
        const auto is_doubtful = [&](Index argument) {
            const Expression& value = shader_.expressions[argument];
            return value.type.base == BaseType::unknown || value.conversion == Conversion::impossible;
        };
        if (call.operands.size() != called.parameters.size() ||
            std::ranges::any_of(call.operands, is_doubtful))
            return;
        if (call.function == call.caller)
            refuse(call.token,
                   fmt::format("'{}' calls itself, which GLSL doesn't allow; use a loop", called.name));
        else if (called.body == none && shader_.is_reachable(call) && defined_.insert(call.function).second)
            refuse(called.name_tokens[0],
                   fmt::format("'{}' is declared and called, but has no body", called.name),
                   Hint("", {}, {{shader_.where(call.token), "it is called here"}}), "link-error"_code);
    }

    const Shader& shader_;
    std::size_t most_;
    std::set<Index> defined_; ///< The functions whose body has been seen, or reported as missing.
    bool has_return_ = false;
    std::vector<std::pair<Code, ErrorExplanation>> errors_;
};

} // namespace

std::vector<std::pair<Code, ErrorExplanation>> explain_control_errors(const Shader& shader,
                                                                      std::size_t most) {
    return ControlChecker(shader, most).check();
}

} // namespace glibview::glsl
