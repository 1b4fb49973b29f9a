#pragma once

#include "scene/scene.hpp"

#include <cstdint>

// Tells which Program of an edited file is which, though it be renamed, moved, or copied.
namespace glibview {

/// The same on every system and in every version, since it is stored.
std::uint64_t digest(std::string_view text);

/// What a Program is known by. All but the name are digests.
struct ProgramTraits {
    std::string name;
    std::uint64_t shaders = 0;
    std::uint64_t values = 0; ///< As the file gives them.
    std::uint64_t shapes = 0; ///< The commands that draw with it; 0 if there are none.
    std::uint64_t places = 0; ///< Where they draw.

    auto operator<=>(const ProgramTraits&) const = default;
};

/// One for each of scene.programs.
std::vector<ProgramTraits> traits_of(const Scene& scene);

struct Lineage {
    std::size_t earlier = 0;
    /// Another Program continues the earlier one too, and nothing tells which of them is the original.
    bool is_twin = false;
};

/// For each of `now`, the one of `earlier` that it continues, if any. From `first_lost` on, `earlier` has
/// those that had already gone from the file.
std::vector<std::optional<Lineage>> trace_programs(std::span<const ProgramTraits> earlier,
                                                   std::size_t first_lost,
                                                   std::span<const ProgramTraits> now);

} // namespace glibview
