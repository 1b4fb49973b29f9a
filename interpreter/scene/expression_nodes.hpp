#pragma once

#include "glib/operations.hpp"
#include "scene/scene.hpp"

#include <functional>

// Evaluates single nodes of the ExpressionGraph, and explains bad values. Private to scene/.
namespace glibview::scene {

/// Evaluates an operation node. `value_of` gives the value of an earlier node.
template <class ValueOf>
float apply_operation(const ExprNode& term, const ValueOf& value_of) {
    return glib::operations()[term.operation].apply(value_of(term.operands[0]), value_of(term.operands[1]),
                                                    value_of(term.operands[2]));
}

Location place_of(const Scene& scene, const ExprNode& term);

/// Traces a NaN or an infinity back to the node where it first arose, and names that node's operands.
Failure explain_non_finite(const Scene& scene, ExprNodeIndex index,
                           const std::function<float(ExprNodeIndex)>& value_of);

} // namespace glibview::scene
