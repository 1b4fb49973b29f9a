#include "glsl/flow/geometry_rules.hpp"

#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

/// What is left of a vector's meaning when some of its components are replaced.
Geometry reshaped(const Geometry& vector) {
    if (vector.spaces.contains(Space::clip) || vector.is_texel)
        return {};
    const bool is_normal = vector.role == Role::normal;
    return {vector.spaces, vector.role, Length::unknown, is_normal ? vector.heading : Heading::unknown,
            is_normal ? vector.sense : 0};
}

std::optional<float> constant_length(const Value& vector) {
    float square = 0;
    for (int i = 0; i < 3; ++i) {
        const std::optional<float> component = vector.component(i).constant;
        if (!component)
            return std::nullopt;
        square += *component * *component;
    }
    return std::sqrt(square);
}

/// A vector that is made from the shape with no matrix can only be in model space.
SpaceSet space_by_dependencies(const Value& vector, SpaceSet known) {
    const bool is_from_shape = (vector.dependencies & (dependency::position | dependency::normal)) != 0;
    return known.empty() && is_from_shape && (vector.dependencies & dependency::matrix) == 0 ? Space::model
                                                                                             : known;
}

} // namespace

Geometry GeometryRules::apply(ValueId id) const {
    const Value& value = flow_[id];
    Geometry found;
    if (value.op == Op::input)
        found = of_input(value);
    else if (value.is_copy())
        found = of_copy(id);
    else if (value.op == Op::merge || value.op == Op::varying)
        found = of_merge(value);
    else if (is_matrix(value.type))
        found = of_matrix(value);
    else if (value.width() >= 3 && value.op == Op::operation)
        found = of_operation(value);
    else if (value.width() >= 3 && value.op == Op::call)
        found = of_call(value);
    found.is_fixed = found.is_fixed || value.is_uniform();
    if (const auto length = value.width() >= 3 ? constant_length(value) : std::nullopt)
        found.length = std::abs(*length - 1) < 0.02F ? Length::unit : Length::arbitrary;
    if (value.width() != 4)
        found.w.reset();
    else if (value.components[3].constant)
        found.w = value.components[3].constant;
    return found;
}

Geometry GeometryRules::of_input(const Value& input) const {
    const Shader& shader = flow_.shader_of(input);
    const Variable& variable = shader.variables[input.variable];
    if (variable.storage == Storage::uniform)
        return uniform_geometry(input.name, facts_);
    const auto attribute =
        shader.stage == scene::Stage::vertex ? attribute_feeding(shader, variable) : std::nullopt;
    if (attribute == scene::Attribute::position)
        return {.spaces = Space::model, .role = Role::point, .w = 1};
    if (attribute == scene::Attribute::normal)
        return {Space::model, Role::normal, Length::unit, Heading::normal, 1};
    return attribute == scene::Attribute::tangent ? Geometry{Space::model, Role::tangent, Length::unit}
                                                  : Geometry();
}

Geometry GeometryRules::of_copy(ValueId id) const {
    const Value& copy = flow_[id];
    if (copy.op != Op::shuffle && copy.op != Op::insert)
        return operand(copy, 0);
    if (copy.width() < 3)
        return {};
    const auto in_place_from = [&](ValueId source) {
        int count = 0;
        for (int i = 0; i < 3; ++i)
            count += copy.components[i].source == source && copy.components[i].source_component == i ? 1 : 0;
        return count;
    };
    Geometry found;
    if (const ValueId source = copied_from(flow_, id); source != id)
        found = known_[source];
    else if (const Geometry projected = of_dot_products(copy); projected.length == Length::arbitrary)
        found = projected;
    else if (copy.op == Op::insert)
        found = reshaped(operand(copy, 1));
    else if (const ValueId most =
                 copy.components[in_place_from(copy.components[0].source) >= 2 ? 0 : 1].source;
             in_place_from(most) >= 2)
        found = reshaped(known_[most]);
    // A point with a constant coordinate, such as vec3(p.xy, -1.), may have been placed in any space by hand.
    const auto is_constant = [](const Component& component) { return component.constant.has_value(); };
    if (found.role == Role::point && std::ranges::any_of(std::span(copy.components).first(3), is_constant))
        found.spaces = {};
    const Component& last = copy.component(3);
    found.w = last.source_component == 3 ? known_[last.source].w : std::nullopt;
    return found;
}

/// vec3(dot(v, T), dot(v, B), dot(v, N)) is v in tangent space. The length is set if there are three dots.
Geometry GeometryRules::of_dot_products(const Value& vector) const {
    Geometry found;
    for (int i = 0; i < 3; ++i) {
        const Value& dot = flow_[vector.components[i].source];
        if (flow_.function_of(dot) != "dot" || dot.operands.size() != 2)
            return {};
        for (std::size_t side = 0; side < 2; ++side) {
            const Geometry& other = operand(dot, 1 - side);
            if (operand(dot, side).role == Role::normal && other.role != Role::normal)
                found = {Space::tangent, other.role, {}, other.heading, other.sense, {}, other.is_fixed};
        }
    }
    found.length = Length::arbitrary;
    // Three diffuse terms make a colour, and one normal is then in all of them.
    const auto shares_normal = [&](ValueId a) {
        const auto is_same = [&](ValueId b) { return copied_from(flow_, a) == copied_from(flow_, b); };
        return known_[a].role == Role::normal &&
               std::ranges::any_of(flow_[vector.components[1].source].operands, is_same);
    };
    return std::ranges::any_of(flow_[vector.components[0].source].operands, shares_normal)
               ? Geometry{.length = Length::arbitrary}
               : found;
}

