#include "glsl/lint/slips/slip_context.hpp"

#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"

#include <numbers>

// Slips with angles. A number has no unit, but it shows one: radians come with pi or from atan(), and degrees
// are round numbers such as 45 and 360. So each use of an angle is followed back to where its unit shows.
namespace glibview::glsl::slips {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

bool is_near_any(float number, std::initializer_list<float> landmarks, float tolerance = 0) {
    return std::ranges::any_of(
        landmarks, [&](float one) { return std::abs(std::abs(number) - one) <= tolerance * one; });
}

bool is_turn_in_degrees(float number) {
    return is_near_any(number, {90, 180, 270, 359, 360, 720});
}

bool is_turn_in_radians(float number) {
    return is_near_any(number, {half_turn / 4, half_turn / 2, half_turn, 2 * half_turn}, 0.004F);
}

bool is_named_as_angle(std::string_view name) {
    return std::ranges::any_of(words_of_name(name, "u"), [](const std::string& word) {
        return is_one_of(
            word, "angle ang deg degs degree degrees theta phi rot rotate rotation yaw pitch roll tilt "
                  "fov cutoff cut cone azimuth elevation latitude longitude");
    });
}

/// The largest size that a uniform is given, at an end of its slider or in a keyframe.
float largest_value(const scene::Parameter& parameter) {
    double largest = 0;
    for (const double component : parameter.value)
        largest = std::max(largest, std::abs(component));
    if (parameter.form == scene::ValueForm::slider)
        largest = std::max(std::abs(parameter.min), std::abs(parameter.max));
    for (const scene::Keyframe& key : parameter.keys)
        largest = std::max(largest, std::abs(key.value.at(0)));
    return static_cast<float>(largest);
}

/// The values from an angle's use back to what shows that it is in degrees. It is empty if nothing does.
using DegreePath = std::vector<ValueId>;

class DegreeSearch {
public:
    explicit DegreeSearch(const SlipContext& context) : context_(context) {}

    /// How a value takes part in the angle. The less of it that the value is, the plainer its unit must be.
    enum class Part { whole, term, factor };

    DegreePath find(ValueId id, Part part = Part::whole, bool is_named = false) {
        const Value& value = context_.graph[id];
        if (--steps_left_ < 0 || flow::is_loop_merge(context_.graph, id))
            return {};
        if (value.variable != none)
            is_named = is_named || is_named_as_angle(context_.shader(id).variables[value.variable].name);
        DegreePath path;
        if (shows_degrees(id, part, is_named))
            return {id};
        if (value.op == Op::shuffle && value.width() == 1)
            path = find(value.components[0].source, part, is_named);
        else if (context_.passes_on(id) || (context_.is_arithmetic(id) && value.operands.size() == 1))
            path = find_in(value.operands, part, is_named);
        else if (value.symbol == tok::plus || value.symbol == tok::minus)
            path = find_in(value.operands, std::max(part, Part::term), is_named);
        else if (context_.is_arithmetic(id))
            path = find_in_product(id, part, is_named);
        else if (context_.calls(id, "mod abs mix clamp"))
            path =
                find_in(std::span(value.operands).first(context_.calls(id, "mix") ? 2 : 1), part, is_named);
        if (!path.empty())
            path.insert(path.begin(), id);
        return path;
    }

private:
    bool shows_degrees(ValueId id, Part part, bool is_named) const {
        const Value& value = context_.graph[id];
        if (const scene::Parameter* parameter = context_.parameter_of(id)) {
            const float largest = largest_value(*parameter);
            if (part == Part::factor)
                return is_named && is_turn_in_degrees(largest);
            const bool is_round = largest >= 30 && std::fmod(largest, 15.F) == 0;
            return is_turn_in_degrees(largest) ||
                   (parameter->form == scene::ValueForm::slider
                        ? is_named && (is_round || largest > 50)
                        : (is_named && largest > 12) || (is_round && part == Part::whole));
        }
        if (value.op != Op::literal)
            return context_.calls(id, "degrees");
        const float number = value.components[0].constant.value_or(0);
        if (part == Part::factor)
            return number == 360 || (is_named && is_turn_in_degrees(number));
        const bool is_round = number >= 10 && number <= 360 && (std::fmod(number, 5.F) == 0 || is_named);
        return part == Part::whole ? is_round : is_turn_in_degrees(number) || is_near_any(number, {120, 240});
    }

