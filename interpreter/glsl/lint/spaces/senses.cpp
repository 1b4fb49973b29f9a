#include "glsl/lint/spaces/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

// Directions that point the wrong way. Lighting takes every vector as leaving the surface, but reflect() and
// refract() take a ray that arrives.
namespace glibview::glsl::spaces {
namespace {

bool is_negation(const Value& value) {
    return value.symbol == tok::minus && value.operands.size() == 1;
}

Rewrite reversed(const SpaceContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (is_negation(value))
        return {id, operand_text(context, value.operands[0])};
    if (value.symbol == tok::minus)
        return {id,
                operand_text(context, value.operands[1]) + " - " + operand_text(context, value.operands[0]),
                Rewrite::Form::sum};
    if (context.calls(id, "cross"))
        return {id, fmt::format("cross({}, {})", text_of(context, value.operands[1]),
                                text_of(context, value.operands[0]))};
    return {id, "-" + operand_text(context, id), Rewrite::Form::product};
}

/// Guesses at where a direction was turned round. `need` says which way it is needed.
void guess_reversal(const SpaceContext& context, GuessList& guesses, ValueId vector,
                    const std::string& need) {
    const auto add = [&](ValueId id) {
        const std::string_view heading = heading_phrase(as_direction(context.geometry[id]));
        if (!heading.empty())
            guesses.add("reversed-vector"_code, reversed(context, id),
                        fmt::format("{} points {}, but {}", context.quoted(id), heading, need));
    };
    const std::vector<ValueId> values = context.lineage(vector);
    for (const ValueId id : values) {
        if (context.calls(id, "reflect")) {
            const ValueId incident = context.graph[id].operands[0];
            const std::string arrives = "reflect() takes a ray that arrives at the surface";
            guesses.add("reflect-sign"_code, reversed(context, incident),
                        fmt::format("{} points {}, but {}", context.quoted(incident),
                                    heading_phrase(as_direction(context.geometry[incident])), arrives));
            guess_reversal(context, guesses, incident, arrives);
        } else if (context.graph[id].symbol == tok::minus) {
            add(id);
        }
    }
    const auto is_only_normalised = [&](ValueId id) {
        return std::ranges::all_of(context.uses_of(id),
                                   [&](const auto& use) { return context.calls(use.first, "normalize"); });
    };
    // A position in eye space points away from the eye. It may lack its minus sign where it is handed on.
    for (auto id = values.rbegin(); id != values.rend(); ++id) {
        const Value& value = context.graph[*id];
        if (value.op == Op::write &&
            context.shader(*id).variables[value.variable].storage == Storage::output &&
            context.geometry[*id].role == Role::point && is_only_normalised(*id))
            add(value.operands[0]);
    }
    for (const ValueId id : values) {
        if (context.calls(id, "normalize"))
            add(context.graph[id].operands[0]);
    }
    add(vector);
}

Conflict& add_reversal(ConflictFinder& finder, ValueId use, std::size_t operand, const std::string& need) {
    return finder.add(Rule::reversed, use, operand, [=](const SpaceContext& context) {
        GuessList guesses(context, {context.where(use), "the direction is used here"});
        guess_reversal(context, guesses, context.graph[use].operands[operand], need);
        return guesses.take();
    });
}

enum class SignUse { ignored, plain, clamped };

/// What the code does with the sign of a dot product.
SignUse sign_use(const SpaceContext& context, ValueId dot) {
    SignUse found = SignUse::plain;
    for (const auto& [id, operand] : context.uses_of(dot)) {
        const Value& user = context.graph[id];
        const auto is_negative = [&](ValueId one) {
            return context.graph[one].components[0].constant.value_or(0) < 0;
        };
        if (context.calls(id, "abs min") || (user.symbol == tok::minus && user.operands.back() == operand) ||
            std::ranges::any_of(user.operands, is_negative))
            return SignUse::ignored;
        if (context.calls(id, "max clamp"))
            found = SignUse::clamped;
    }
    return found;
}

/// True if the same light also shades the side that faces it, so that this use is for the back on purpose.
bool also_lights_front(const SpaceContext& context, ValueId light) {
    const ValueId source = flow::direction_source(context.graph, light).first;
    for (ValueId id = source; id < context.graph.values.size(); ++id) {
        for (std::size_t i = 0; i < 2 && context.calls(id, "dot") && context.graph[id].operands.size() == 2;
             ++i) {
            const ValueId other = context.graph[id].operands[i];
            const Geometry& normal = context.geometry[context.graph[id].operands[1 - i]];
            if (as_direction(context.geometry[other]).sense > 0 && normal.role == Role::normal &&
                flow::direction_source(context.graph, other).first == source && context.shades(id))
                return true;
        }
    }
    return false;
}

/// A normal that the shader computes or negates may point into the surface. Drawing can tell, since the true
/// normal of a visible surface faces the eye.
void suspect_inward_normal(ConflictFinder& finder, ValueId dot, ValueId normal) {
    const SpaceContext& context = *finder.context;
    const std::vector<ValueId> values = context.lineage(normal);
    const auto source = std::ranges::find_if(
        values, [&](ValueId id) { return context.calls(id, "cross") || is_negation(context.graph[id]); });
    const auto is_choice = [&](ValueId id) {
        return context.graph[id].op == Op::merge && context.graph[id].control != none;
    };
    if (source == values.end() || context.geometry[normal].spaces != Space::eye ||
        context.graph[normal].width() != 3 || std::ranges::any_of(values, is_choice))
        return;
    const std::vector<Fix> test = fix_for(
        context, {normal, fmt::format("faceforward({0}, vec3(0., 0., -1.), {0})", text_of(context, normal))});
    if (test.empty())
        return;
    finder
        .add(Rule::inward_normal, dot, 0,
             [dot, made = *source](const SpaceContext& later) {
                 GuessList guesses(later, {later.where(dot), "the normal is used here"});
                 guesses.add("reversed-vector"_code, reversed(later, made),
                             "this normal points into the surface, so the side that you see is lit as if it "
                             "were the back");
                 return guesses.take();
             })
        .test = test[0].edits;
}

void check_dot(ConflictFinder& finder, ValueId id, std::size_t side) {
    const SpaceContext& context = *finder.context;
    const std::vector<ValueId>& operands = context.graph[id].operands;
    const Geometry vector = as_direction(context.geometry[operands[side]]);
    const Geometry other = as_direction(context.geometry[operands[1 - side]]);
    const SignUse use = sign_use(context, id);
    if (use == SignUse::ignored)
        return;
    const auto is_ray = [](const Geometry& one) {
        return one.heading == Heading::light || one.heading == Heading::eye;
    };
    if (other.role == Role::normal && vector.heading == Heading::light && vector.sense > 0 &&
        other.sense <= 0 && !vector.is_fixed)
        suspect_inward_normal(finder, id, operands[1 - side]);
    if (vector.sense >= 0 || other.sense < 0)
        return;
    if (other.role == Role::normal && (is_ray(vector) || vector.heading == Heading::halfway)) {
        if ((vector.heading != Heading::eye || use == SignUse::clamped) &&
            !also_lights_front(context, operands[side]))
            add_reversal(finder, id, side, "its dot product with the normal needs the opposite direction")
                .needs_brighter_picture = other.sense == 0;
    } else if (other.sense > 0 && ((vector.heading == Heading::reflected && is_ray(other)) ||
                                   (other.heading == Heading::reflected && is_ray(vector)))) {
        add_reversal(finder, id, side, "a highlight needs the opposite direction");
    }
}

} // namespace

void check_senses(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    const Value& value = context.graph[id];
    for (const std::size_t i : direction_operands(context, id)) {
        const Geometry vector = as_direction(context.geometry[value.operands[i]]);
        if (context.calls(id, "dot")) {
            check_dot(finder, id, i);
        } else if (context.reads_cube_map(id)) {
            if (vector.heading == Heading::reflected && vector.sense < 0)
                add_reversal(finder, id, i, "a cube map is read along the ray that leaves the surface");
        } else if (context.calls(id, "refract")) {
            if (i == 0 && vector.sense > 0 && vector.heading == Heading::eye)
                add_reversal(finder, id, i, "refract() takes a ray that arrives at the surface");
        } else if (value.symbol == tok::plus && vector.sense < 0 && context.geometry[id].sense == 0) {
            add_reversal(finder, id, i, "a halfway vector needs the opposite direction");
        }
    }
}

} // namespace glibview::glsl::spaces
