#include "base/text.hpp"
#include "glsl/flow/passes.hpp"
#include "glsl/semantics/attributes.hpp"

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

std::optional<float> fold(tok::Kind symbol, std::optional<float> left, std::optional<float> right) {
    if (!left || !right)
        return std::nullopt;
    const float result = symbol == tok::plus    ? *left + *right
                         : symbol == tok::minus ? *left - *right
                         : symbol == tok::star  ? *left * *right
                         : *right != 0          ? *left / *right
                                                : NAN;
    return std::isfinite(result) ? std::optional(result) : std::nullopt;
}

unsigned input_dependency(const Shader& shader, const Value& input) {
    const Variable& variable = shader.variables[input.variable];
    if (variable.storage == Storage::uniform || variable.is_constant)
        return is_matrix(input.type) ? dependency::matrix : dependency::uniform;
    if (shader.stage != scene::Stage::vertex || variable.storage != Storage::input)
        return dependency::invocation;
    const auto attribute = attribute_feeding(shader, variable);
    if (attribute == scene::Attribute::position)
        return dependency::position;
    return attribute == scene::Attribute::normal || attribute == scene::Attribute::tangent
               ? dependency::normal
               : dependency::attribute;
}

/// One sweep over the graph. The first leaves out the operands that come round a loop, and each later one
/// takes them from the sweep before.
class ComponentSweep {
public:
    ComponentSweep(DataFlow& flow, bool is_first) : flow_(flow), is_first_(is_first) {}

    /// Returns whether anything has changed.
    bool run() {
        bool has_changed = false;
        for (id_ = 0; id_ < flow_.values.size(); ++id_) {
            Value& value = flow_.values[id_];
            const auto before = std::tuple(value.components, value.is_initialised, value.dependencies);
            for (int i = 0; i < value.width(); ++i)
                value.components[i] = component_of(value, i);
            value.is_initialised = is_initialised(value);
            value.dependencies |= dependencies_of(value);
            has_changed =
                has_changed || before != std::tie(value.components, value.is_initialised, value.dependencies);
        }
        return has_changed;
    }

private:
    bool is_ready(ValueId operand) const { return !is_first_ || operand < id_; }

    Component component_of(const Value& value, int index) const {
        if (value.is_copy()) {
            const auto [operand, component] = value.selectors[index];
            Component copied = flow_[value.operands[operand]].component(component);
            if (value.op == Op::insert && operand == 1 && !copied.is_ever_set && copied.skipped_by == none)
                copied.skipped_by = id_;
            return copied;
        }
        Component made;
        if (value.op == Op::undefined)
            made = {.is_always_set = false, .is_ever_set = false};
        else if (value.op == Op::literal)
            made.constant = is_first_ ? literal_value(value) : value.components[0].constant;
        else if (value.op == Op::merge || value.op == Op::varying)
            made = merged(value, index);
        else if (value.op == Op::operation || flow_.function_of(value) == "mix")
            made = computed(value, index);
        made.source = id_;
        made.source_component = index;
        return made;
    }

    std::optional<float> literal_value(const Value& literal) const {
        const Shader& shader = flow_.shader_of(literal);
        const Expression& expression = shader.expressions[literal.expression];
        if (expression.value)
            return static_cast<float>(*expression.value);
        const auto number = number_prefix(shader.text(expression.token));
        return number && number->value < 1e38 ? std::optional(static_cast<float>(number->value))
                                              : std::nullopt;
    }

    Component merged(const Value& merge, int index) const {
        Component all{.is_ever_set = false};
        for (const ValueId operand : merge.operands) {
            if (!is_ready(operand))
                continue;
            const Component& one = flow_[operand].component(index);
            if (one.is_ever_set)
                all.constant = !all.is_ever_set || all.constant == one.constant ? one.constant : std::nullopt;
            all.is_always_set = all.is_always_set && one.is_always_set;
            all.is_ever_set = all.is_ever_set || one.is_ever_set;
            all.skipped_by = std::min(all.skipped_by, one.skipped_by);
        }
        return all;
    }

    /// An unset number is taken as 0. So it stays unset when it is scaled, or added to another unset one.
    Component computed(const Value& value, int index) const {
        const auto is_plain = [&](ValueId operand) { return !is_matrix(flow_[operand].type); };
        if (value.operands.empty() || !std::ranges::all_of(value.operands, is_plain))
            return {};
        const bool is_float = value.type.base == BaseType::float_;
        const Component& left = flow_[value.operands[0]].component(index);
        if (value.operands.size() == 1)
            return {.constant =
                        value.symbol == tok::minus ? fold(tok::minus, 0, left.constant) : std::nullopt};
        const Component& right = flow_[value.operands[1]].component(index);
        Component result;
        if (value.symbol == tok::star) {
            result.is_always_set = left.is_always_set && right.is_always_set;
            result.is_ever_set = left.is_ever_set && right.is_ever_set;
        } else if (value.symbol == tok::slash) {
            result = left;
        } else if (value.symbol == tok::plus || value.op == Op::call) {
            result.is_always_set = left.is_always_set || right.is_always_set;
            result.is_ever_set = left.is_ever_set || right.is_ever_set;
        }
        result.skipped_by = result.is_ever_set ? none : std::min(left.skipped_by, right.skipped_by);
        result.constant = is_float && tok::arithmetic.contains(value.symbol)
                              ? fold(value.symbol, left.constant, right.constant)
                              : std::nullopt;
        return result;
    }

    bool is_initialised(const Value& value) const {
        if (value.op == Op::write)
            return value.builds_on == none || flow_[value.builds_on].is_initialised;
        if (value.op != Op::merge && value.op != Op::read)
            return value.op != Op::undefined;
        return std::ranges::any_of(value.operands, [&](ValueId operand) {
            return is_ready(operand) && flow_[operand].is_initialised;
        });
    }

    unsigned dependencies_of(const Value& value) const {
        unsigned all = 0;
        for (const ValueId operand : value.operands) {
            const bool is_texture = value.op == Op::call && flow_[operand].type.base == BaseType::opaque;
            all |= is_texture ? dependency::texture : flow_[operand].dependencies;
        }
        if (is_first_ && value.op == Op::input)
            all |= input_dependency(flow_.shader_of(value), value);
        if (flow_.function_of(value) == "ftransform")
            all |= dependency::position | dependency::matrix;
        return all;
    }

    DataFlow& flow_;
    bool is_first_;
    ValueId id_ = 0;
};

} // namespace

bool find_components(DataFlow& flow) {
    constexpr int most_sweeps = 32;
    for (int sweep = 0; sweep < most_sweeps; ++sweep) {
        if (!ComponentSweep(flow, sweep == 0).run())
            return true;
    }
    return false;
}

} // namespace glibview::glsl::flow
