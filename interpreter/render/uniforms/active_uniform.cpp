#include "render/uniforms/active_uniform.hpp"

#include "glsl/lower/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::render {
namespace {

using glsl::BaseType;

/// Arrays' elements are asked for by name, since their locations needn't follow one another.
scene::Value read_initial(GLuint program, const std::string& name, const glsl::Type& type) {
    scene::Value value;
    for (int element = 0; element < std::max(type.array_size, 1); ++element) {
        const std::string element_name = type.array_size > 0 ? fmt::format("{}[{}]", name, element) : name;
        std::array<GLdouble, 16> numbers{};
        // ES has neither glGetUniformdv nor initialisers.
        const GLint location =
            GLAD_GL_VERSION_4_1 != 0 ? glGetUniformLocation(program, element_name.c_str()) : -1;
        if (location >= 0 && type.base == BaseType::opaque) {
            // A sampler or an image holds a unit's number, which a driver may refuse to give as a double.
            GLint unit = 0;
            glGetUniformiv(program, location, &unit);
            numbers[0] = unit;
        } else if (location >= 0) {
            glGetUniformdv(program, location, numbers.data());
        }
        value.insert(value.end(), numbers.begin(), numbers.begin() + type.components());
    }
    return value;
}

template <class Number, class Function, std::size_t N>
void upload_vectors(const ActiveUniform& uniform, const scene::Value& value,
                    const std::array<Function, N>& by_rows) {
    const std::vector<Number> numbers(value.begin(), value.end());
    by_rows[uniform.type.rows - 1](uniform.location, static_cast<GLsizei>(value.size()) / uniform.type.rows,
                                   numbers.data());
}

template <class Number, class Function, std::size_t N>
void upload_matrices(const ActiveUniform& uniform, const scene::Value& value,
                     const std::array<Function, N>& by_shape) {
    const std::vector<Number> numbers(value.begin(), value.end());
    const glsl::Type& type = uniform.type;
    by_shape[3 * (type.columns - 2) + type.rows - 2](
        uniform.location, static_cast<GLsizei>(value.size()) / type.components(), GL_FALSE, numbers.data());
}

} // namespace

std::optional<ActiveUniform> describe_uniform(GLuint program, GLuint index) {
    GLint length = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORM_MAX_LENGTH, &length);
    std::string name(static_cast<std::size_t>(length), '\0');
    GLint size = 0;
    GLenum gl_type = 0;
    glGetActiveUniform(program, index, length, &length, &size, &gl_type, name.data());
    name.resize(static_cast<std::size_t>(length));
    auto type = glsl_type(gl_type);
    if (!type)
        return std::nullopt;
    const GLint location = glGetUniformLocation(program, name.c_str());
    if (name.ends_with("[0]")) {
        name.resize(name.size() - 3);
        type->array_size = size;
    }
    return ActiveUniform{glsl::original_name(name), *type, location, read_initial(program, name, *type)};
}

std::vector<ActiveUniform> list_active_uniforms(GLuint program) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    std::vector<ActiveUniform> uniforms;
    int next_unit = 1; // Unit 0 is for whatever must be bound to be changed.
    int next_image_unit = 0;
    for (GLuint i = 0; i < static_cast<GLuint>(count); ++i) {
        auto uniform = describe_uniform(program, i);
        if (!uniform || uniform->location < 0)
            continue;
        const glsl::OpaqueType* sampler = sampler_of(uniform->type);
        if (sampler != nullptr)
            uniform->empty = make_empty_texture(*sampler);
        if (uniform->type.base == BaseType::opaque) {
            int& next = sampler != nullptr ? next_unit : next_image_unit;
            uniform->first_unit = next;
            std::vector<GLint> units(uniform->initial.size());
            std::ranges::generate(units, [&] { return next++; });
            glUniform1iv(uniform->location, static_cast<GLsizei>(units.size()), units.data());
        }
        uniforms.push_back(std::move(*uniform));
    }
    return uniforms;
}

void upload_uniform(const ActiveUniform& uniform, const scene::Value& value) {
    const BaseType base = uniform.type.base;
    if (uniform.type.columns > 1 && base == BaseType::float_)
        upload_matrices<GLfloat>(uniform, value,
                                 std::array{glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv,
                                            glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv,
                                            glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv});
    else if (uniform.type.columns > 1)
        upload_matrices<GLdouble>(uniform, value,
                                  std::array{glUniformMatrix2dv, glUniformMatrix2x3dv, glUniformMatrix2x4dv,
                                             glUniformMatrix3x2dv, glUniformMatrix3dv, glUniformMatrix3x4dv,
                                             glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv});
    else if (base == BaseType::float_)
        upload_vectors<GLfloat>(uniform, value,
                                std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv});
    else if (base == BaseType::double_)
        upload_vectors<GLdouble>(uniform, value,
                                 std::array{glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv});
    else if (base == BaseType::unsigned_integer)
        upload_vectors<GLuint>(uniform, value,
                               std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv});
    else
        upload_vectors<GLint>(uniform, value,
                              std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv});
}

} // namespace glibview::render
