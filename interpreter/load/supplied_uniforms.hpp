#pragma once

#include "glsl/semantics/type.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glibview {

/// The uniforms that glibview sets wherever a shader declares them, unless the Program gives a value.
enum class Supplied {
    timer,
    seconds,
    mouse,
    resolution,
    noise2,
    noise3,
    face_index,
    face_corners,
    instance,  ///< For emulated stages.
    lighting,  ///< For shaders/opengl1.vert.
    has_color, ///< Likewise.
};

constexpr int noise2_unit = 2;
constexpr int noise3_unit = 3;

std::optional<Supplied> supplied_uniform(std::string_view name);

/// The names that a user's shader may declare with this type, for suggestions.
std::vector<std::string> supplied_uniform_names(const glsl::Type& type);

} // namespace glibview
