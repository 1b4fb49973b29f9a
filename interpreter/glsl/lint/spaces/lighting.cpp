#include "glsl/lint/spaces/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

// What lighting needs of its vectors: unit length, true normals, and a light that stays where it is.
namespace glibview::glsl::spaces {
namespace {

bool is_lighting_pair(const Geometry& a, const Geometry& b) {
    const bool is_of_surface =
        a.role == Role::normal && !a.is_fixed &&
        (!a.is_texel || a.length == Length::unit || !b.is_fixed || b.length == Length::unit);
    const bool is_ray =
        a.role == Role::direction && !a.is_fixed &&
        (a.heading == Heading::light || a.heading == Heading::halfway || a.heading == Heading::reflected);
    return (is_of_surface && b.role != Role::tangent) || (is_ray && b.role != Role::point);
}

std::string use_phrase(const SpaceContext& context, ValueId use) {
    const std::string_view function = context.graph.function_of(context.graph[use]);
    return function.empty() ? "a halfway vector" : fmt::format("{}()", function);
}

std::vector<Diagnostic> guess_normalize(const SpaceContext& context, ValueId use, ValueId vector) {
    GuessList guesses(
        context, {context.where(use), fmt::format("{} needs unit length here", use_phrase(context, use))});
    const auto is_not_unit = [&](ValueId id) { return context.geometry[id].length != Length::unit; };
    // A vector whose length is taken, for the light's distance, must stay as it is.
    const auto keeps_length = [&](ValueId id) {
        return std::ranges::any_of(context.uses_of(id), [&](const auto& one) {
            const Value& user = context.graph[one.first];
            return context.calls(one.first, "length") || context.geometry[id].role == Role::point ||
                   (context.calls(one.first, "dot") &&
                    flow::copied_from(context.graph, user.operands[0]) ==
                        flow::copied_from(context.graph, user.operands.back()));
        });
    };
    const auto add = [&](ValueId id) {
        guesses.add(
            "not-normalized"_code, {id, fmt::format("normalize({})", text_of(context, id))},
            fmt::format(
                fmt::runtime(context.geometry[id].length == Length::interpolated
                                 ? "{} is shorter than 1 between the vertices, but {} needs unit length"
                                 : "{} does not have unit length, which {} needs"),
                context.quoted(id), use_phrase(context, use)));
    };
    const auto goes_on = [&](ValueId id) { return context.carries(id) && is_not_unit(id); };
    for (const ValueId id : context.upstream(vector, goes_on)) {
        const Value& value = context.graph[id];
        if (value.op == Op::write && value.width() == 3 && is_not_unit(id) && !keeps_length(id) &&
            !context.shader(id).variables[value.variable].is_constant)
            add(value.operands[0]);
    }
    const Value& operand = context.graph[vector];
    add(operand.symbol == tok::minus && operand.operands.size() == 1 ? operand.operands[0] : vector);
    return guesses.take();
}

std::vector<Diagnostic> guess_decoding(const SpaceContext& context, ValueId use, ValueId normal) {
    GuessList guesses(context, {context.where(use), "it is used as a normal here"});
    const std::vector<ValueId> values = context.lineage(normal);
    for (auto id = values.rbegin(); id != values.rend(); ++id) {
        if (context.geometry[*id].is_texel && context.graph[*id].width() == 3)
            guesses.add("normal-map-range"_code,
                        {*id, fmt::format("2. * {} - 1.", operand_text(context, *id)), Rewrite::Form::sum},
                        "a normal map's colors go from 0 to 1, but a normal's parts go from -1 to 1");
    }
    return guesses.take();
}

void check_normal_matrix(ConflictFinder& finder, ValueId use, ValueId normal) {
    const SpaceContext& context = *finder.context;
    for (const ValueId id : context.lineage(normal)) {
        const auto product = flow::transformation_of(context.graph, context.graph[id]);
        const Geometry matrix = product ? acting_matrix(*product, context.geometry) : Geometry();
        if (matrix.from != Space::model || matrix.to > Space::eye || matrix.is_for_normals)
            continue;
        finder.add(Rule::skewed_normal, id, 0, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(use), "the normal is used here"});
            guesses.add(
                "skewed-normal"_code, retarget(later, id, matrix.from, matrix.to),
                "the shape is scaled more along one axis than another, so this matrix tilts its normals");
            return guesses.take();
        });
    }
}

