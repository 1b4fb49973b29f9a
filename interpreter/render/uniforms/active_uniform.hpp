#pragma once

#include "render/resources/empty_texture.hpp"
#include "scene/parameter.hpp"

namespace glibview::render {

/// The layout of a member of a uniform block. The offset and the strides are in bytes.
struct BlockMemberLayout {
    std::size_t block = 0;
    std::size_t offset = 0;
    std::size_t array_stride = 0;
    std::size_t matrix_stride = 0;
    bool is_row_major = false;
};

/// A uniform that survived linking.
struct ActiveUniform {
    /// The name that the user or the compatibility profile gives it. An array's name has no "[0]".
    std::string name;
    glsl::Type type; ///< An array's size covers only the part that is used.
    GLint location = -1;
    scene::Value initial;
    /// Each sampler has texture units of its own, whatever numbers the scene uses: OpenGL refuses two kinds
    /// of sampler on one unit, and some drivers have few units.
    /// Each image uniform has image units of its own too.
    int first_unit = 0;
    EmptyTexture empty;
    std::optional<BlockMemberLayout> in_block; ///< Set for a block's member, which has no location.
};

/// Describes the uniform of that index in a linked program. Nothing for a type that no scene can set.
std::optional<ActiveUniform> describe_uniform(GLuint program, GLuint index);

/// Lists the uniforms outside blocks, and gives each sampler its units.
/// The program must be linked and in use.
std::vector<ActiveUniform> list_active_uniforms(GLuint program);

/// Sets a uniform of the program in use. It must not be a sampler. `value` must have whole elements that fit
/// the uniform's type.
void upload_uniform(const ActiveUniform& uniform, const scene::Value& value);

/// The GLSL type for one of OpenGL's type constants, such as GL_FLOAT_VEC3. Nothing for an atomic counter, or
/// for an image that is not 2D.
std::optional<glsl::Type> glsl_type(GLenum type);

} // namespace glibview::render
