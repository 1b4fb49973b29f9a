#pragma once

#include "render/gl/gl_object.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace glibview::render {

/// A list of uvec4s in a texture, as glsl/lower/emulation.hpp describes it.
struct WordTexture {
    GlTexture texture;
    std::size_t texels = 0;
};

WordTexture upload_words(std::vector<std::uint32_t> words);

/// Runs the program in use on `count` vertices of the bound arrays, and captures each one's record with
/// transform feedback.
WordTexture capture_transform_feedback(std::size_t count, int texels_each, std::size_t first = 0);

/// Copies the words from the GPU, which waits for all that has been drawn.
std::vector<std::uint32_t> read_back_words(const WordTexture& words);

} // namespace glibview::render
