#include "glsl/lint/spaces/guesses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

// Vectors of different spaces that meet, and matrices that are given a vector of the wrong space.
namespace glibview::glsl::spaces {
namespace {

bool is_product(const SpaceContext& context, ValueId id) {
    const Value& value = context.graph[id];
    return value.op == Op::operation && value.symbol == tok::star &&
           (flow::transformation_of(context.graph, value) ||
            (is_matrix(context.graph[value.operands[0]].type) &&
             is_matrix(context.graph[value.operands[1]].type)));
}

/// The whole of a chain such as `P * V * M * v` that a product is part of. With `matrices_only`, it stops
/// before the vector.
ValueId whole_product(const SpaceContext& context, ValueId id, bool matrices_only = false) {
    while (context.users[id].size() == 1 && is_product(context, context.users[id][0]) &&
           context.expression(context.users[id][0]).caller == context.expression(id).caller &&
           (!matrices_only || is_matrix(context.graph[context.users[id][0]].type)))
        id = context.users[id][0];
    return id;
}

std::vector<ValueId> factors_of(const SpaceContext& context, ValueId product) {
    std::vector<ValueId> factors;
    for (std::vector<ValueId> pending{product}; !pending.empty();) {
        const ValueId id = pending.back();
        pending.pop_back();
        if (is_product(context, id) && context.expression(id).caller == context.expression(product).caller)
            pending.insert(pending.end(), {context.graph[id].operands[1], context.graph[id].operands[0]});
        else
            factors.push_back(id);
    }
    return factors;
}

/// True if each factor gets the space that it takes. A matrix of the shader's own must act before a
/// projection.
bool is_in_order(const SpaceContext& context, std::span<const ValueId> factors) {
    Space space = Space::unknown;
    for (auto factor = factors.rbegin(); factor != factors.rend(); ++factor) {
        const Geometry& geometry = context.geometry[*factor];
        if (!is_matrix(context.graph[*factor].type)) {
            space = geometry.spaces.single();
            if (factor != factors.rbegin())
                return false;
        } else if (space == Space::clip ||
                   (space != Space::unknown && geometry.from != Space::unknown && geometry.from != space)) {
            return false;
        } else if (geometry.to != Space::unknown) {
            space = geometry.to;
        }
    }
    return true;
}

void guess_order(const SpaceContext& context, GuessList& guesses, ValueId product) {
    constexpr std::size_t most_factors = 6;
    const ValueId whole = whole_product(context, product);
    const std::vector<ValueId> factors = factors_of(context, whole);
    std::vector<std::size_t> order(factors.size());
    std::iota(order.begin(), order.end(), 0);
    while (factors.size() <= most_factors && std::ranges::next_permutation(order).found) {
        std::vector<ValueId> reordered;
        std::ranges::transform(order, std::back_inserter(reordered),
                               [&](std::size_t i) { return factors[i]; });
        if (!is_in_order(context, reordered))
            continue;
        std::vector<std::string> texts;
        texts.reserve(reordered.size());
        for (const ValueId factor : reordered)
            texts.push_back(operand_text(context, factor));
        const bool is_vector_first = !is_matrix(context.graph[factors[0]].type);
        guesses.add(
            "matrix-order"_code, {whole, fmt::to_string(fmt::join(texts, " * ")), Rewrite::Form::product},
            is_vector_first
                ? std::string(vector_on_the_left)
                : "these matrices are in the wrong order: the one that acts first must be on the right");
        return;
    }
}

std::vector<Diagnostic> guess_for_vector(const SpaceContext& context, ValueId id) {
    const flow::Transformation product = *flow::transformation_of(context.graph, context.graph[id]);
    const Geometry matrix = acting_matrix(product, context.geometry);
    const Space given = context.geometry[product.vector].spaces.single();
    const std::string takes =
        fmt::format("{} takes {} space", context.quoted(product.matrix), to_string(matrix.from));
    GuessList guesses(context, {context.where(id), takes});
    guess_order(context, guesses, id);
    if (given == matrix.to && (given == Space::tangent || matrix.from == Space::tangent))
        guesses.add("matrix-order"_code,
                    {id,
                     fmt::format("transpose({}) * {}", text_of(context, product.matrix),
                                 operand_text(context, product.vector)),
                     Rewrite::Form::product},
                    fmt::format("{}, but the vector is in {} space, so it needs the transpose", takes,
                                to_string(given)));
    const auto guess_matrix = [&] {
        if (!matrix.is_named_camera)
            guesses.add("mixed-spaces"_code, retarget(context, id, given, matrix.to),
                        fmt::format("{}, but {} is in {} space", takes, context.quoted(product.vector),
                                    to_string(given)));
    };
    // Nothing comes after clip space, so a vector that is there has gone too far already.
    if (given != Space::clip)
        guess_matrix();
    guess_conversions(context, guesses, product.vector, given, matrix.from, takes);
    if (given == Space::clip)
        guess_matrix();
    return guesses.take();
}

std::vector<Diagnostic> guess_for_matrices(const SpaceContext& context, ValueId id) {
    GuessList guesses(context, {context.where(id), "the matrices are multiplied here"});
    guess_order(context, guesses, id);
    const std::vector<ValueId>& pair = context.graph[id].operands;
    const ValueId whole = whole_product(context, id, true);
    if (const Geometry& all = context.geometry[whole]; !all.is_named_camera)
        guesses.add("mixed-spaces"_code,
                    {whole, matrix_text(context, whole, all.from, all.to, context.graph[whole].type.columns),
                     Rewrite::Form::product},
                    fmt::format("{} takes {} space, but {} gives {} space", context.quoted(pair[0]),
                                to_string(context.geometry[pair[0]].from), context.quoted(pair[1]),
                                to_string(context.geometry[pair[1]].to)));
    return guesses.take();
}

/// The space in which lighting is most often done has the highest rank.
int rank_for_lighting(Space space) {
    constexpr std::array ranks{1, 3, 4, 0, 2, 0};
    return ranks[static_cast<std::size_t>(space)];
}

std::vector<Diagnostic> guess_for_pair(const SpaceContext& context, ValueId id, ValueId a, ValueId b) {
    std::vector<std::tuple<int, ValueId, Space, Space, ValueId>> options;
    for (const auto& [vector, other] : {std::pair(a, b), std::pair(b, a)}) {
        for (const Space wrong : context.geometry[vector].spaces.list()) {
            for (const Space wanted : context.geometry[other].spaces.list()) {
                if (wanted != Space::clip && !context.geometry[other].spaces.contains(wrong))
                    options.emplace_back(-rank_for_lighting(wanted), vector, wrong, wanted, other);
            }
        }
    }
    std::ranges::sort(options);
    std::vector<Diagnostic> all;
    for (const auto& [rank, vector, wrong, wanted, other] : options) {
        const std::string use =
            fmt::format("{} uses it with {}, which is in {} space", file_and_line(context.where(id)),
                        context.quoted(other), to_string(wanted));
        GuessList guesses(context, {context.where(id), fmt::format("{} space meets {} space here",
                                                                   to_string(wrong), to_string(wanted))});
        const auto is_in_space = [&, space = wanted](ValueId one) {
            return context.geometry[one].spaces == space &&
                   !flow::transformation_of(context.graph, context.graph[one]);
        };
        for (const ValueId source : context.upstream(other, is_in_space)) {
            if (context.geometry[source].spaces == wanted && !is_in_space(source))
                guesses.relate({context.where(source),
                                fmt::format("the other vector enters {} space here", to_string(wanted))});
        }
        guess_conversions(context, guesses, vector, wrong, wanted, use);
        std::ranges::move(guesses.take(), std::back_inserter(all));
    }
    return all;
}

/// `-p` points at the eye only in eye space.
void check_eye_at_origin(ConflictFinder& finder, ValueId id, ValueId view) {
    const Space space = finder.context->geometry[view].spaces.single();
    if (space != Space::model && space != Space::world)
        return;
    finder.add(Rule::mixed_spaces, id, 2, [=](const SpaceContext& context) {
        GuessList guesses(context, {context.where(id), "it is used as the direction to the eye here"});
        for (const ValueId source : context.lineage(view)) {
            const Value& value = context.graph[source];
            if (value.symbol != tok::minus || context.geometry[source].sense < 0 || value.width() != 3)
                continue;
            guesses.add(
                "mixed-spaces"_code,
                {source,
                 fmt::format("{}[3].xyz - {}", matrix_text(context, source, Space::eye, space, 4),
                             operand_text(context, value.operands.back())),
                 Rewrite::Form::sum},
                fmt::format(
                    "{} points at the origin of {} space, but the eye is at the origin only in eye space",
                    context.quoted(source), to_string(space)));
        }
        return guesses.take();
    });
}

/// The course's bump maps build a normal number by number, and leave it in model space.
bool is_handmade_normal(const Geometry& vector) {
    return vector.role == Role::unknown && vector.spaces == Space::model;
}

/// The pairs of operands that must be in one space.
std::vector<std::pair<ValueId, ValueId>> pairs_that_meet(const SpaceContext& context, ValueId id) {
    const Value& value = context.graph[id];
    const std::vector<ValueId>& operands = value.operands;
    if (value.op == Op::construct && operands.size() == 3 && context.geometry[id].from == Space::tangent)
        return {{operands[0], operands[2]}, {operands[1], operands[2]}};
    if (operands.size() < 2)
        return {};
    bool meets = context.calls(id, "dot cross reflect refract distance");
    if (value.op == Op::operation && (value.symbol == tok::plus || value.symbol == tok::minus)) {
        // A billboard adds a corner in model space to a centre in eye space on purpose, and a bump is added
        // to a normal in any space. So a sum counts only if its meaning is plain.
        const Role a = context.geometry[operands[0]].role;
        const Role b = context.geometry[operands[1]].role;
        meets = (context.geometry[id].role == Role::direction && !context.geometry[id].spaces.empty()) ||
                context.geometry[id].sense < 0 ||
                (a == Role::point && b == Role::normal && context.geometry[id].spaces != Space::clip);
    }
    return meets ? std::vector{std::pair(operands[0], operands[1])}
                 : std::vector<std::pair<ValueId, ValueId>>();
}

} // namespace

void check_matrices(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    if (!is_product(context, id))
        return;
    const Value& value = context.graph[id];
    const auto product = flow::transformation_of(context.graph, value);
    const Space taken =
        product ? acting_matrix(*product, context.geometry).from : context.geometry[value.operands[0]].from;
    const Space given =
        product ? context.geometry[product->vector].spaces.single() : context.geometry[value.operands[1]].to;
    if (taken != Space::unknown && given != Space::unknown && taken != given) {
        finder.add(Rule::matrix_spaces, id, 0, [=](const SpaceContext& later) {
            return product ? guess_for_vector(later, id) : guess_for_matrices(later, id);
        });
    } else if (product && product->is_transposed && taken == Space::clip && given == Space::unknown) {
        finder.add(Rule::matrix_spaces, id, 0, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(id), ""});
            guess_order(later, guesses, id);
            return guesses.take();
        });
    }
}

