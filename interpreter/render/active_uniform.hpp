#pragma once

#include "render/empty_texture.hpp"
#include "scene/parameter.hpp"

namespace glibview {

/// Where a member of a uniform block lies, in bytes.
struct BlockPlace {
    std::size_t block = 0;
    std::size_t offset = 0;
    std::size_t array_stride = 0;
    std::size_t matrix_stride = 0;
    bool is_row_major = false;
};

/// A uniform that survived linking.
struct ActiveUniform {
    std::string name; ///< As the user or the compatibility profile has it; an array's has no "[0]".
    glsl::Type type;  ///< An array's size is of the part that is used.
    GLint location = -1;
    Value initial;
    /// Each sampler has texture units of its own, whatever the scene calls them: OpenGL refuses two kinds of
    /// sampler on one unit, and some drivers have few. An image has image units likewise.
    int first_unit = 0;
    EmptyTexture empty;
    std::optional<BlockPlace> in_block; ///< Then it has no location.
};

/// By its index in a linked program. Nothing for a type that no scene can set.
std::optional<ActiveUniform> describe_uniform(GLuint program, GLuint index);

/// Those outside blocks, of a linked program that is in use. Gives each sampler its units.
std::vector<ActiveUniform> list_active_uniforms(GLuint program);

/// Sets a uniform, not a sampler, of the program in use. `value` has whole elements, already fitted.
void upload_uniform(const ActiveUniform& uniform, const Value& value);

} // namespace glibview
