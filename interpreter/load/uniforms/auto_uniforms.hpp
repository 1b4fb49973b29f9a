#pragma once

#include "glsl/front_end.hpp"
#include "glsl/semantics/type.hpp"
#include "scene/scene.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glibview::load {

/// A value that a shader gets by declaring a uniform of the right name and type. Unlike a ReservedUniform, it
/// gives way to an initialiser and to --set.
struct AutoUniform {
    enum class Kind {
        camera, ///< The matrix of a named camera.
        model,
        view,
        projection,
        model_view,
        view_projection,
        model_view_projection,
        eye_normals, ///< The matrix that takes normals to eye coordinates.
        world_normals,
        eye_position,
        // These are Shadertoy's.
        resolution,
        seconds,
        frame_seconds,
        frame_number,
        frame_rate,
        drag,
        date,
        sample_rate,
        channel_seconds,
        channel_sizes,
        // These are other tools'.
        mouse_buttons,
        calendar_date, ///< A date whose months count from 1. Those of `date` count from 0.
        texture_size,
    };

    Kind kind = Kind::model;
    std::size_t camera = 0;
    bool is_guessed = false;                ///< True if the name is recognised only under GuessNames.
    const glsl::Uniform* sampler = nullptr; ///< The sampler whose texture a `texture_size` measures.

    bool follows_clock() const;
};

/// The automatic value of a uniform. Returns nothing if its name or type is not recognised,
/// or if it has an initialiser.
std::optional<AutoUniform> find_auto_uniform(const scene::Scene& scene, const glsl::ShaderProgram& shaders,
                                             const glsl::Uniform& uniform);

/// The scene's own names that a uniform of this type could have, for suggestions.
std::vector<std::string> scene_matrix_names(const scene::Scene& scene, const glsl::Type& type);

/// The uniforms that glibview sets wherever a shader declares them, unless the Program gives a value.
enum class ReservedUniform {
    timer,
    seconds,
    mouse,
    resolution,
    noise2,
    noise3,
    face_index,
    face_corners,
    instance,  ///< The instance's index, for emulated stages.
    lighting,  ///< Whether lighting is on, for shaders/opengl1.vert.
    has_color, ///< Whether the draw has a colour, for shaders/opengl1.vert.
};

constexpr int noise2_unit = 2;
constexpr int noise3_unit = 3;

std::optional<ReservedUniform> find_reserved_uniform(std::string_view name);

/// The names that a user's shader may declare with this type, for suggestions.
std::vector<std::string> reserved_uniform_names(const glsl::Type& type);

} // namespace glibview::load