    DegreePath find_in(std::span<const ValueId> values, Part part, bool is_named) {
        for (const ValueId id : values) {
            if (DegreePath path = find(id, part, is_named); !path.empty())
                return path;
        }
        return {};
    }

    /// Any factor but a half, a two or a count may be what converts the unit.
    DegreePath find_in_product(ValueId id, Part part, bool is_named) {
        const Value& product = context_.graph[id];
        for (std::size_t side = 0; side < (product.symbol == tok::slash ? 1U : 2U); ++side) {
            const ValueId other = product.operands[1 - side];
            const std::optional<float> number = context_.constant(other);
            const bool is_count =
                product.symbol == tok::slash && number && *number == std::floor(*number) && *number < 40;
            const bool keeps_unit = number && (is_count || is_near_any(*number, {0.5, 1, 2}));
            if (!keeps_unit && (number || may_convert(other)))
                continue;
            if (DegreePath path = find(product.operands[side], keeps_unit ? part : Part::factor, is_named);
                !path.empty())
                return path;
        }
        return {};
    }

    bool may_convert(ValueId factor) const {
        const auto is_scaled = [&](ValueId id) {
            return context_.graph[id].is_copy() || context_.is_arithmetic(id);
        };
        return std::ranges::any_of(context_.upstream(factor, is_scaled), [&](ValueId id) {
            const std::optional<float> number = context_.ranges[id][0].number();
            return context_.calls(id, "radians acos asin atan") ||
                   (number && (is_turn_in_radians(*number) ||
                               is_near_any(*number, {half_turn / 180, 180, 360}, 0.03F)));
        });
    }

    const SlipContext& context_;
    int steps_left_ = 100;
};

/// What shows that a value is in radians, or none.
ValueId radians_source(const SlipContext& context, ValueId angle) {
    const auto keeps_unit = [&](ValueId id) {
        const Value& value = context.graph[id];
        const auto is_large = [&](ValueId operand) {
            const Interval size = context.ranges[operand][0];
            return !size.is_bounded() || size.magnitude() > 7;
        };
        return context.passes_on(id) ||
               (context.is_arithmetic(id) && std::ranges::none_of(value.operands, is_large));
    };
    // Seven radians is more than a whole turn, and seven degrees is hardly any.
    if (context.ranges[angle][0].magnitude() > 7)
        return none;
    for (const ValueId id : context.upstream(angle, keeps_unit)) {
        const scene::Parameter* parameter = context.parameter_of(id);
        if (context.calls(id, "radians atan acos asin") ||
            is_turn_in_radians(context.constant(id).value_or(0)) ||
            (parameter && is_turn_in_radians(largest_value(*parameter))))
            return id;
    }
    return none;
}

/// One place that needs radians, and the path by which degrees get there.
struct DegreeUse {
    ValueId user;
    DegreePath path;
    bool needs_cosine = false; ///< True if the angle is compared with a cosine.
};

void add_degree_uses(const SlipContext& context, ValueId id,
                     std::map<ValueId, std::vector<DegreeUse>>& uses) {
    const Value& value = context.graph[id];
    const bool is_trigonometry = context.calls(id, "sin cos tan");
    if (!is_trigonometry && !tok::orderings.contains(value.symbol))
        return;
    for (std::size_t side = 0; side < value.operands.size(); ++side) {
        const ValueId other = context.origin(value.operands[value.operands.size() - 1 - side]);
        const bool is_cosine =
            !is_trigonometry && context.calls(other, "dot") && context.ranges[other][0].is_within(-1, 1);
        if (!is_trigonometry && !is_cosine && !context.calls(other, "acos asin atan"))
            continue;
        if (DegreePath path =
                DegreeSearch(context).find(value.operands[side], DegreeSearch::Part::whole, !is_trigonometry);
            !path.empty())
            uses[path.back()].push_back({id, path, is_cosine});
    }
}

/// The values on a path whose text can be converted, from the use backwards. A sum with something of another
/// unit can't be.
std::vector<ValueId> convertible_values(const SlipContext& context, const DegreePath& path) {
    std::vector<ValueId> values;
    for (const ValueId id : path) {
        const Value& value = context.graph[id];
        const auto is_degrees = [&](ValueId term) { return !DegreeSearch(context).find(term).empty(); };
        if ((value.symbol == tok::plus || value.symbol == tok::minus) &&
            !std::ranges::all_of(value.operands, is_degrees))
            values.clear();
        else if (value.expression != none && value.op != Op::write && value.op != Op::insert &&
                 context.expression(id).kind != Kind::assignment)
            values.push_back(id);
    }
    return values;
}

/// One conversion serves all the uses if there is a value that they share. Otherwise each gets its own.
void propose_conversion(SlipContext& context, ValueId source, std::span<const DegreeUse> uses) {
    std::vector<std::vector<ValueId>> choices;
    for (const DegreeUse& use : uses)
        choices.push_back(convertible_values(context, use.path));
    const auto is_shared = [&](ValueId id) {
        return context.graph[id].op != Op::literal && std::ranges::all_of(choices, [&](const auto& values) {
                   return std::ranges::count(values, id) > 0;
               });
    };
    Advice all;
    std::set<std::pair<scene::Stage, Index>> edited;
    for (std::size_t i = 0; i < uses.size(); ++i) {
        if (choices[i].empty())
            continue;
        const auto shared = std::ranges::find_if(choices[i], is_shared);
        const ValueId id = shared != choices[i].end() ? *shared : choices[i].front();
        if (!edited.emplace(context.graph[id].stage, context.graph[id].expression).second)
            continue;
        const TokenRange tokens = context.expression(id).tokens;
        const Advice one = context.calls(id, "degrees")
                               ? rewrite(context.shader(id), tokens, "({0})", {context.operand_tokens(id, 0)})
                               : rewrite(context.shader(id), tokens,
                                         uses[i].needs_cosine ? "cos(radians({0}))" : "radians({0})");
        all.text = all.text.empty() ? one.text : all.text;
        std::ranges::copy(one.edits, std::back_inserter(all.edits));
    }
    if (all.edits.size() > 1)
        all.text += fmt::format(", in all {} places", all.edits.size());
    const ValueId user = uses[0].user;
    const std::string_view function = context.graph.function_of(context.graph[user]);
    const std::string need = !function.empty()      ? fmt::format("{}() takes radians", function)
                             : uses[0].needs_cosine ? "it is compared with a cosine"
                                                    : "it is compared with an angle in radians";
    const scene::Parameter* parameter = context.parameter_of(source);
    context.propose("angle-unit"_code,
                    fmt::format("{} looks like an angle in degrees, but {}", context.quoted(source), need),
                    all,
                    {{context.where(user), "the angle is used here"},
                     {parameter ? parameter->where : context.where(source), "the degrees come from here"}});
}

} // namespace

