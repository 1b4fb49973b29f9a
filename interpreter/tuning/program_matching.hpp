#pragma once

#include "scene/scene.hpp"

#include <cstdint>

// Matches the Programs of an edited file with those of the version before, even if they were renamed, moved
// or copied.
namespace glibview::tuning {

/// A hash that is the same on every system and in every version, since it is stored.
std::uint64_t stable_hash(std::string_view text);

/// What a Program is recognised by. All fields but the name are hashes.
struct ProgramFingerprint {
    std::string name;
    std::uint64_t shaders = 0;
    std::uint64_t values = 0;     ///< The values of its uniforms, as the file gives them.
    std::uint64_t shapes = 0;     ///< The commands that draw with the Program; 0 if there are none.
    std::uint64_t transforms = 0; ///< The model matrices of its draws.

    auto operator<=>(const ProgramFingerprint&) const = default;
};

/// The fingerprint of each of scene.programs.
std::vector<ProgramFingerprint> fingerprints_of(const scene::Scene& scene);

struct ProgramMatch {
    std::size_t earlier = 0;
    /// Another Program matches the earlier one too, and nothing tells which of the two is the original.
    bool is_copy = false;
};

/// Finds the match in `earlier`, if any, of each Program of `now`. From `first_removed` on, `earlier` holds
/// Programs that had already been removed from the file.
std::vector<std::optional<ProgramMatch>> match_programs(std::span<const ProgramFingerprint> earlier,
                                                        std::size_t first_removed,
                                                        std::span<const ProgramFingerprint> now);

} // namespace glibview::tuning
