#include "glsl/flow/geometry_rules.hpp"

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

Geometry negated(Geometry vector) {
    if (vector.is_texel)
        return {};
    const std::optional<float> w = vector.w;
    vector = as_direction(vector);
    vector.sense = -vector.sense;
    vector.w = w ? std::optional(-*w) : std::nullopt;
    return vector;
}

/// The line from a point of the surface to a fixed point.
Geometry towards_fixed(const Geometry& fixed, const Geometry& point, bool is_origin) {
    const Heading heading = is_origin ? (point.spaces == Space::eye ? Heading::eye : Heading::origin)
                            : fixed.heading == Heading::eye ? Heading::eye
                                                            : Heading::light;
    return {fixed.spaces | point.spaces, Role::direction, Length::arbitrary, heading, 1};
}

/// `b` has been negated already if it is subtracted.
Geometry sum_of_directions(const Geometry& a, const Geometry& b) {
    const auto are = [&](Heading one, Heading other) {
        return (a.heading == one && b.heading == other) || (a.heading == other && b.heading == one);
    };
    Geometry sum{a.spaces | b.spaces};
    if (are(Heading::light, Heading::eye) || are(Heading::light, Heading::origin))
        return {sum.spaces, Role::direction, Length::arbitrary, Heading::halfway,
                a.sense == b.sense ? a.sense : 0};
    if (a.role != Role::normal && b.role != Role::normal)
        return sum;
    // A bump is often added to a normal with no regard to its space.
    const Geometry& normal = a.role == Role::normal && a.spaces != Space::tangent ? a
                             : b.role == Role::normal                             ? b
                                                                                  : a;
    return {normal.spaces, Role::normal, Length::unknown, Heading::normal, normal.sense};
}

} // namespace

std::optional<float> GeometryRules::last_component(ValueId id) const {
    return flow_[id].width() == 1 ? flow_[id].components[0].constant : known_[id].w;
}

bool GeometryRules::is_zero(ValueId vector) const {
    const auto is_zero_at = [&](int i) { return flow_[vector].component(i).constant == 0.F; };
    return is_zero_at(0) && is_zero_at(1) && is_zero_at(2);
}

Geometry GeometryRules::of_operation(const Value& operation) const {
    if (const auto product = transformation_of(flow_, operation))
        return of_transformation(*product);
    if (operation.operands.size() == 1)
        return operation.symbol == tok::minus ? negated(operand(operation, 0)) : operand(operation, 0);
    if (operation.symbol == tok::left_bracket) {
        // A matrix's last column is where it puts the origin.
        const Geometry& matrix = operand(operation, 0);
        if (last_component(operation.operands[1]) != 3.F || matrix.is_for_normals)
            return {};
        return {matrix.to, Role::point, Length::unknown,
                matrix.from == Space::eye ? Heading::eye : Heading::unknown};
    }
    if (operation.symbol == tok::star || operation.symbol == tok::slash)
        return of_scaling(operation);
    if (operation.symbol != tok::plus && operation.symbol != tok::minus)
        return {};
    Geometry sum = of_sum(operation);
    const auto left = last_component(operation.operands[0]);
    const auto right = last_component(operation.operands[1]);
    sum.w = left && right ? std::optional(operation.symbol == tok::plus ? *left + *right : *left - *right)
                          : std::nullopt;
    return sum;
}

Geometry GeometryRules::of_transformation(const Transformation& product) const {
    const Geometry matrix = acting_matrix(product, known_);
    const Value& matrix_value = flow_[product.matrix];
    Geometry result = known_[product.vector];
    const bool is_known = matrix.from != Space::unknown || matrix.to != Space::unknown;
    const bool has_frame = matrix.from == Space::tangent || matrix.to == Space::tangent;
    // A 3 x 3 matrix that the shader builds from angles only turns a vector within its space.
    const bool is_own_rotation = !is_known && matrix_value.type.columns == 3 &&
                                 (matrix_value.dependencies & (dependency::matrix | dependency::normal)) == 0;
    if (!is_own_rotation && (is_known || result.spaces != Space::clip))
        result.spaces = matrix.to;
    result.is_texel = result.is_texel && is_known;

    const bool is_rigid =
        (matrix.from == Space::world || (matrix.from == Space::model && !facts_.scales_shapes)) &&
        (matrix.to == Space::world || matrix.to == Space::eye);
    if (!is_rigid)
        result.length = std::max(result.length, Length::unknown);
    if (result.w.value_or(0) != 0) {
        result.length = Length::arbitrary;
        if (result.role != Role::normal && result.role != Role::tangent) {
            const bool is_eye = result.is_fixed && (result.heading == Heading::eye ||
                                                    (matrix.from == Space::eye && is_zero(product.vector)));
            result.role = Role::point;
            result.heading = is_eye ? Heading::eye : Heading::unknown;
            result.sense = 0;
        }
    } else if (matrix.is_for_normals && matrix.from == Space::model && !has_frame && !result.is_fixed &&
               result.role != Role::normal && result.role != Role::tangent &&
               (result.heading == Heading::unknown || result.heading == Heading::origin)) {
        result = {result.spaces, Role::normal, result.length, Heading::normal};
    }
    if (matrix.to == Space::clip || matrix.from == Space::clip || !is_known || matrix.is_for_normals)
        result.w.reset();
    result.is_divided = false;
    return result;
}

