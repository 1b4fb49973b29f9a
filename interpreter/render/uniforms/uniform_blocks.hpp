#pragma once

#include "render/uniforms/active_uniform.hpp"

#include <span>

namespace glibview::render {

/// The buffer behind a uniform block, or behind one element of an array of them.
struct UniformBlock {
    GlBuffer buffer;
    std::size_t size_bytes = 0;
};

/// Gives each block of a linked program a buffer, and adds its members to `uniforms`.
std::vector<UniformBlock> list_uniform_blocks(GLuint program, std::vector<ActiveUniform>& uniforms);

/// The contents of a program's blocks, for one draw. They start as zeros.
class BlockContents {
public:
    explicit BlockContents(std::span<const UniformBlock> blocks);

    /// Writes one member. `value` must have whole elements that fit the member's type.
    void set(const ActiveUniform& member, const BlockMemberLayout& place, const scene::Value& value);
    void upload_and_bind() const;

private:
    std::span<const UniformBlock> blocks_;
    std::vector<std::vector<std::byte>> bytes_;
};

} // namespace glibview::render
