#include "base/limits.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Follows an alpha value backwards through the code. Each method returns whether the alpha is unset, and
/// returns false when in doubt.
class AlphaTracer {
public:
    explicit AlphaTracer(const Shader& shader)
        : shader_(shader), writes_(shader.variables.size()), given_(shader.variables.size()) {
        for (const VariableUse& use : shader.uses) {
            if (use.writes && use.is_reachable && shader.variables[use.variable].type.rows == 4)
                writes_[use.variable].push_back(&use);
        }
        for (const Expression& call : shader.expressions) {
            if (call.function == none || !shader.is_reachable(call))
                continue;
            const std::vector<Index>& parameters = shader.functions[call.function].parameters;
            for (std::size_t i = 0; i < std::min(parameters.size(), call.operands.size()); ++i)
                given_[parameters[i]].push_back(call.operands[i]);
        }
        for (const Statement& statement : shader.statements) {
            if (statement.kind == Statement::Kind::return_ && statement.expression != none)
                results_[statement.function].push_back(statement.expression);
        }
    }

    std::optional<UnsetAlpha> trace(Index variable) {
        return in_variable(variable, 0) ? origin_ : std::nullopt;
    }

private:
    bool in_variable(Index index, int depth) {
        const Variable& variable = shader_.variables[index];
        // A cycle adds nothing to what else the variable is given.
        if (const auto [known, is_new] = answers_.try_emplace(index, true); !is_new)
            return known->second;
        const auto in_write = [&](const VariableUse* use) { return is_without_alpha(*use, depth); };
        return answers_[index] =
                   starts_unset(variable, index, depth) && std::ranges::all_of(writes_[index], in_write);
    }

    bool starts_unset(const Variable& variable, Index index, int depth) {
        if (variable.initialiser != none)
            return variable.storage != Storage::uniform && in_value(variable.initialiser, depth);
        if (variable.storage == Storage::parameter)
            return variable.direction == ParameterDirection::out || all_in(given_[index], depth);
        if (variable.storage == Storage::input && variable.linked_variable &&
            shader_.producer->stage != scene::Stage::tess_control) {
            const Shader& producer = *shader_.producer;
            const auto sent = AlphaTracer(producer).trace(
                static_cast<Index>(variable.linked_variable - producer.variables.data()));
            origin_ = origin_ ? origin_ : sent;
            return sent.has_value();
        }
        return variable.storage <= Storage::global || variable.storage == Storage::output;
    }

    bool is_without_alpha(const VariableUse& write, int depth) {
        if (write.expression == none)
            return false;
        const Variable& variable = shader_.variables[write.variable];
        // This write is to another render target.
        if (variable.storage == Storage::output && shader_.element_used(write) > 0)
            return shader_.stage == scene::Stage::fragment;
        const Expression& access = shader_.expressions[write.expression];
        if (!may_include_alpha(access)) {
            origin_ = origin_ ? origin_ : UnsetAlpha{&shader_, &variable, write.token};
            return true;
        }
        const Expression& whole = shader_.expressions[access.parent];
        if (access.kind == Expression::Kind::member || access.type.rows != 4)
            return false;
        if (whole.kind == Expression::Kind::assignment)
            return tok::Set{tok::star_equal, tok::slash_equal}.contains(shader_.kind(whole.token)) ||
                   in_value(whole.operands[1], depth);
        if (whole.function == none)
            return false;
        const auto position = std::ranges::find(whole.operands, write.expression) - whole.operands.begin();
        return in_variable(shader_.functions[whole.function].parameters[position], depth + 1);
    }

    bool may_include_alpha(const Expression& access) const {
        if (access.kind == Expression::Kind::member)
            return shader_.text(access.token).find_first_of("awq") != std::string_view::npos;
        const bool is_component = access.kind == Expression::Kind::index && is_scalar(access.type);
        return !is_component || shader_.operand(access, 1).value.value_or(3) == 3;
    }

    bool all_in(Indices values, int depth) {
        return !values.empty() &&
               std::ranges::all_of(values, [&](Index value) { return in_value(value, depth); });
    }

    /// Checks a vec4, or a float that may become the alpha of one.
    bool in_value(Index index, int depth) {
        const Expression& value = shader_.ungrouped(index);
        const bool is_color = value.type == Type{BaseType::float_, 4};
        if (++depth > limits::shader_nesting || (!is_color && !is_scalar(value.type)))
            return false;
        const tok::Kind symbol = shader_.kind(value.token);
        switch (value.kind) {
        case Expression::Kind::name:
            return is_color && value.use != none && in_variable(shader_.variable_of(value), depth);
        case Expression::Kind::member:
            return std::string_view("awq").find(shader_.text(value.token).back()) != std::string_view::npos &&
                   is_vector(shader_.operand(value, 0).type) && in_value(value.operands[0], depth);
        case Expression::Kind::ternary: return all_in(value.operands.last(2), depth);
        case Expression::Kind::constructor:
            return is_color && !value.operands.empty() && in_value(value.operands.back(), depth);
        case Expression::Kind::binary:
            if (is_matrix(shader_.operand(value, 0).type) || is_matrix(shader_.operand(value, 1).type))
                return false;
            return symbol == tok::star
                       ? in_value(value.operands[0], depth) || in_value(value.operands[1], depth)
                   : symbol == tok::slash ? in_value(value.operands[0], depth)
                                          : symbol == tok::plus && all_in(value.operands, depth);
        case Expression::Kind::call:
            if (value.function != none)
                return in_result(value.function, depth);
            return value.calls("mix") && all_in(value.operands.first(2), depth);
        default: return false;
        }
    }

    bool in_result(Index function, int depth) {
        const auto [known, is_new] = result_answers_.try_emplace(function, false);
        if (is_new)
            known->second = all_in(results_[function], depth);
        return known->second;
    }

    const Shader& shader_;
    std::vector<std::vector<const VariableUse*>> writes_; ///< The writes to each variable.
    std::vector<std::vector<Index>> given_;               ///< The arguments passed to each parameter.
    std::map<Index, std::vector<Index>> results_;         ///< The values that each function returns.
    std::map<Index, bool> answers_;
    std::map<Index, bool> result_answers_;
    std::optional<UnsetAlpha> origin_;
};

} // namespace

std::optional<UnsetAlpha> find_unset_alpha(const Shader& fragment, Index color) {
    if (color == none || fragment.variables[color].type.rows != 4)
        return std::nullopt;
    return AlphaTracer(fragment).trace(color);
}

} // namespace glibview::glsl
