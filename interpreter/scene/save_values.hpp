#pragma once

#include "scene/scene.hpp"

namespace glibview {

struct EditedScene {
    std::string text;
    std::size_t changed = 0; ///< How many uniforms.
    std::vector<std::string>
        left_out; ///< Uniforms that follow Keytimes or an expression, or have no Program to hold them.
};

/// The scene's .glib with `values` in place of those that it has, and every other byte as it was. A uniform
/// that its Program doesn't name is added to the end of that command. Numbers are written so that glman reads
/// them.
EditedScene with_values(const Scene& scene, const Values& values);

} // namespace glibview
