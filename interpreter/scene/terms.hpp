#pragma once

#include "glib/operations.hpp"
#include "scene/scene.hpp"

#include <functional>

// Private to scene/.
namespace glibview {

/// The value of an operation. `value_of` gives an earlier term's.
template <class ValueOf>
float operate(const Term& term, const ValueOf& value_of) {
    return glib::operations()[term.operation].apply(value_of(term.operands[0]), value_of(term.operands[1]),
                                                    value_of(term.operands[2]));
}

Location place_of(const Scene& scene, const Term& term);

/// Of a term that is NaN or infinite: the part of an expression where that first arose, and from what.
Failure explain_non_finite(const Scene& scene, TermIndex index,
                           const std::function<float(TermIndex)>& value_of);

} // namespace glibview
