#pragma once

#include "render/inspect/inspector.hpp"

namespace glibview {

/// A texture that the scene's shaders can read: one of its own, or glman's noise.
struct TextureEntry {
    std::size_t texture = 0; ///< In the scene's; the two after its last are Noise2 and Noise3.
    int unit = 0;
    TextureKind kind = TextureKind::texture2d;
    glm::ivec3 size{0}; ///< Zeros if it failed to load.
    Texels texels = Texels::bytes;
    bool fits_picture = false; ///< Then its size is each frame's.
    bool is_target = false;
    bool changes = false; ///< From frame to frame.
    std::string name;     ///< Its file, or what it is.
    Location where;
    std::vector<std::string> samplers; ///< Those that the file puts on its unit.
};

/// By unit.
std::vector<TextureEntry> list_textures(const Inspector& inspector);

struct TextureView {
    std::size_t texture = 0;    ///< As a TextureEntry has it.
    std::optional<int> channel; ///< One, in grey; otherwise red, green and blue.
    float slice = 0.5;          ///< The p of a 3D texture.

    bool operator==(const TextureView&) const = default;
};

/// Fills `canvas` with the texture as it now stands. A cube map is unfolded into a cross, four faces by
/// three.
Status draw_texture(Inspector& inspector, const TextureView& view, glm::ivec2 size, Canvas& canvas);

} // namespace glibview
