#pragma once

#include "support/scratch_folder.hpp"

namespace glibview::bench {

/// Holds the benchmarks' files, with oval.vert and oval.frag, and their core forms bare.vert and bare.frag.
const test::ScratchFolder& workspace();

/// A unit sphere with normals and st, of about that many triangles. It is written once.
Path sphere_model(int triangles);

/// scenes/oval.glib with `shapes` in place of its Sphere.
Path oval_scene(std::string_view name, std::string_view shapes);

/// A scene with `count` of "lines", "shapes", "spheres" (from a For), "variables" (each from the last),
/// "uniforms", "statements" (in a shader) or "triangles".
Path scene_with(std::string_view things, int count);

/// A folder of that many small scenes, as a class hands in: each has its own shaders.
Path folder_of_scenes(int count);

} // namespace glibview::bench
