#include "base/text.hpp"
#include "glsl/lint/spaces/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

// Mistakes with the fourth coordinate. It is 1 for a point, so that a matrix moves it, and 0 for a direction,
// so that a matrix only turns it. After a projection, the other three must be divided by it.
namespace glibview::glsl::spaces {
namespace {

/// The number in the text that a vector's w is, or is a multiple of. It is none if there is no such number.
ValueId literal_w(const SpaceContext& context, ValueId vector) {
    while (context.graph[vector].width() == 4) {
        const ValueId source = context.graph[vector].components[3].source;
        const Value& value = context.graph[source];
        if (value.op == Op::literal)
            return source;
        if (value.symbol != tok::star || flow::transformation_of(context.graph, value))
            break;
        vector = value.operands[context.graph[value.operands[0]].width() == 4 ? 0 : 1];
    }
    return none;
}

void guess_w(const SpaceContext& context, GuessList& guesses, ValueId vector, const std::string& w,
             const std::string& problem) {
    if (const ValueId literal = literal_w(context, vector); literal != none)
        guesses.add("wrong-w"_code, {literal, w}, problem);
    guesses.add("wrong-w"_code, {vector, fmt::format("vec4({}, {})", xyz_text(context, vector), w)}, problem);
}

/// The matrix product among `values` that has no part for moving a vector, or none.
ValueId find_unmoved(const SpaceContext& context, std::span<const ValueId> values) {
    const auto found = std::ranges::find_if(values, [&](ValueId id) {
        const auto product = flow::transformation_of(context.graph, context.graph[id]);
        if (!product)
            return false;
        const Geometry matrix = acting_matrix(*product, context.geometry);
        const Geometry& vector = context.geometry[product->vector];
        return matrix.from < matrix.to && matrix.to <= Space::clip &&
               (vector.is_fixed || vector.role == Role::point) &&
               (context.graph[id].width() == 3 || vector.w == 0.F);
    });
    return found == values.end() ? none : *found;
}

void add_unmoved_point(ConflictFinder& finder, ValueId use, ValueId product) {
    finder.add(Rule::wrong_w, product, 0, [=](const SpaceContext& context) {
        const flow::Transformation parts = *flow::transformation_of(context.graph, context.graph[product]);
        const Geometry matrix = acting_matrix(parts, context.geometry);
        GuessList guesses(context, {context.where(use), "it is used as a point here"});
        if (context.graph[product].width() == 4)
            guess_w(context, guesses, parts.vector, "1.",
                    "a point needs w = 1: with w = 0, the matrix turns it but does not move it");
        else
            guesses.add("wrong-w"_code,
                        {product, fmt::format("({} * vec4({}, 1.)).xyz",
                                              matrix_text(context, product, matrix.from, matrix.to, 4),
                                              text_of(context, parts.vector))},
                        "this is a point, but a 3 x 3 matrix turns it and does not move it");
        return guesses.take();
    });
}

/// Checks the matrices and the differences that a direction has come through.
void check_direction(ConflictFinder& finder, ValueId use, ValueId direction) {
    const SpaceContext& context = *finder.context;
    for (const ValueId id : context.lineage(direction)) {
        const Value& value = context.graph[id];
        if (value.symbol == tok::minus &&
            context.geometry[value.operands.back()].is_fixed !=
                (value.operands.size() == 1 || context.geometry[value.operands[0]].is_fixed)) {
            // If neither point is moved, their difference is right.
            const ValueId last = find_unmoved(context, context.lineage(value.operands.back()));
            const ValueId first =
                value.operands.size() == 1 ? none : find_unmoved(context, context.lineage(value.operands[0]));
            if ((first == none) != (last == none) && context.geometry[id].role != Role::normal)
                add_unmoved_point(finder, id, std::min(first, last));
        }
        const auto product = flow::transformation_of(context.graph, value);
        if (!product || context.geometry[product->vector].w.value_or(0) == 0 ||
            context.geometry[product->matrix].is_for_normals)
            continue;
        const Geometry& vector = context.geometry[product->vector];
        // A light's position is sometimes used as its direction, which is nearly right for a distant light.
        const auto is_position = [&](ValueId source) {
            return lower_case(context.where(source).text()).find("pos") != std::string::npos;
        };
        if (vector.is_fixed ? std::ranges::any_of(context.lineage(product->vector), is_position)
                            : vector.role <= Role::point || vector.heading == Heading::origin)
            continue;
        finder.add(Rule::wrong_w, id, 0, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(use), "it is used as a direction here"});
            guess_w(
                later, guesses, product->vector, "0.",
                fmt::format("a {} needs w = 0: with w = {}, the matrix also moves it, as if it were a point",
                            later.geometry[product->vector].role == Role::normal ? "normal" : "direction",
                            later.geometry[product->vector].w.value_or(1)));
            return guesses.take();
        });
    }
}

std::vector<Diagnostic> guess_for_disturbed_w(const SpaceContext& context, ValueId product, ValueId point) {
    const ValueId source = context.graph[point].components[3].source;
    const Value& value = context.graph[source];
    const std::optional<float> w = context.geometry[point].w;
    GuessList guesses(context, {context.where(product), "the point is transformed here"});
    const std::string outcome = fmt::format("the point ends with {}, and the GPU divides x, y and z by w",
                                            w ? fmt::format("w = {}", *w) : "a w that is not 1");
    if (value.op == Op::literal) {
        guesses.add("wrong-w"_code, {source, "1."}, outcome);
        return guesses.take();
    }
    for (std::size_t i = value.operands.size(); i-- > 0 && value.symbol != tok::star;) {
        if (const ValueId literal = literal_w(context, value.operands[i]); literal != none)
            guesses.add("wrong-w"_code, {literal, "0."}, "an offset needs w = 0: with this w, " + outcome);
    }
    guesses.add("wrong-w"_code, {source, fmt::format("vec4({}.xyz, 1.)", operand_text(context, source))},
                "this changes w too, so " + outcome);
    return guesses.take();
}

