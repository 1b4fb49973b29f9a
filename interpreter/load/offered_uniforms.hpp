#pragma once

#include "glsl/front_end.hpp"
#include "scene/scene.hpp"

namespace glibview {

/// A value that a shader gets by declaring a uniform of the right name and type. Unlike a Supplied one, it
/// gives way to an initialiser and to --set.
struct Offered {
    enum class Kind {
        camera, ///< A named one's matrix.
        model,
        view,
        projection,
        model_view,
        view_projection,
        model_view_projection,
        eye_normals, ///< The matrix that takes normals there.
        world_normals,
        eye_position,
        // Shadertoy's.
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
        // Other tools'.
        mouse_buttons,
        calendar_date, ///< Its months count from 1, and those of `date` from 0.
        texture_size,
    };

    Kind kind = Kind::model;
    std::size_t camera = 0;
    bool is_guessed = false;                ///< It takes GuessNames.
    const glsl::Uniform* sampler = nullptr; ///< The one whose texture a `texture_size` measures.

    bool follows_clock() const;
};

/// Nothing for a uniform of another name or type, or with an initialiser.
std::optional<Offered> offered_uniform(const Scene& scene, const glsl::Program& shaders,
                                       const glsl::Uniform& uniform);

/// The scene's own names that a uniform of this type could have, for suggestions.
std::vector<std::string> scene_matrix_names(const Scene& scene, const glsl::Type& type);

} // namespace glibview
