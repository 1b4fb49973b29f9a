#include "glsl/lint/spaces/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

// Guesses that take a vector from one space to another, in the style that the shader already has.
namespace glibview::glsl::spaces {
namespace {

/// The name of a matrix between the two spaces that the code at `at` can see. It is empty if there is none.
std::string visible_matrix(const SpaceContext& context, ValueId at, Space from, Space to,
                           bool is_for_normals) {
    const Shader& shader = context.shader(at);
    const Index token = context.expression(at).tokens.begin;
    const bool has_frame = from == Space::tangent || to == Space::tangent;
    const auto fits = [&](const Geometry& matrix) {
        return matrix.from == from && matrix.to == to && !matrix.is_named_camera &&
               (has_frame || matrix.is_for_normals == is_for_normals);
    };
    for (const Variable& variable : shader.variables) {
        if (variable.storage == Storage::uniform && !variable.built_in && variable.scope.contains(token) &&
            fits(flow::uniform_geometry(variable.name, context.facts)))
            return std::string(variable.name);
    }
    for (ValueId id = 0; id < at && has_frame; ++id) {
        const Value& value = context.graph[id];
        if (value.stage != shader.stage || value.variable == none || !fits(context.geometry[id]))
            continue;
        const Variable& variable = shader.variables[value.variable];
        if (variable.scope.contains(token) && is_matrix(variable.type))
            return std::string(variable.name);
    }
    return "";
}

std::string built_in_name(const SpaceContext& context, ValueId at, std::string_view name) {
    return fmt::format("{}{}", context.shader(at).is_core() ? "u" : "gl_", name);
}

/// A mat4 from a space to a later one.
std::string forward_matrix(const SpaceContext& context, ValueId at, Space from, Space to) {
    if (std::string own = visible_matrix(context, at, from, to, false); !own.empty())
        return own;
    const auto next = static_cast<Space>(static_cast<int>(from) + 1);
    if (from == Space::world && to == Space::eye)
        return "uViewMatrix";
    if (to == Space::world)
        return "uModelMatrix";
    if (from == Space::eye)
        return built_in_name(context, at, "ProjectionMatrix");
    const bool has_own_steps = !visible_matrix(context, at, Space::model, Space::world, false).empty() &&
                               !visible_matrix(context, at, Space::world, Space::eye, false).empty();
    if (from == Space::model && !has_own_steps)
        return built_in_name(context, at, to == Space::eye ? "ModelViewMatrix" : "ModelViewProjectionMatrix");
    return fmt::format("{} * {}", forward_matrix(context, at, next, to),
                       forward_matrix(context, at, from, next));
}

/// A frame that is made in the fragment stage, from a normal, a position and a normal map's coordinates.
std::string derived_frame(const SpaceContext& context, ValueId at, Space space) {
    std::string normal;
    std::string position;
    std::string coordinates;
    for (ValueId id = 0; id < at; ++id) {
        const Value& input = context.graph[id];
        const Geometry& geometry = context.geometry[id];
        if (input.op != Op::varying || input.stage != scene::Stage::fragment)
            continue;
        const std::string xyz = input.width() == 4 ? input.name + ".xyz" : input.name;
        if (input.width() == 2 && (input.dependencies & flow::dependency::attribute) != 0)
            coordinates = input.name;
        else if (geometry.spaces == space && geometry.role == Role::normal)
            normal = xyz;
        else if (geometry.spaces == space && geometry.is_surface_point())
            position = xyz;
        else if (geometry.spaces == space && geometry.length == Length::arbitrary && geometry.sense > 0)
            position = "-" + xyz; // A line to a fixed point changes as the position does, but for its sign.
    }
    const bool is_whole = !normal.empty() && !position.empty() && !coordinates.empty();
    return is_whole ? fmt::format("tangentFrame({}, {}, {})", normal, position, coordinates) : "";
}

std::string frame_text(const SpaceContext& context, ValueId at, Space from, Space to) {
    if (std::string own = visible_matrix(context, at, from, to, false); !own.empty())
        return own;
    if (const std::string reverse = visible_matrix(context, at, to, from, false); !reverse.empty())
        return fmt::format("transpose({})", reverse);
    return from == Space::tangent ? derived_frame(context, at, to) : "";
}

/// Puts a matrix before a vector that has none.
Rewrite converted(const SpaceContext& context, ValueId vector, Space from, Space to) {
    const Geometry& geometry = context.geometry[vector];
    const int size = context.graph[vector].width();
    const bool has_frame = from == Space::tangent || to == Space::tangent;
    const bool is_normal = (geometry.role == Role::normal || geometry.length == Length::unit) && size == 3;
    const bool is_extended = size == 3 && geometry.role == Role::point && !has_frame;
    const std::string matrix = is_normal && geometry.role != Role::tangent && !geometry.is_fixed
                                   ? normal_matrix_text(context, vector, from, to)
                                   : matrix_text(context, vector, from, to, is_extended ? 4 : size);
    if (matrix.empty())
        return {};
    if (is_extended)
        return {vector, fmt::format("({} * vec4({}, 1.)).xyz", matrix, text_of(context, vector))};
    return {vector, fmt::format("{} * {}", matrix, operand_text(context, vector)), Rewrite::Form::product};
}

/// The places among `values` where a programmer would transform a vector, with the likeliest first: what is
/// stored in a variable, and then any read.
std::vector<ValueId> conversion_sites(const SpaceContext& context, std::span<const ValueId> values) {
    std::vector<std::tuple<int, scene::Stage, bool, ValueId>> sites;
    for (const ValueId id : values) {
        const Value& value = context.graph[id];
        ValueId site = value.op == Op::write ? value.operands[0] : id;
        const bool is_normalised = value.op == Op::write && context.calls(site, "normalize");
        if (is_normalised && is_rewritable(context, context.graph[site].operands[0]))
            site = context.graph[site].operands[0];
        const Geometry& geometry = context.geometry[site];
        const bool is_ray =
            !geometry.is_fixed && geometry.heading > Heading::normal && geometry.heading != Heading::origin;
        if ((value.op == Op::write || value.op == Op::read) && is_rewritable(context, site))
            sites.emplace_back(is_ray                  ? 2
                               : value.op == Op::write ? 0
                                                       : 1,
                               value.stage, !is_normalised, ~site);
    }
    std::ranges::sort(sites);
    std::vector<ValueId> ordered;
    for (const auto& site : sites) {
        if (const ValueId id = ~std::get<3>(site); std::ranges::count(ordered, id) == 0)
            ordered.push_back(id);
    }
    return ordered;
}

} // namespace

std::string matrix_text(const SpaceContext& context, ValueId at, Space from, Space to, int size) {
    if (from == Space::unknown || to == Space::unknown || from == to || from == Space::clip)
        return "";
    if (from == Space::tangent || to == Space::tangent)
        return size == 3 ? frame_text(context, at, from, to) : "";
    const std::string matrix = from < to ? forward_matrix(context, at, from, to)
                                         : fmt::format("inverse({})", forward_matrix(context, at, to, from));
    return size == 3 ? fmt::format("mat3({})", matrix) : matrix;
}

std::string normal_matrix_text(const SpaceContext& context, ValueId at, Space from, Space to) {
    if (from != Space::model || (to != Space::world && to != Space::eye))
        return matrix_text(context, at, from, to, 3);
    if (std::string own = visible_matrix(context, at, from, to, true); !own.empty())
        return own;
    return to == Space::eye ? built_in_name(context, at, "NormalMatrix")
                            : fmt::format("transpose(inverse({}))", matrix_text(context, at, from, to, 3));
}

Rewrite retarget(const SpaceContext& context, ValueId product, Space from, Space to) {
    const flow::Transformation parts = *flow::transformation_of(context.graph, context.graph[product]);
    if (from == to)
        return {product, operand_text(context, parts.vector)};
    if (context.geometry[parts.vector].role == Role::normal && to != Space::clip) {
        const std::string matrix = normal_matrix_text(context, product, from, to);
        return matrix.empty() ? Rewrite()
                              : rewrite_as_vec3(context, product,
                                                matrix + " * " + xyz_text(context, parts.vector), "0.");
    }
    const std::string matrix = matrix_text(context, product, from, to, context.graph[product].width());
    return {product, matrix.empty() ? "" : matrix + " * " + operand_text(context, parts.vector),
            Rewrite::Form::product};
}

void guess_conversions(const SpaceContext& context, GuessList& guesses, ValueId vector, Space wrong,
                       Space wanted, const std::string& use) {
    const auto is_wrong = [&](ValueId id) { return context.geometry[id].spaces.contains(wrong); };
    const auto changes_space = [&](ValueId id) {
        const auto product = flow::transformation_of(context.graph, context.graph[id]);
        return product && context.geometry[product->matrix].to != Space::unknown;
    };
    std::vector<ValueId> values =
        context.upstream(vector, [&](ValueId id) { return is_wrong(id) && !changes_space(id); });
    std::erase_if(values, [&](ValueId id) { return !is_wrong(id); });
    const auto add = [&](ValueId at, const Rewrite& rewrite) {
        Geometry found = context.geometry[at];
        found.spaces = wrong;
        found.is_divided = false;
        guesses.add("mixed-spaces"_code, rewrite,
                    fmt::format("{} is {}, but {}", context.quoted(at), noun_phrase(found), use));
    };
    for (const ValueId id : values) {
        if (context.calls(id, "ftransform") && wanted != Space::model)
            add(id, {id, matrix_text(context, id, Space::model, wanted, 4) + " * gl_Vertex",
                     Rewrite::Form::product});
        if (!changes_space(id))
            continue;
        const flow::Transformation product = *flow::transformation_of(context.graph, context.graph[id]);
        if (product.is_transposed && context.geometry[product.matrix].to == wanted)
            guesses.add(
                "matrix-order"_code,
                {id, operand_text(context, product.matrix) + " * " + operand_text(context, product.vector),
                 Rewrite::Form::product},
                std::string(vector_on_the_left));
        if (const Space from = acting_matrix(product, context.geometry).from; from != Space::unknown)
            add(id, retarget(context, id, from, wanted));
    }
    for (const ValueId site : conversion_sites(context, values)) {
        if (context.geometry[site].spaces == wrong)
            add(site, converted(context, site, wrong, wanted));
    }
}

} // namespace glibview::glsl::spaces
