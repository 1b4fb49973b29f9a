#include "render/uniforms/uniform_blocks.hpp"

#include <cstring>

namespace glibview::render {
namespace {

std::size_t block_property(GLuint program, GLuint block, GLenum property) {
    GLint value = 0;
    glGetActiveUniformBlockiv(program, block, property, &value);
    return static_cast<std::size_t>(value);
}

BlockMemberLayout place_of(GLuint program, GLuint block, GLuint uniform) {
    const auto property = [&](GLenum name) {
        GLint value = 0;
        glGetActiveUniformsiv(program, 1, &uniform, name, &value);
        return static_cast<std::size_t>(value);
    };
    return {block, property(GL_UNIFORM_OFFSET), property(GL_UNIFORM_ARRAY_STRIDE),
            property(GL_UNIFORM_MATRIX_STRIDE), property(GL_UNIFORM_IS_ROW_MAJOR) != 0};
}

template <class Number>
void write_number(std::vector<std::byte>& bytes, std::size_t offset, double value) {
    const auto number = static_cast<Number>(value);
    if (offset + sizeof number <= bytes.size())
        std::memcpy(&bytes[offset], &number, sizeof number);
}

} // namespace

std::vector<UniformBlock> list_uniform_blocks(GLuint program, std::vector<ActiveUniform>& uniforms) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    std::vector<UniformBlock> blocks;
    for (GLuint block = 0; block < static_cast<GLuint>(count); ++block) {
        blocks.push_back({GlBuffer::create(), block_property(program, block, GL_UNIFORM_BLOCK_DATA_SIZE)});
        glUniformBlockBinding(program, block, block);

        std::string name(block_property(program, block, GL_UNIFORM_BLOCK_NAME_LENGTH), '\0');
        GLsizei length = 0;
        glGetActiveUniformBlockName(program, block, static_cast<GLsizei>(name.size()), &length, name.data());
        name.resize(static_cast<std::size_t>(length));
        std::vector<GLint> members(block_property(program, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS));
        if (!members.empty())
            glGetActiveUniformBlockiv(program, block, GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES,
                                      members.data());
        for (const GLint index : members) {
            auto member = describe_uniform(program, static_cast<GLuint>(index));
            if (!member)
                continue;
            // The elements of an array of blocks share their members: "Light.color" is "Light[1].color" here.
            if (name.ends_with(']'))
                member->name.replace(0, member->name.find('.'), name);
            member->in_block = place_of(program, block, static_cast<GLuint>(index));
            uniforms.push_back(std::move(*member));
        }
    }
    return blocks;
}

BlockContents::BlockContents(std::span<const UniformBlock> blocks) : blocks_(blocks) {
    for (const UniformBlock& block : blocks)
        bytes_.emplace_back(block.size_bytes);
}

void BlockContents::set(const ActiveUniform& member, const BlockMemberLayout& place,
                        const scene::Value& value) {
    const glsl::BaseType base = member.type.base;
    const auto write = base == glsl::BaseType::float_             ? write_number<GLfloat>
                       : base == glsl::BaseType::double_          ? write_number<GLdouble>
                       : base == glsl::BaseType::unsigned_integer ? write_number<GLuint>
                                                                  : write_number<GLint>;
    const std::size_t size = base == glsl::BaseType::double_ ? sizeof(GLdouble) : sizeof(GLfloat);
    const auto rows = static_cast<std::size_t>(member.type.rows);
    const auto components = static_cast<std::size_t>(member.type.components());
    for (std::size_t i = 0; i < value.size(); ++i) {
        std::size_t vector = i % components / rows;
        std::size_t component = i % rows;
        if (place.is_row_major && member.type.columns > 1)
            std::swap(vector, component);
        write(bytes_[place.block],
              place.offset + i / components * place.array_stride + vector * place.matrix_stride +
                  component * size,
              value[i]);
    }
}

void BlockContents::upload_and_bind() const {
    for (GLuint i = 0; i < blocks_.size(); ++i) {
        glBindBufferBase(GL_UNIFORM_BUFFER, i, blocks_[i].buffer);
        glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(bytes_[i].size()), bytes_[i].data(),
                     GL_STREAM_DRAW);
    }
}

} // namespace glibview::render