void check_light_matrix(ConflictFinder& finder, ValueId use, ValueId light) {
    const SpaceContext& context = *finder.context;
    const auto goes_on = [&](ValueId id) {
        return context.carries(id) || context.graph[id].symbol == tok::minus;
    };
    for (const ValueId id : context.upstream(light, goes_on)) {
        const auto product = flow::transformation_of(context.graph, context.graph[id]);
        const Geometry matrix = product ? acting_matrix(*product, context.geometry) : Geometry();
        if (matrix.from != Space::model || matrix.to > Space::eye)
            continue;
        const Value& given = context.graph[product->vector];
        const auto is_zero = [](const flow::Component& component) { return component.constant == 0.F; };
        if (!given.is_uniform() || !context.geometry[product->vector].spaces.empty() ||
            std::ranges::all_of(std::span(given.components).first(3), is_zero))
            continue;
        finder.add(Rule::light_with_model, id, 0, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(use), "it lights the surface here"});
            // The course's own examples do this, in scenes with one shape that stands still.
            guesses.add(
                "light-follows-model"_code, retarget(later, id, Space::world, matrix.to),
                "this matrix includes the shape's own Translate, Rotate and Scale, so each shape carries the "
                "light with it",
                later.facts.has_several_places ? Severity::warning : Severity::note);
            return guesses.take();
        });
    }
}

void check_cube_direction(ConflictFinder& finder, ValueId id) {
    const ValueId direction = finder.context->graph[id].operands[1];
    if (finder.context->geometry[direction].spaces != Space::eye || !finder.context->facts.turns_camera)
        return;
    finder.add(Rule::cube_in_eye_space, id, 0, [=](const SpaceContext& context) {
        GuessList guesses(context, {context.where(id), "the cube map is read here"});
        guesses.add("cube-map-space"_code,
                    {direction,
                     fmt::format("transpose({}) * {}", matrix_text(context, id, Space::world, Space::eye, 3),
                                 operand_text(context, direction)),
                     Rewrite::Form::product},
                    fmt::format("{} is in eye space, so the cube map turns with the camera",
                                context.quoted(direction)),
                    Severity::note);
        return guesses.take();
    });
}

} // namespace

std::vector<std::size_t> direction_operands(const SpaceContext& context, ValueId id) {
    const Value& value = context.graph[id];
    if (context.reads_cube_map(id))
        return {1};
    if (value.operands.size() < 2 || context.graph[value.operands[0]].width() < 3)
        return {};
    const Geometry& a = context.geometry[value.operands[0]];
    const Geometry& b = context.geometry[value.operands[1]];
    const bool is_halfway = value.op == Op::operation && value.symbol != tok::star &&
                            value.symbol != tok::slash && context.geometry[id].heading == Heading::halfway;
    const bool is_mirror =
        context.calls(id, "reflect refract") && (b.role == Role::normal || !a.spaces.empty());
    const bool is_lighting = context.calls(id, "dot") && (is_lighting_pair(a, b) || is_lighting_pair(b, a)) &&
                             flow::copied_from(context.graph, value.operands[0]) !=
                                 flow::copied_from(context.graph, value.operands[1]) &&
                             context.shades(id);
    return is_halfway || is_mirror || is_lighting ? std::vector<std::size_t>{0, 1}
                                                  : std::vector<std::size_t>();
}

void check_lighting(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    if (context.reads_cube_map(id))
        return check_cube_direction(finder, id);
    for (const std::size_t i : direction_operands(context, id)) {
        const ValueId vector = context.graph[id].operands[i];
        const Geometry& geometry = context.geometry[vector];
        // reflect() keeps the length of its first argument, so that is checked where the result is used.
        const bool needs_unit = i == 1 || !context.calls(id, "reflect");
        if (geometry.is_texel)
            finder.add(Rule::normal_map, id, i,
                       [=](const SpaceContext& later) { return guess_decoding(later, id, vector); });
        else if (needs_unit && geometry.length != Length::unit)
            finder.add(Rule::not_unit, id, i,
                       [=](const SpaceContext& later) { return guess_normalize(later, id, vector); });
        if (geometry.role == Role::normal && context.facts.scales_unevenly)
            check_normal_matrix(finder, id, vector);
        if (geometry.heading == Heading::light && context.facts.moves_shapes)
            check_light_matrix(finder, id, vector);
    }
}

} // namespace glibview::glsl::spaces
