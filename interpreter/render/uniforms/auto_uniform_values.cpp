
#include "glsl/semantics/preamble.hpp"
#include "load/uniforms/samplers.hpp"
#include "render/uniforms/bound_program.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <cmath>
#include <ctime>

namespace glibview::render {
namespace {

constexpr double shadertoy_frame_rate = 60;

template <glm::length_t side>
scene::Value matrix_numbers(const glm::mat<side, side, float>& matrix) {
    return {glm::value_ptr(matrix), glm::value_ptr(matrix) + side * side};
}

scene::Value normal_matrix_numbers(const glm::mat4& transform, int side) {
    const glm::mat3 normals = glm::transpose(glm::inverse(glm::mat3(transform)));
    return side == 3 ? matrix_numbers(normals) : matrix_numbers(glm::mat4(normals));
}

/// The date and time. They start as the real ones and then follow the scene's clock, so that a paused picture
/// stands still.
scene::Value date_numbers(double seconds, int first_month) {
    static const std::tm start = [] {
        const std::time_t now = std::time(nullptr);
        return *std::localtime(&now); // NOLINT(concurrency-mt-unsafe): only the engine's thread draws.
    }();
    return {start.tm_year + 1900., 1. * start.tm_mon + first_month, 1. * start.tm_mday,
            3600. * start.tm_hour + 60. * start.tm_min + start.tm_sec + seconds};
}

/// A Shadertoy buffer often initialises itself when iFrame is 0. So an animation counts the frames that are
/// drawn, and not the time.
double shadertoy_frame_number(const DrawInputs& inputs) {
    return inputs.scene.animate ? static_cast<double>(inputs.frames_passed)
                                : std::floor(inputs.frame.seconds * shadertoy_frame_rate + 1e-6);
}

scene::Value auto_uniform_numbers(const load::AutoUniform& automatic, int side, const DrawInputs& inputs) {
    using Kind = load::AutoUniform::Kind;
    const FixedFunctionState& fixed = inputs.fixed_function;
    const glm::dvec2 size = inputs.target_size;
    switch (automatic.kind) {
    case Kind::camera: return matrix_numbers(inputs.cameras[automatic.camera]);
    case Kind::model: return matrix_numbers(fixed.model);
    case Kind::view: return matrix_numbers(fixed.view);
    case Kind::projection: return matrix_numbers(fixed.projection);
    case Kind::model_view: return matrix_numbers(fixed.model_view);
    case Kind::view_projection: return matrix_numbers(fixed.projection * fixed.view);
    case Kind::model_view_projection: return matrix_numbers(fixed.projection * fixed.model_view);
    case Kind::eye_normals: return normal_matrix_numbers(fixed.model_view, side);
    case Kind::world_normals: return normal_matrix_numbers(fixed.model, side);
    case Kind::eye_position: {
        const glm::vec4 eye = glm::inverse(fixed.view)[3];
        return {eye.x, eye.y, eye.z};
    }
    case Kind::resolution: return {size.x, size.y, 1};
    case Kind::seconds: return {inputs.frame.seconds};
    case Kind::frame_seconds: return {1 / shadertoy_frame_rate};
    case Kind::frame_number: return {shadertoy_frame_number(inputs)};
    case Kind::frame_rate: return {shadertoy_frame_rate};
    case Kind::drag: {
        const glm::dvec4 drag = inputs.frame.drag * glm::dvec4(size, size);
        return {drag.x, drag.y, drag.z, drag.w};
    }
    case Kind::date: return date_numbers(inputs.frame.seconds, 0);
    case Kind::calendar_date: return date_numbers(inputs.frame.seconds, 1);
    case Kind::mouse_buttons: return {inputs.frame.drag.z > 0 ? 1. : 0., 0, 0, 0};
    case Kind::sample_rate: return {44100};
    case Kind::channel_seconds: return scene::Value(4, inputs.frame.seconds);
    case Kind::channel_sizes:
    case Kind::texture_size: break;
    }
    return {};
}

/// The size of the texture that a sampler reads. Nothing if that texture takes the picture's size.
std::optional<glm::ivec3> size_read_by(const load::LoadedScene& loaded, const load::SamplerBinding& sampler) {
    const auto index = loaded.scene.texture_on(sampler.unit, sampler.kind, loaded.scene.textures.size());
    if (!index) {
        const auto& noise = sampler.kind == scene::TextureKind::texture3d ? loaded.noise3 : loaded.noise2;
        return noise && sampler.reads_noise(loaded.scene) ? noise->size : glm::ivec3(0);
    }
    const scene::Texture& texture = loaded.scene.textures[*index];
    if (texture.matches_frame_size)
        return std::nullopt;
    const auto& images = loaded.textures[*index].images;
    return images.empty() ? texture.empty_size : images.front()->size;
}

AutoUniformValue channel_sizes(const load::LoadedScene& loaded, std::size_t program) {
    std::array<std::optional<glm::ivec3>, 4> sizes;
    for (int channel = 0; channel < std::ssize(sizes); ++channel)
        sizes[channel] = size_read_by(loaded, {.unit = channel});
    for (const load::SamplerBinding& sampler : load::samplers_of(loaded, program)) {
        if (const auto channel = glsl::shadertoy_channel(sampler.uniform->name);
            channel && *channel < std::ssize(sizes))
            sizes[*channel] = size_read_by(loaded, sampler);
    }
    return [sizes](const DrawInputs& inputs) {
        scene::Value numbers;
        for (const std::optional<glm::ivec3>& known : sizes) {
            const glm::dvec3 size = known.value_or(glm::ivec3(inputs.frame.size, 1));
            numbers.insert(numbers.end(), {size.x, size.y, size.z});
        }
        return numbers;
    };
}

AutoUniformValue texture_size(const load::LoadedScene& loaded, std::size_t program,
                              const glsl::Uniform& uniform) {
    std::optional<glm::ivec3> known;
    for (const load::SamplerBinding& sampler : load::samplers_of(loaded, program))
        known = sampler.uniform == &uniform ? size_read_by(loaded, sampler) : known;
    return [known](const DrawInputs& inputs) {
        const glm::dvec2 size = known.value_or(glm::ivec3(inputs.frame.size, 1));
        return scene::Value{size.x, size.y};
    };
}

} // namespace

AutoUniformValue auto_uniform_value(const load::LoadedScene& loaded, std::size_t program,
                                    const glsl::Uniform& uniform) {
    const auto automatic = load::find_auto_uniform(loaded.scene, *loaded.shaders[program], uniform);
    if (!automatic)
        return {};
    if (automatic->kind == load::AutoUniform::Kind::channel_sizes)
        return channel_sizes(loaded, program);
    if (automatic->kind == load::AutoUniform::Kind::texture_size)
        return texture_size(loaded, program, *automatic->sampler);
    return [automatic = *automatic, side = uniform.type.columns](const DrawInputs& inputs) {
        return auto_uniform_numbers(automatic, side, inputs);
    };
}

} // namespace glibview::render
