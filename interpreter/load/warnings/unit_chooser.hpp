#pragma once

#include "load/loaded_scene.hpp"

#include <set>

namespace glibview::load {

/// Guesses which textures were meant for the samplers that a Program gives no unit.
class UnitChooser {
public:
    UnitChooser(const LoadedScene& loaded, std::size_t program);

    struct Choice {
        int unit = 0;
        /// False if the scene has no spare texture. The unit is then free for a new one.
        bool has_texture = false;
    };

    /// Chooses a unit that the Program neither reads nor draws into, and that was not chosen before.
    Choice choose(const glsl::Type& sampler, scene::TextureKind kind);

private:
    const scene::Scene& scene_;
    std::set<int> taken_;
    std::set<int> read_by_others_;
};

} // namespace glibview::load
