#include "load/sceneless/guess_numbers.hpp"

#include "glsl/semantics/attributes.hpp"
#include "glsl/semantics/shader.hpp"

#include <algorithm>
#include <deque>
#include <set>

namespace glibview::load {
namespace {

/// A value that is the direction, scaled or transformed, and perhaps negated.
struct DirectionValue {
    const glsl::Shader* shader = nullptr;
    glsl::Index expression = glsl::none;
    bool is_negated = false;
};

bool is_negation(const glsl::Shader& shader, const glsl::Expression& value) {
    return value.kind == glsl::Expression::Kind::unary && shader.kind(value.token) == glsl::tok::minus;
}

bool mentions_normal(const glsl::Shader& shader, const glsl::Expression& value) {
    for (glsl::Index token = value.tokens.begin; token < value.tokens.end; ++token) {
        for (const std::string& word : glsl::words_of_name(shader.text(token), "")) {
            if (word == "n" || word == "nrm" ||
                (word.find("nor") != std::string::npos && word != "normalize"))
                return true;
        }
    }
    return false;
}

/// Follows the direction from its uniform through variables, varyings and arguments, the nearest uses first.
class DirectionTracer {
public:
    /// With `needs_normal`, only a dot product with a normal counts. A spotlight needs that, because its
    /// direction is also compared with other vectors.
    explicit DirectionTracer(bool needs_normal) : needs_normal_(needs_normal) {}

    void follow(const DirectionValue& value) {
        if (seen_.emplace(value.shader, value.expression).second)
            pending_.push_back(value);
    }

    std::optional<bool> trace() {
        for (; !pending_.empty() && !by_dot_; pending_.pop_front())
            step(pending_.front());
        return by_dot_ ? by_dot_ : by_reflection_;
    }

private:
    void follow_variable(const glsl::Shader& shader, glsl::Index variable, bool is_negated) {
        if (variable == glsl::none || !followed_.insert(&shader.variables[variable]).second)
            return;
        for (const glsl::VariableUse& use : shader.uses) {
            if (use.variable == variable && use.reads && use.expression != glsl::none)
                follow({&shader, use.expression, is_negated});
        }
        const glsl::Variable& written = shader.variables[variable];
        if (written.storage == glsl::Storage::output && written.linked_variable != nullptr)
            follow_variable(
                *shader.consumer,
                static_cast<glsl::Index>(written.linked_variable - shader.consumer->variables.data()),
                is_negated);
    }

    void step_into_call(const DirectionValue& value, const glsl::Expression& call) {
        const glsl::Shader& shader = *value.shader;
        const auto place = static_cast<std::size_t>(std::ranges::find(call.operands, value.expression) -
                                                    call.operands.begin());
        if (call.function != glsl::none && place < shader.functions[call.function].parameters.size()) {
            follow_variable(shader, shader.functions[call.function].parameters[place], value.is_negated);
        } else if (call.calls("dot") && call.operands.size() == 2) {
            const glsl::Expression& other = shader.ungrouped(call.operands[1 - place]);
            const bool is_result_negated =
                call.parent != glsl::none && is_negation(shader, shader.expressions[call.parent]);
            if (!needs_normal_ || mentions_normal(shader, other))
                by_dot_ = (value.is_negated != is_negation(shader, other)) == is_result_negated;
            // reflect() takes the direction in which the light travels.
        } else if (call.calls("reflect") && place == 0) {
            by_reflection_ = value.is_negated;
        }
    }

    void step(const DirectionValue& value) {
        using Kind = glsl::Expression::Kind;
        const glsl::Shader& shader = *value.shader;
        const glsl::Index parent = shader.expressions[value.expression].parent;
        if (parent == glsl::none) {
            const auto variable =
                std::ranges::find(shader.variables, value.expression, &glsl::Variable::initialiser);
            if (variable != shader.variables.end())
                follow_variable(shader, static_cast<glsl::Index>(variable - shader.variables.begin()),
                                value.is_negated);
            return;
        }
        const glsl::Expression& whole = shader.expressions[parent];
        const bool is_product = whole.kind == Kind::binary && shader.kind(whole.token) == glsl::tok::star;
        const auto is_negative = [&](glsl::Index factor) {
            return factor != value.expression && is_negation(shader, shader.ungrouped(factor));
        };
        if (whole.kind == Kind::assignment && shader.kind(whole.token) == glsl::tok::equal)
            follow_variable(shader, shader.variable_of(shader.operand(whole, 0)), value.is_negated);
        else if (is_negation(shader, whole) ||
                 (is_product && std::ranges::any_of(whole.operands, is_negative)))
            follow({&shader, parent, !value.is_negated});
        else if (is_product || whole.calls("normalize") || whole.kind == Kind::group ||
                 whole.kind == Kind::constructor || whole.kind == Kind::member || whole.kind == Kind::index)
            follow({&shader, parent, value.is_negated});
        else if (whole.kind == Kind::call)
            step_into_call(value, whole);
    }

    bool needs_normal_;
    std::deque<DirectionValue> pending_;
    std::set<std::pair<const glsl::Shader*, glsl::Index>> seen_;
    std::set<const glsl::Variable*> followed_;
    std::optional<bool> by_dot_;
    std::optional<bool> by_reflection_; ///< Weaker evidence, since authors often negate the result.
};

} // namespace

std::optional<bool> points_to_light(const glsl::ShaderProgram& shaders, const glsl::Uniform& direction) {
    const std::size_t dot = direction.name.rfind('.');
    const bool is_member = dot != std::string::npos;
    const std::string_view name = std::string_view(direction.name).substr(is_member ? dot + 1 : 0);
    DirectionTracer tracer(is_member || std::ranges::count(glsl::words_of_name(name, ""), "spot") > 0);
    for (const auto& shader : shaders.shaders.items) {
        for (glsl::Index i = 0; shader && i < shader->expressions.size(); ++i) {
            const glsl::Expression& value = shader->expressions[i];
            if (value.kind == (is_member ? glsl::Expression::Kind::member : glsl::Expression::Kind::name) &&
                shader->text(value.token) == name && shader->is_reachable(value))
                tracer.follow({shader.get(), i});
        }
    }
    return tracer.trace();
}

} // namespace glibview::load
