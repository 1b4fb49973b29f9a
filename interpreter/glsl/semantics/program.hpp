#pragma once

#include "base/diagnostics.hpp"
#include "glsl/semantics/target.hpp"
#include "glsl/semantics/tool_inputs.hpp"
#include "glsl/semantics/type.hpp"
#include "scene/primitive.hpp"
#include "scene/stage.hpp"

#include <memory>

namespace glibview::glsl {

struct Shader;

/// What a shader was written for. The later ones declare names for it.
enum class Host { glman, three_js, shadertoy, isf, glsl_canvas };

/// Whether the host draws a buffer without blending, and gives one that reads itself its previous frame.
inline bool has_double_buffers(Host host) {
    return host != Host::glman && host != Host::three_js;
}

struct ProgramSource {
    Location where;          ///< The Program command, for faults that belong to no one stage.
    PerStage<Source> stages; ///< A compute stage alone, or else at least vertex and fragment.
    bool gstap = false;
    std::optional<Primitive> geometry_input;
    std::optional<Primitive> geometry_output;
    PerStage<bool> is_supplied{}; ///< By glibview, because the scene names no file for the stage.
    Target target = Target::desktop;
    bool needs_color = true; ///< Not if it draws only depths.
    bool draws_into_texture = false;
    bool guesses_names = false;
    std::string pass_macro; ///< Is defined in the fragment shader to choose one of its passes: "BUFFER_0".
    Source common_code;     ///< Shadertoy's Common tab, which is read before the fragment shader.
};

/// A uniform of the user's, in any stage, for which the scene can give a value. The members of a structure or
/// a block are listed one by one, as "light.color". Those that stand for a built-in (uModelViewMatrix) are
/// not listed.
struct Uniform {
    std::string name;
    Type type;
    Location where;    ///< Its name in the first declaration.
    bool used = false; ///< Read by code that main() can reach.
    bool has_initialiser = false;
    std::optional<int> binding; ///< A sampler's layout(binding = n), which lowering removes.
    /// What OpenGL calls it, if that differs: "Light.color" for `uniform Light { vec3 color; } light;`.
    std::string linked_name;
    std::string_view image_format; ///< From its layout, such as "rgba8"; empty if that has none.
};

/// The stages of a program, and what they mean together.
struct Program {
    ProgramSource source;
    PerStage<std::shared_ptr<const Shader>> shaders;
    std::vector<Source> files; ///< Of all stages, with what they include.
    std::vector<Uniform> uniforms;
    /// Where the vertex shader first reads texture coordinates, if they go on to affect the picture.
    std::optional<Location> reads_tex_coords;
    std::optional<Location> reads_tangents; ///< Where it first reads them at all.
    /// What the geometry and tessellation stages take and make, if there are any.
    std::optional<Primitive> geometry_takes;
    std::optional<Primitive> geometry_makes;
    std::optional<Primitive> tessellation_makes;
    Host host = Host::glman;
    ToolInputs tool_inputs;
    bool writes_point_size = false; ///< In the last stage before the fragment stage.
    bool failed = false;            ///< An error was reported, and the driver needn't be asked.
};

} // namespace glibview::glsl