Geometry GeometryRules::of_merge(const Value& merge) const {
    std::optional<Geometry> all;
    for (const ValueId id : merge.operands) {
        if (id < known_.size() && flow_[id].ever_set() != 0)
            all = all ? joined(*all, known_[id]) : known_[id];
    }
    // A value that only a loop sets has nothing to add in the first sweep.
    Geometry found = all.value_or(Geometry{.length = Length::unit, .is_fixed = true});
    if (merge.op == Op::varying && merge.stage == scene::Stage::fragment && found.length == Length::unit &&
        !found.is_fixed) {
        const Shader& shader = flow_.shader_of(merge);
        if (!shader.has_qualifier(shader.variables[merge.variable], tok::kw_flat))
            found.length = Length::interpolated;
    }
    return found;
}

Geometry GeometryRules::of_matrix(const Value& matrix) const {
    const auto is_of_matrix = [&](ValueId id) { return is_matrix(flow_[id].type); };
    if (matrix.operands.empty() || matrix.op == Op::opaque)
        return {};
    Geometry first = operand(matrix, 0);
    if (const std::string_view function = flow_.function_of(matrix); !function.empty()) {
        if (function == "inverse")
            std::swap(first.from, first.to);
        return function == "inverse" ? first : function == "transpose" ? transposed(first) : Geometry();
    }
    if (matrix.op == Op::operation) {
        if (matrix.symbol != tok::star || !std::ranges::all_of(matrix.operands, is_of_matrix))
            return {};
        const Geometry& second = operand(matrix, 1);
        // A bias matrix leaves clip coordinates in need of their division.
        return {.from = second.from,
                .to = first.to == Space::unknown && second.to == Space::clip ? Space::clip : first.to,
                .is_for_normals = first.is_for_normals || second.is_for_normals,
                .is_named_camera = first.is_named_camera || second.is_named_camera};
    }
    if (is_of_matrix(matrix.operands[0]))
        return first;
    // A frame of tangents and a normal is given by its columns, or number by number in either order.
    const std::size_t count = matrix.operands.size();
    for (std::size_t i = 0; i < count && (count == 3 || count == 9); ++i) {
        const Component& part = flow_[matrix.operands[i]].components[0];
        const Geometry& axis = count == 3 ? operand(matrix, i) : known_[part.source];
        if (axis.role != Role::normal)
            continue;
        const bool is_column =
            count == 3 || (i % 3 == 0 && flow_[matrix.operands[i + 1]].components[0].source == part.source);
        const Geometry frame{.from = Space::tangent, .to = axis.spaces.single()};
        return is_column ? frame : transposed(frame);
    }
    return {};
}

Geometry GeometryRules::of_call(const Value& call) const {
    const std::string_view name = flow_.function_of(call);
    if (name == "ftransform")
        return {Space::clip, Role::point};
    if (call.operands.empty())
        return {};
    const Geometry& first = operand(call, 0);
    if (flow_[call.operands[0]].type.base == BaseType::opaque) {
        Geometry texel = first;
        texel.is_fixed = false;
        return texel;
    }
    if (name == "normalize")
        return of_normalised(call);
    if (name.starts_with("dFd"))
        return {first.spaces, Role::direction, Length::arbitrary};
    if (call.operands.size() < 2)
        return {};
    const Geometry& second = operand(call, 1);
    if (name == "faceforward")
        return {first.spaces, first.role, first.length, first.heading, first.role == Role::normal ? 1 : 0};
    if (name == "mix") {
        Geometry between = joined(first, second);
        between.length = std::max(between.length, Length::unknown);
        return between;
    }
    if (name == "cross") {
        const SpaceSet spaces = space_by_dependencies(call, first.spaces | second.spaces);
        if (first.role == Role::normal || second.role == Role::normal)
            return {spaces, Role::tangent};
        const unsigned surface = dependency::position | dependency::normal | dependency::attribute;
        return (call.dependencies & surface) == 0
                   ? Geometry{spaces}
                   : Geometry{spaces, Role::normal, Length::arbitrary, Heading::normal};
    }
    if (!is_one_of(name, "reflect refract"))
        return {};
    const Geometry incident = as_direction(first);
    if (name == "refract")
        return {first.spaces | second.spaces, Role::direction, Length::unit, Heading::refracted,
                incident.sense};
    return {first.spaces | second.spaces, Role::direction, incident.length, Heading::reflected,
            -incident.sense};
}

Geometry GeometryRules::of_normalised(const Value& call) const {
    Geometry unit = as_direction(operand(call, 0));
    unit.spaces = space_by_dependencies(call, unit.spaces);
    // A fourth component takes its share of the length.
    const bool has_w = call.width() == 4 && unit.w != 0.F;
    unit.length = !has_w ? Length::unit : unit.w ? Length::arbitrary : Length::unknown;
    unit.w = has_w ? std::nullopt : unit.w;
    return unit;
}

} // namespace glibview::glsl::flow
