#include "engine/memory_estimate.hpp"

#include <set>

namespace glibview::engine {
namespace {

std::uint64_t bytes_of(const geometry::Mesh& mesh) {
    std::uint64_t bytes = std::span(mesh.indices).size_bytes();
    for (const geometry::VertexArray& array : mesh.arrays)
        bytes += std::span(array.values).size_bytes();
    return bytes;
}

} // namespace

std::uint64_t MemoryEstimate::bytes_to_draw(glm::ivec2 size, int samples) const {
    constexpr std::uint64_t bytes_per_sample = 8; // A colour and a depth.
    // Readback needs copies of the picture, and the inspector has render targets of its own.
    constexpr std::uint64_t readback_bytes_per_pixel = 100;
    const auto pixels = static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
    return fixed_bytes + pixels * (bytes_per_pixel + readback_bytes_per_pixel + bytes_per_sample * samples);
}

MemoryEstimate estimate_memory(const load::LoadedScene& loaded) {
    // A texture also has mipmaps. A render target or a buffer has a copy of its contents at the start of the
    // frame, and the debugger's replay has two more.
    constexpr std::uint64_t copies_of_a_texture = 6;
    constexpr std::uint64_t largest_texel_bytes = 16;
    MemoryEstimate need;
    for (const auto& mesh : std::set(loaded.meshes.begin(), loaded.meshes.end()))
        need.fixed_bytes += mesh ? 2 * bytes_of(*mesh) : 0;
    std::set images{loaded.noise2, loaded.noise3};
    for (const load::LoadedTexture& texture : loaded.textures)
        images.insert(texture.images.begin(), texture.images.end());
    for (const auto& image : images)
        need.fixed_bytes += image ? copies_of_a_texture * image->data.size() : 0;
    for (const scene::Texture& texture : loaded.scene.textures) {
        need.fixed_bytes += copies_of_a_texture * texture.empty_bytes();
        need.bytes_per_pixel += texture.matches_frame_size ? copies_of_a_texture * largest_texel_bytes : 0;
    }
    for (const scene::Buffer& buffer : loaded.scene.compute.buffers)
        need.fixed_bytes += 4 * buffer.bytes;
    return need;
}

Failure out_of_memory_failure() {
    return {.message =
                "this scene needs too much memory, so it was stopped; lower a tessellation level, a geometry "
                "shader's max_vertices or the size of a shader, or make the picture smaller",
            .code = "out-of-memory"_code};
}

} // namespace glibview::engine
