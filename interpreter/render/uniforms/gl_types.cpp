#include "render/uniforms/active_uniform.hpp"

#include <fmt/format.h>

#include <array>

namespace glibview::render {
namespace {

using glsl::BaseType;

std::map<GLenum, glsl::Type> make_gl_types() {
    std::map<GLenum, glsl::Type> types;
    const auto add_vectors = [&](BaseType base, std::array<GLenum, 4> names) {
        for (int rows = 1; rows <= 4; ++rows)
            types[names[rows - 1]] = {base, rows};
    };
    add_vectors(BaseType::float_, {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4});
    add_vectors(BaseType::double_, {GL_DOUBLE, GL_DOUBLE_VEC2, GL_DOUBLE_VEC3, GL_DOUBLE_VEC4});
    add_vectors(BaseType::integer, {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4});
    add_vectors(BaseType::unsigned_integer,
                {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4});
    add_vectors(BaseType::boolean, {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4});

    const auto add_matrices = [&](BaseType base, std::array<GLenum, 9> names) {
        for (int i = 0; i < 9; ++i)
            types[names[i]] = {base, 2 + i % 3, 2 + i / 3};
    };
    add_matrices(BaseType::float_,
                 {GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4, GL_FLOAT_MAT3x2, GL_FLOAT_MAT3,
                  GL_FLOAT_MAT3x4, GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4});
    add_matrices(BaseType::double_,
                 {GL_DOUBLE_MAT2, GL_DOUBLE_MAT2x3, GL_DOUBLE_MAT2x4, GL_DOUBLE_MAT3x2, GL_DOUBLE_MAT3,
                  GL_DOUBLE_MAT3x4, GL_DOUBLE_MAT4x2, GL_DOUBLE_MAT4x3, GL_DOUBLE_MAT4});

    const auto add_samplers = [&](std::string_view shape, std::initializer_list<GLenum> names) {
        constexpr std::array patterns{"sampler{}", "isampler{}", "usampler{}", "sampler{}Shadow"};
        for (std::size_t i = 0; const GLenum name : names)
            types[name] = glsl::type_named(fmt::format(fmt::runtime(patterns[i++]), shape)).value();
    };
    add_samplers("1D", {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D, GL_SAMPLER_1D_SHADOW});
    add_samplers("2D", {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D, GL_SAMPLER_2D_SHADOW});
    add_samplers("3D", {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D});
    add_samplers(
        "Cube", {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE, GL_SAMPLER_CUBE_SHADOW});
    add_samplers("1DArray", {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY, GL_UNSIGNED_INT_SAMPLER_1D_ARRAY,
                             GL_SAMPLER_1D_ARRAY_SHADOW});
    add_samplers("2DArray", {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY, GL_UNSIGNED_INT_SAMPLER_2D_ARRAY,
                             GL_SAMPLER_2D_ARRAY_SHADOW});
    add_samplers("CubeArray", {GL_SAMPLER_CUBE_MAP_ARRAY, GL_INT_SAMPLER_CUBE_MAP_ARRAY,
                               GL_UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY, GL_SAMPLER_CUBE_MAP_ARRAY_SHADOW});
    add_samplers("2DRect", {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT, GL_UNSIGNED_INT_SAMPLER_2D_RECT,
                            GL_SAMPLER_2D_RECT_SHADOW});
    add_samplers("Buffer", {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER, GL_UNSIGNED_INT_SAMPLER_BUFFER});
    add_samplers("2DMS", {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE,
                          GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE});
    add_samplers("2DMSArray", {GL_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
                               GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY});
    types[GL_IMAGE_2D] = glsl::type_named("image2D").value();
    types[GL_INT_IMAGE_2D] = glsl::type_named("iimage2D").value();
    types[GL_UNSIGNED_INT_IMAGE_2D] = glsl::type_named("uimage2D").value();
    return types;
}

} // namespace

std::optional<glsl::Type> glsl_type(GLenum type) {
    static const std::map<GLenum, glsl::Type> types = make_gl_types();
    const auto found = types.find(type);
    return found == types.end() ? std::nullopt : std::optional(found->second);
}

} // namespace glibview::render
