#pragma once

#include "debug/inspector.hpp"

namespace glibview::debug {

/// A texture that the scene's shaders can read: one of its own, or glman's noise.
struct TextureEntry {
    /// An index in Scene::textures. The two indices after the last stand for Noise2 and Noise3.
    std::size_t texture = 0;
    int unit = 0;
    scene::TextureKind kind = scene::TextureKind::texture2d;
    glm::ivec3 size{0}; ///< Zeros if the texture failed to load.
    scene::EmptyTexelFormat texels = scene::EmptyTexelFormat::bytes;
    bool fits_picture = false; ///< The texture takes the size of each frame.
    bool is_target = false;
    bool changes = false; ///< The scene writes it, so it can differ in each frame.
    std::string name;     ///< The name of the texture's file, or the kind of texture.
    Location where;
    std::vector<std::string> samplers; ///< The sampler uniforms that read its unit.
};

/// The scene's textures, sorted by unit.
std::vector<TextureEntry> list_textures(const Inspector& inspector);

struct TextureView {
    std::size_t texture = 0;    ///< A value of TextureEntry::texture.
    std::optional<int> channel; ///< The one channel to show, in grey. If unset, RGB.
    float slice = 0.5;          ///< The third coordinate, for a 3D texture.

    bool operator==(const TextureView&) const = default;
};

/// Fills `canvas` with the texture as it now stands.
/// A cube map is unfolded into a cross, four faces by three.
Status draw_texture(Inspector& inspector, const TextureView& view, glm::ivec2 size, render::Canvas& canvas);

} // namespace glibview::debug
