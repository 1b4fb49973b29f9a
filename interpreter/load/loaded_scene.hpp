#pragma once

#include "base/limits.hpp"
#include "geometry/mesh.hpp"
#include "glsl/front_end.hpp"
#include "image/image.hpp"
#include "load/scene_summary.hpp"

#include <memory>
#include <set>

namespace glibview::load {

/// Models' texture maps are on units past those that a scene can name. The first such unit is white, for
/// parts that have no map.
constexpr int white_map_unit = limits::texture_unit + 1;

struct LoadedTexture {
    /// One image for each file. Empty if the texture is empty, or if a file couldn't be read.
    std::vector<std::shared_ptr<const image::Image>> images;
    bool usable = false;
};

/// A scene with all that it names. It never changes, and any thread may read it. Whatever failed to load
/// is null here and has an error in `diagnostics`; the rest can still be drawn.
struct LoadedScene : SceneSummary {
    /// One for each of scene.programs. An entry is also null if nothing needs that Program.
    std::vector<std::shared_ptr<const glsl::ShaderProgram>> shaders;
    std::vector<std::shared_ptr<const geometry::Mesh>> meshes; ///< One for each of scene.draws.
    std::vector<LoadedTexture> textures;                       ///< One for each of scene.textures.
    /// The unit of each model's first map; the others follow.
    std::map<const geometry::Mesh*, int> first_map_units;
    /// The noise textures. Each is null unless a shader uses it.
    std::shared_ptr<const image::Image> noise2, noise3;
    /// The dependencies that were named as pictures, models or materials, and could not be read as such.
    std::set<Path> unreadable_files;
    /// For a lone fragment shader: the scene with guessed values,
    /// which is drawn if this one's picture is blank.
    std::shared_ptr<const LoadedScene> with_guesses;
};

inline int map_unit(const LoadedScene& loaded, const geometry::Mesh& mesh, const geometry::MeshPart& part) {
    return part.texture_index ? loaded.first_map_units.at(&mesh) + static_cast<int>(*part.texture_index)
                              : white_map_unit;
}

/// The shader variant that a draw needs, for the OpenGL 1 state that a core profile lacks.
glsl::ShaderVariant variant_for(const LoadedScene& loaded, std::size_t draw);

} // namespace glibview::load
