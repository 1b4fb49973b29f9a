#pragma once

#include "glsl/flow/geometry.hpp"

namespace glibview::glsl::flow {

/// The transpose undoes a rotation, so it leads the other way. It is also the matrix for the other's normals.
inline Geometry transposed(Geometry matrix) {
    std::swap(matrix.from, matrix.to);
    matrix.is_for_normals = !matrix.is_for_normals;
    return matrix;
}

/// Gives a value its geometry from that of its operands. Private to flow/.
class GeometryRules {
public:
    /// `known` has the geometry of at least every value before the one that is asked for.
    GeometryRules(const DataFlow& flow, const SceneFacts& facts, const std::vector<Geometry>& known)
        : flow_(flow), facts_(facts), known_(known) {}

    Geometry apply(ValueId id) const;

private:
    // geometry_rules.cpp
    Geometry of_input(const Value& input) const;
    Geometry of_copy(ValueId id) const;
    Geometry of_dot_products(const Value& vector) const;
    Geometry of_merge(const Value& merge) const;
    Geometry of_matrix(const Value& matrix) const;
    Geometry of_call(const Value& call) const;
    Geometry of_normalised(const Value& call) const;
    // geometry_arithmetic.cpp
    Geometry of_operation(const Value& operation) const;
    Geometry of_transformation(const Transformation& product) const;
    Geometry of_sum(const Value& sum) const;
    Geometry of_scaling(const Value& product) const;
    bool is_normal_times_dot(ValueId vector) const;
    /// The fourth component of a vector, or the value of a scalar.
    std::optional<float> last_component(ValueId id) const;
    bool is_zero(ValueId vector) const;

    const Geometry& operand(const Value& value, std::size_t i) const { return known_[value.operands[i]]; }

    const DataFlow& flow_;
    const SceneFacts& facts_;
    const std::vector<Geometry>& known_;
};

} // namespace glibview::glsl::flow
