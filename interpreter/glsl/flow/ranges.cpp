#include "glsl/flow/ranges.hpp"

#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"

#include <algorithm>
#include <numbers>

namespace glibview::glsl::flow {
namespace {

/// A matrix may put a point anywhere in the scene. This stands for the size of a scene.
constexpr float scene_extent = 100;

Interval hull(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

Interval operator+(Interval a, Interval b) {
    const Interval sum{a.low + b.low, a.high + b.high};
    return sum.low <= sum.high ? sum : Interval();
}

Interval operator-(Interval a) {
    return {-a.high, -a.low};
}

Interval operator*(Interval a, Interval b) {
    const auto times = [](float x, float y) { return x == 0 || y == 0 ? 0 : x * y; };
    const auto [low, high] =
        std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
    return {low, high};
}

Interval reciprocal(Interval a) {
    if (a.low > 0 || a.high < 0)
        return {1 / a.high, 1 / a.low};
    return a.low == 0 ? Interval{0, INFINITY} : Interval();
}

Interval absolute(Interval a) {
    return {std::max({0.F, a.low, -a.high}), a.magnitude()};
}

Interval lesser(Interval a, Interval b) {
    return {std::min(a.low, b.low), std::min(a.high, b.high)};
}

Interval greater(Interval a, Interval b) {
    return -lesser(-a, -b);
}

/// The result of a built-in function that works on each component alone.
Interval of_function(std::string_view name, Interval a, Interval b, Interval c) {
    constexpr float pi = std::numbers::pi_v<float>;
    if (is_one_of(name, "sin cos normalize sign tanh"))
        return {-1, 1};
    if (is_one_of(name, "fract step smoothstep"))
        return {0, 1};
    if (is_one_of(name, "atan asin acos"))
        return {name == "acos" ? 0 : -pi, pi};
    if (name == "radians")
        return a * Interval{pi / 180, pi / 180};
    if (name == "abs")
        return absolute(a);
    if (name == "min")
        return lesser(a, b);
    if (name == "max")
        return greater(a, b);
    if (name == "clamp")
        return a.number() && !c.number() ? hull(a, b) : lesser(greater(a, b), c);
    if (name == "mix")
        return hull(a, b);
    if (name == "mod")
        return hull({0, 0}, b);
    if (is_one_of(name, "floor ceil round trunc"))
        return {std::floor(a.low), name == "floor" ? std::floor(a.high) : std::ceil(a.high)};
    if (name == "sqrt")
        return {std::sqrt(std::max(a.low, 0.F)), std::sqrt(std::max(a.high, 0.F))};
    if (is_one_of(name, "exp exp2"))
        return {0, a.high <= 0 ? 1 : INFINITY};
    if (name == "pow")
        return {0, a.magnitude() <= 1 ? 1 : INFINITY};
    return {};
}

class RangeEstimator {
public:
    RangeEstimator(const DataFlow& flow, std::span<const Geometry> geometry, const InputRanges& inputs)
        : flow_(flow), geometry_(geometry), inputs_(inputs) {}

    std::vector<Range> run() {
        for (ValueId id = 0; id < flow_.values.size(); ++id) {
            const Value& value = flow_[id];
            Range range;
            for (int i = 0; i < value.width() && is_numeric(value.type) && !is_matrix(value.type); ++i) {
                const std::optional<float> constant = value.components[i].constant;
                range[i] = constant ? Interval{*constant, *constant} : of_component(id, i);
                if (value.width() >= 3 && i < 3 && is_unit(id))
                    range[i] = lesser(greater(range[i], {-1, -1}), {1, 1});
            }
            std::fill(range.begin() + value.width(), range.end(), range[value.width() - 1]);
            known_.push_back(range);
        }
        return std::move(known_);
    }

private:
    bool is_unit(ValueId id) const { return geometry_[id].length <= Length::interpolated; }

    Interval operand(const Value& value, std::size_t index, int component) const {
        return index < value.operands.size() ? known_[value.operands[index]][component] : Interval();
    }

    Interval of_component(ValueId id, int i) const {
        const Value& value = flow_[id];
        if (value.is_copy())
            return operand(value, value.selectors[i].operand, value.selectors[i].component);
        switch (value.op) {
        case Op::undefined: return {0, 0};
        case Op::input: return of_input(value)[i];
        case Op::operation: return of_operation(value, i);
        case Op::call: return of_call(value, i);
        case Op::construct: return value.operands.size() == 1 ? operand(value, 0, i) : Interval();
        case Op::merge:
        case Op::varying: {
            if (is_loop_merge(flow_, id))
                return {};
            Interval all = operand(value, 0, i);
            for (const ValueId one : value.operands)
                all = hull(all, known_[one][i]);
            return all;
        }
        default: return {};
        }
    }

    Range of_input(const Value& input) const {
        if (const auto given = inputs_.by_name.find(input.name); given != inputs_.by_name.end())
            return given->second;
        if (input.stage != scene::Stage::vertex)
            return {};
        const Shader& shader = flow_.shader_of(input);
        const Variable& variable = shader.variables[input.variable];
        const auto attribute =
            variable.storage == Storage::input ? attribute_feeding(shader, variable) : std::nullopt;
        if (attribute == scene::Attribute::position)
            return inputs_.position;
        return !attribute ? Range()
                          : range_between((input.dependencies & dependency::normal) != 0 ? -1 : 0, 1);
    }

    /// One step minus a later one makes a stripe, which is never negative.
    bool is_pulse(const Value& difference) const {
        return std::ranges::all_of(difference.operands, [&](ValueId id) {
            return flow_.function_of(flow_[flow_[id].components[0].source]).ends_with("step");
        });
    }

    Interval of_operation(const Value& value, int i) const {
        const Interval a = operand(value, 0, i);
        const Interval b = operand(value, 1, i);
        if (const auto product = transformation_of(flow_, value))
            return known_[product->vector][0].is_bounded() &&
                           flow_[product->matrix].dependencies == dependency::matrix
                       ? Interval{-scene_extent, scene_extent}
                       : Interval();
        if (value.type.base == BaseType::boolean)
            return {0, 1};
        switch (value.symbol) {
        case tok::plus: return value.operands.size() == 1 ? a : a + b;
        case tok::minus: return value.operands.size() == 1 ? -a : is_pulse(value) ? Interval{0, 1} : a + -b;
        case tok::star: return a * b;
        case tok::slash:
            return value.type.base == BaseType::float_ ? a * reciprocal(b) : hull({0, 0}, a * reciprocal(b));
        case tok::percent: return hull({0, 0}, b);
        default: return {};
        }
    }

    Interval of_call(const Value& call, int i) const {
        const std::string_view name = flow_.function_of(call);
        if (call.operands.empty())
            return {};
        if (sampler_of(flow_[call.operands[0]].type))
            return call.type.base == BaseType::float_ ? Interval{0, 1} : Interval();
        if (!is_one_of(name, "dot length distance"))
            return of_function(name, operand(call, 0, i), operand(call, 1, i), operand(call, 2, i));
        if (name == "dot" && std::ranges::all_of(call.operands, [&](ValueId id) { return is_unit(id); }))
            return {-1, 1};
        Interval sum{0, 0};
        for (int part = 0; part < flow_[call.operands[0]].width(); ++part) {
            const Interval a = operand(call, 0, part);
            const Interval b = operand(call, 1, part);
            const Interval side = absolute(name == "distance" ? a + -b : a);
            sum = sum + (name == "dot" ? a * b : side * side);
        }
        return name == "dot" ? sum : of_function("sqrt", sum, {}, {});
    }

    const DataFlow& flow_;
    std::span<const Geometry> geometry_;
    const InputRanges& inputs_;
    std::vector<Range> known_;
};

} // namespace

bool is_loop_merge(const DataFlow& flow, ValueId id) {
    return flow[id].op == Op::merge && flow[id].operands.back() >= id;
}

std::vector<Range> estimate_ranges(const DataFlow& flow, std::span<const Geometry> geometry,
                                   const InputRanges& inputs) {
    return RangeEstimator(flow, geometry, inputs).run();
}

} // namespace glibview::glsl::flow
