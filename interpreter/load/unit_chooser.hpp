#pragma once

#include "load/loaded_scene.hpp"

#include <set>

namespace glibview {

/// Guesses which textures were meant for the samplers that a Program gives no unit.
class UnitChooser {
public:
    UnitChooser(const LoadedScene& loaded, std::size_t program);

    struct Choice {
        int unit = 0;
        bool has_texture = false; ///< Otherwise the scene has none to spare, and the unit is free for one.
    };

    /// Never a unit that the Program reads or draws into, nor one that was chosen before.
    Choice choose(const glsl::Type& sampler, TextureKind kind);

private:
    const Scene& scene_;
    std::set<int> taken_;
    std::set<int> read_by_others_;
};

} // namespace glibview
