#pragma once

#include "base/diagnostics.hpp"

#include <span>

namespace glibview::grade {

struct ChosenScenes {
    std::vector<Path> scenes;
    Diagnostics notes; ///< A note for each .glib that is left out.
};

/// Whose the files are. One student's copy of the course's sample program is no scene if they have another.
enum class Authors { one, many };

/// Chooses the scenes among some .glib and C++ files, in their order. It leaves out the C++ files that draw
/// no shaders, and what is left over from the course's template.
ChosenScenes choose_scenes(const Files& files, std::span<const Path> candidates, Authors authors);

} // namespace glibview::grade
