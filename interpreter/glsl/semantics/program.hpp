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

namespace flow {
struct DataFlow;
}

/// The program that a shader was written for. All but glman declare some names for the shader.
enum class ShaderEnvironment { glman, three_js, shadertoy, isf, glsl_canvas };

/// Whether the environment draws a buffer without blending,
/// and gives one that reads itself its previous frame.
inline bool has_double_buffers(ShaderEnvironment environment) {
    return environment != ShaderEnvironment::glman && environment != ShaderEnvironment::three_js;
}

struct ProgramSource {
    Location where;                 ///< The Program command, for errors that belong to no one stage.
    scene::PerStage<Source> stages; ///< A compute stage alone, or else at least vertex and fragment.
    bool gstap = false;
    std::optional<scene::Primitive> geometry_input;
    std::optional<scene::Primitive> geometry_output;
    /// True where glibview supplies the shader, because the scene names no file for the stage.
    scene::PerStage<bool> is_supplied{};
    TargetApi target = TargetApi::desktop;
    bool needs_color = true; ///< False if the program draws only depths.
    bool draws_into_texture = false;
    bool guesses_names = false;
    /// A macro such as "BUFFER_0", which is defined in the fragment shader to choose one of its passes.
    std::string pass_macro;
    Source common_code; ///< Shadertoy's Common tab, which is read before the fragment shader.
};

/// A uniform of the user's, in any stage, for which the scene can give a value. The members of a structure or
/// a block are listed one by one, as "light.color". Those that stand for a built-in (uModelViewMatrix) are
/// not listed.
struct Uniform {
    std::string name;
    Type type;
    Location where;    ///< The name in the first declaration.
    bool used = false; ///< True if code that main() can reach reads the uniform.
    bool has_initialiser = false;
    std::optional<int> binding; ///< A sampler's layout(binding = n), which lowering removes.
    /// OpenGL's name for the uniform, if that differs:
    /// "Light.color" for `uniform Light { vec3 color; } light;`.
    std::string linked_name;
    /// An image's format from its layout, such as "rgba8", or else empty.
    std::string_view image_format;
};

/// The stages of a program, and what they mean together.
struct ShaderProgram {
    ProgramSource source;
    scene::PerStage<std::shared_ptr<const Shader>> shaders;
    std::vector<Source> files; ///< The files of all stages, and those that they include.
    std::vector<Uniform> uniforms;
    /// Where the vertex shader first reads texture coordinates, if they go on to affect the picture.
    std::optional<Location> reads_tex_coords;
    std::optional<Location> reads_tangents; ///< Where the vertex shader first reads tangents.
    /// What the geometry and tessellation stages take and make, if there are any.
    std::optional<scene::Primitive> geometry_input_primitive;
    std::optional<scene::Primitive> geometry_output_primitive;
    std::optional<scene::Primitive> tessellation_output_primitive;
    ShaderEnvironment environment = ShaderEnvironment::glman;
    ToolInputs tool_inputs;
    /// True if the last stage before the fragment stage writes gl_PointSize.
    bool writes_point_size = false;
    bool failed = false; ///< An error was reported, and the driver needn't be asked.
    /// The file that each #include found, by the path of the file that has the #include and the name in it.
    std::map<std::pair<Path, std::string>, Source> includes;
    std::shared_ptr<const flow::DataFlow> data_flow; ///< It is never null after analyse().
};

} // namespace glibview::glsl
