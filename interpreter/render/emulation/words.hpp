#pragma once

#include "render/gl_object.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace glibview {

/// A list of uvec4s in a texture, as glsl/lower/emulation.hpp describes it.
struct Words {
    GlTexture texture;
    std::size_t texels = 0;
};

Words upload_words(std::vector<std::uint32_t> words);

/// Runs the program in use on `count` vertices of the bound arrays, and captures each one's record with
/// transform feedback.
Words record_words(std::size_t count, int texels_each, std::size_t first = 0);

/// Copies the words from the GPU, which waits for all that has been drawn.
std::vector<std::uint32_t> read_words(const Words& words);

} // namespace glibview