void check_angle_units(SlipContext& context) {
    std::map<ValueId, std::vector<DegreeUse>> uses;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        const Value& value = context.graph[id];
        if (value.live_components == 0 || value.operands.empty())
            continue;
        add_degree_uses(context, id, uses);
        const ValueId source =
            context.calls(id, "radians") ? radians_source(context, value.operands[0]) : none;
        if (source != none)
            context.propose("angle-unit"_code,
                            fmt::format("{} is in radians already, so radians() makes it 57 times too small",
                                        context.quoted(value.operands[0])),
                            rewrite(context.shader(id), context.expression(id).tokens,
                                    operand_pattern(context.shader(id).operand(context.expression(id), 0)),
                                    {context.operand_tokens(id, 0)}),
                            {{context.where(source), "the radians come from here"}});
    }
    for (const auto& [source, of_source] : uses)
        propose_conversion(context, source, of_source);
}

void check_atan(SlipContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (value.operands.size() != 1 || !context.calls(id, "atan"))
        return;
    const ValueId ratio = context.origin(value.operands[0]);
    if (context.graph[ratio].symbol != tok::slash || context.expression(ratio).kind != Kind::binary ||
        context.graph[ratio].stage != value.stage)
        return;
    const ValueId y = context.graph[ratio].operands[0];
    const ValueId x = context.graph[ratio].operands[1];
    if (context.graph[y].is_uniform() || context.graph[x].is_uniform() || context.ranges[x][0].low >= 0 ||
        !context.may_search())
        return;
    // Code that tests the sign of x finds the other half of the circle by itself.
    for (const Value& test : context.graph.values) {
        if (tok::orderings.contains(test.symbol) && context.is_same(test.operands[0], x) &&
            context.constant(test.operands[1]) == 0.F)
            return;
    }
    context.propose("atan-quadrant"_code,
                    "atan() of a ratio gives only half of the circle, because the division loses the signs",
                    rewrite(context.shader(id), context.expression(id).tokens, "atan({0}, {1})",
                            {context.operand_tokens(ratio, 0), context.operand_tokens(ratio, 1)}),
                    {{context.where(ratio), "the division is here"}});
}

} // namespace glibview::glsl::slips