/// True if a point's w of 1 has been scaled, or has had something added to it.
bool has_disturbed_w(const SpaceContext& context, ValueId point) {
    if (const auto w = context.geometry[point].w)
        return *w != 0 && std::abs(*w - 1) > 1e-3F;
    const Value& source = context.graph[context.graph[point].components[3].source];
    if (source.op != Op::operation || source.operands.size() != 2 ||
        flow::transformation_of(context.graph, source))
        return false;
    for (std::size_t i = 0; i < 2; ++i) {
        const ValueId other = source.operands[1 - i];
        const ValueId literal = literal_w(context, other);
        if (context.geometry[source.operands[i]].w == 1.F &&
            context.geometry[source.operands[i]].is_surface_point() &&
            (context.graph[other].width() == 1 || (literal != none && source.symbol != tok::star &&
                                                   context.graph[literal].components[0].constant != 0.F)))
            return true;
    }
    return false;
}

/// The clip coordinates that a value is made from by scaling and shifting alone.
std::vector<ValueId> undivided_sources(const SpaceContext& context, ValueId id) {
    const auto is_clip = [&](ValueId one) {
        return context.geometry[one].spaces == Space::clip && context.graph[one].width() == 4;
    };
    const auto is_linear = [&](ValueId one) {
        const Value& value = context.graph[one];
        const auto is_uniform = [&](ValueId operand) { return context.graph[operand].is_uniform(); };
        if (value.op != Op::operation)
            return value.op > Op::input && value.op <= Op::shuffle && !is_clip(one);
        return !is_clip(one) && !flow::transformation_of(context.graph, value) &&
               (value.symbol == tok::plus || value.symbol == tok::minus ||
                std::ranges::any_of(value.operands, is_uniform));
    };
    std::vector<ValueId> sources;
    const std::vector<ValueId> values = context.upstream(id, is_linear);
    for (const ValueId one : values) {
        if (!is_clip(one) || context.geometry[one].is_divided)
            continue;
        const auto user = std::ranges::find_first_of(context.users[one], values);
        const bool is_swizzled = user != context.users[one].end() && context.graph[*user].op == Op::shuffle &&
                                 context.graph[*user].operands.size() == 1;
        if (!is_swizzled || context.graph[*user].selectors[0].component != 3)
            sources.push_back(is_swizzled ? *user : one);
    }
    return sources;
}

} // namespace

void check_w(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    const Value& value = context.graph[id];
    for (const std::size_t operand : direction_operands(context, id))
        check_direction(finder, id, value.operands[operand]);
    const auto product = flow::transformation_of(context.graph, value);
    if (!product || value.width() != 4 || context.geometry[product->matrix].to > Space::clip)
        return;
    const Geometry& point = context.geometry[product->vector];
    if (point.is_fixed || point.role > Role::point || point.spaces.contains(Space::clip))
        return;
    // A sky is drawn with w = 0 on purpose, and its depth is then set by a swizzle.
    const auto is_stored = [&](ValueId user) {
        return context.graph[user].op == Op::write &&
               context.shader(user).variables[context.graph[user].variable].name == "gl_Position";
    };
    if (has_disturbed_w(context, product->vector))
        finder.add(Rule::wrong_w, id, 1, [=](const SpaceContext& later) {
            return guess_for_disturbed_w(later, id, product->vector);
        });
    if (point.w != 0.F || context.geometry[id].spaces != Space::clip ||
        std::ranges::none_of(context.users[id], is_stored))
        return;
    if (const ValueId unmoved = find_unmoved(context, context.lineage(id)); unmoved != none)
        add_unmoved_point(finder, id, unmoved);
}

void check_division(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    const Value& value = context.graph[id];
    if (value.operands.size() < 2)
        return;
    const std::string_view function = context.graph.function_of(value);
    const auto is_from_texture = [&](std::size_t i) {
        return (context.graph[value.operands[i]].dependencies & flow::dependency::texture) != 0;
    };
    const bool is_lookup = function.starts_with("texture") && function.find("Proj") == std::string_view::npos;
    const bool is_depth_test = (tok::orderings.contains(value.symbol) || function == "step") &&
                               is_from_texture(0) != is_from_texture(1);
    if (!is_lookup && !is_depth_test)
        return;
    for (const ValueId source :
         undivided_sources(context, value.operands[is_lookup || is_from_texture(0) ? 1 : 0])) {
        const Value& part = context.graph[source];
        const ValueId whole = part.width() == 4 ? source : part.operands[0];
        finder.add(Rule::no_divide, source, part.selectors[0].component, [=](const SpaceContext& later) {
            GuessList guesses(later,
                              {later.where(id), is_lookup ? "it is used to read a texture here"
                                                          : "it is compared with a texture's depth here"});
            guesses.add("no-divide"_code,
                        {source,
                         fmt::format("{} / {}.w", operand_text(later, source), operand_text(later, whole)),
                         Rewrite::Form::product},
                        fmt::format("{} is in clip space, and is used without the division by w",
                                    later.quoted(source)));
            return guesses.take();
        });
    }
}

} // namespace glibview::glsl::spaces
