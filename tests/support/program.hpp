#pragma once

#include "support/scratch_folder.hpp"
#include "system/process.hpp"

#include <glm/glm.hpp>

#include <cstdint>

namespace glibview::test {

/// Whether this is the tests' second run, in which scenes are drawn with OpenGL ES.
bool is_es_run();

/// Whether scenes can be drawn with OpenGL 4.3 or later. The driver is asked, and not glibview.
bool has_compute();

/// Whether the driver is llvmpipe, Mesa's software renderer. The driver is asked, and not glibview.
bool draws_in_software();

/// Runs the built glibview, with no display.
system::ProcessResult run_glibview(std::vector<std::string> arguments, const Path& folder = {},
                                   std::map<std::string, std::optional<std::string>> environment = {});

/// A picture file, decoded.
struct Pixels {
    glm::ivec2 size{0};
    std::vector<std::uint8_t> rgb; ///< Top row first.

    /// From 0 to 255. The origin is at the lower left, as gl_FragCoord's is.
    glm::ivec3 at(int x, int y) const;
    /// True if all pixels have the same colour, or if there is no picture.
    bool is_one_color() const;
    bool operator==(const Pixels&) const = default;
};

/// Empty, and the test fails, if it can't be read.
Pixels read_pixels(const Path& file);

/// The picture of `glibview render SCENE OPTIONS...`. The test fails unless that succeeds.
Pixels render(const Path& scene, std::vector<std::string> options = {});

/// The greatest difference in any channel.
int color_distance(glm::ivec3 a, glm::ivec3 b);

/// A colour from 0 to 1, clamped, as a picture holds it.
glm::ivec3 as_bytes(glm::vec3 color);

} // namespace glibview::test
