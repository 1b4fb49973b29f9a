#pragma once

#include "glsl/flow/geometry.hpp"

namespace glibview::glsl::flow {

/// What is known of a value, as whole sentences. A sentence is empty if there is nothing to say.
struct Description {
    /// For example "A normal in eye space. It has unit length. It points out of the surface."
    std::string geometry;
    std::string state;        ///< For example "On some paths, it has no value here."
    std::string dependencies; ///< For example "It depends on gl_Normal and gl_NormalMatrix."
    std::string use;          ///< For example "It does not affect the picture."

    /// All the sentences, as one paragraph.
    std::string text() const;
};

/// Describes the variable or the smallest expression that covers `where`, which may be an empty range. The
/// answer is true of every call of the function that holds it.
Description describe(const DataFlow& flow, const SceneFacts& facts, const Location& where);
/// Describes a place without inferring the geometry again. `geometry` must come from infer_geometry().
Description describe(const DataFlow& flow, const std::vector<Geometry>& geometry, const Location& where);

/// "a point in eye space", or "a vector" if nothing is known.
std::string noun_phrase(const Geometry& vector);

/// "towards the light" or "from the eye". It is empty if the heading or the sense is not known.
std::string_view heading_phrase(const Geometry& direction);

} // namespace glibview::glsl::flow