/// True for the term 2. * dot(N, L) * N of a reflection that is written out, in any order.
bool GeometryRules::is_normal_times_dot(ValueId vector) const {
    constexpr std::size_t most_factors = 8;
    std::vector<ValueId> factors{copied_from(flow_, vector)};
    bool has_normal = false;
    bool has_dot = false;
    bool has_two = false;
    for (std::size_t i = 0; i < std::min(factors.size(), most_factors); ++i) {
        const Value& factor = flow_[factors[i]];
        has_normal = has_normal || known_[factors[i]].role == Role::normal;
        has_dot = has_dot || flow_.function_of(factor) == "dot";
        has_two = has_two || factor.components[0].constant == 2.F;
        for (std::size_t side = 0; factor.symbol == tok::star && side < 2; ++side)
            factors.push_back(copied_from(flow_, factor.operands[side]));
    }
    return has_normal && has_dot && has_two;
}

Geometry GeometryRules::of_sum(const Value& sum) const {
    const Geometry& a = operand(sum, 0);
    const Geometry& b = operand(sum, 1);
    const bool is_difference = sum.symbol == tok::minus;
    if (a.is_texel || b.is_texel) {
        Geometry decoded = a.is_texel ? a : b;
        decoded.is_texel = false;
        decoded.length = Length::unknown;
        return decoded;
    }
    if (is_difference && (is_normal_times_dot(sum.operands[0]) || is_normal_times_dot(sum.operands[1]))) {
        const bool is_normal_first = is_normal_times_dot(sum.operands[0]);
        const Geometry other = as_direction(is_normal_first ? b : a);
        return {a.spaces | b.spaces, Role::direction, other.length, Heading::reflected,
                is_normal_first ? other.sense : -other.sense};
    }
    if (is_difference && a.is_fixed && b.is_surface_point() && flow_[sum.operands[0]].width() > 1)
        return towards_fixed(a, b, is_zero(sum.operands[0]));
    if (is_difference && b.is_fixed && a.is_surface_point() && flow_[sum.operands[1]].width() > 1) {
        // This is either the line from a light or a point that has been moved. Its use will show which.
        Geometry away = towards_fixed(b, a, is_zero(sum.operands[1]));
        away.role = Role::point;
        away.sense = -1;
        return away;
    }
    if (a.spaces.contains(Space::clip) && b.spaces.empty() && b.is_fixed)
        return {}; // These are on their way to texture coordinates.
    if (is_difference && b.role == Role::point)
        return {a.spaces | b.spaces, Role::direction, Length::arbitrary};
    if (a.role == Role::point || b.role == Role::point) {
        const Geometry& point = a.role == Role::point ? a : b;
        return {point.spaces, Role::point};
    }
    return sum_of_directions(a, is_difference ? negated(b) : b);
}

Geometry GeometryRules::of_scaling(const Value& product) const {
    const bool is_division = product.symbol == tok::slash;
    const auto is_plain = [&](std::size_t i) {
        return flow_[product.operands[i]].width() == 1 ||
               (operand(product, i).is_fixed && operand(product, i).role == Role::unknown);
    };
    const std::size_t side = flow_[product.operands[0]].width() == 1 || !is_plain(1) ? 1 : 0;
    if (!is_plain(1 - side) || (is_division && side == 1))
        return {};
    const ValueId vector = product.operands[side];
    const Value& factor = flow_[product.operands[1 - side]];
    const Value& made_by = flow_[factor.components[0].source];
    if (is_division && flow_.function_of(made_by) == "length" && made_by.operands.size() == 1 &&
        copied_from(flow_, made_by.operands[0]) == copied_from(flow_, vector)) {
        Geometry unit = as_direction(known_[vector]);
        unit.length = Length::unit;
        return unit;
    }

    const std::optional<float> number = factor.width() == 1 ? factor.components[0].constant : std::nullopt;
    if (number == 1.F || number == -1.F)
        return number == 1.F ? known_[vector] : negated(known_[vector]);
    Geometry scaled = known_[vector];
    scaled.length = Length::unknown;
    scaled.is_fixed = false;
    scaled.is_divided = scaled.is_divided || !factor.is_uniform();
    scaled.sense = number ? (*number < 0 ? -scaled.sense : scaled.sense) : is_division ? scaled.sense : 0;
    if (scaled.w && number.value_or(0) != 0)
        scaled.w = is_division ? *scaled.w / *number : *scaled.w * *number;
    else if (scaled.w != 0.F)
        scaled.w.reset();
    return scaled;
}

} // namespace glibview::glsl::flow