void check_mixing(ConflictFinder& finder, ValueId id) {
    const SpaceContext& context = *finder.context;
    std::size_t count = 0;
    for (const auto& pair : pairs_that_meet(context, id)) {
        const Geometry& a = context.geometry[pair.first];
        const Geometry& b = context.geometry[pair.second];
        const bool is_either_certain =
            a.spaces.single() != Space::unknown || b.spaces.single() != Space::unknown;
        if (!a.spaces.empty() && !b.spaces.empty() && a.spaces != b.spaces && is_either_certain)
            finder
                .add(Rule::mixed_spaces, id, count,
                     [=](const SpaceContext& later) {
                         return guess_for_pair(later, id, pair.first, pair.second);
                     })
                .is_taught = is_handmade_normal(a) || is_handmade_normal(b);
        ++count;
        const auto is_lit = [](const Geometry& one) {
            return one.heading == Heading::reflected || one.heading == Heading::light;
        };
        const bool is_specular = context.geometry[id].heading == Heading::halfway ||
                                 (context.calls(id, "dot") &&
                                  (a.heading == Heading::reflected || b.heading == Heading::reflected));
        if (is_specular && a.heading == Heading::origin && is_lit(b))
            check_eye_at_origin(finder, id, pair.first);
        if (is_specular && b.heading == Heading::origin && is_lit(a))
            check_eye_at_origin(finder, id, pair.second);
    }
}

void check_position(ConflictFinder& finder, ValueId position) {
    const SpaceContext& context = *finder.context;
    const Space space = context.geometry[position].spaces.single();
    const ValueId source = flow::copied_from(context.graph, position);
    // Model space is left alone, since a quad that fills the view needs no matrix.
    if (space == Space::world || space == Space::eye) {
        finder.add(Rule::mixed_spaces, position, 3, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(position), "it becomes the position of the vertex here"});
            guess_conversions(later, guesses, position, space, Space::clip,
                              "gl_Position must be in clip space");
            return guesses.take();
        });
    } else if (space == Space::clip && is_product(context, source) &&
               !is_in_order(context, factors_of(context, source))) {
        finder.add(Rule::matrix_spaces, source, 0, [=](const SpaceContext& later) {
            GuessList guesses(later, {later.where(position), "it becomes the position of the vertex here"});
            guess_order(later, guesses, source);
            return guesses.take();
        });
    }
}

} // namespace glibview::glsl::spaces
