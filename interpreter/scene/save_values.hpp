#pragma once

#include "scene/scene.hpp"

namespace glibview::scene {

struct EditedScene {
    std::string text;
    std::size_t changed = 0; ///< How many uniforms were changed.
    /// The uniforms that could not be saved: they follow Keytimes or an expression, or have no Program to
    /// hold them.
    std::vector<std::string> left_out;
};

/// Returns the scene's text with `values` in place of the written ones, and every other byte unchanged. A
/// uniform that its Program doesn't name is added to the end of that command. Numbers are written so that
/// glman can read them.
EditedScene with_values(const Scene& scene, const Values& values);

} // namespace glibview::scene
