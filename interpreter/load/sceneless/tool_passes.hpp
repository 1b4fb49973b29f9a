#pragma once

#include "glsl/semantics/program.hpp"
#include "load/load_context.hpp"

#include <functional>

// The passes and the textures that another tool would give a fragment shader.
namespace glibview::load {

/// What one sampler of a pass reads: a buffer, or else a texture that a command makes.
struct SamplerSource {
    std::string sampler;
    std::string buffer;    ///< The `target` of a pass.
    std::string command;   ///< The command that makes the texture, such as "Texture2D".
    std::string arguments; ///< All that follows the command's unit, with any further commands.
    Location where;        ///< Where the shader names the texture, if it does.
};

struct GeneratedPass {
    /// The name of the pass's Program. Empty for the pass that is named after the opened file.
    std::string name;
    std::string fragment; ///< The fragment shader, as a Fragment command names it.
    std::string target;   ///< Any name for the buffer that it draws into. Empty for the window.
    std::shared_ptr<const glsl::ShaderProgram> shaders; ///< Null if the shaders can't be read.
    std::vector<SamplerSource> samplers;
    std::optional<int> pass_index; ///< ISF's PASSINDEX.
    bool has_all_stages = false;   ///< False for a fragment shader alone, on a ScreenQuad.
};

/// Reads a fragment shader alone, and reports nothing. Returns null if the file can't be read.
using FragmentReader = std::function<std::shared_ptr<const glsl::ShaderProgram>(const std::string& fragment)>;

/// All the passes of `main`, in the order of drawing. The last draws into the window.
std::vector<GeneratedPass> find_tool_passes(LoadContext& context, GeneratedPass main,
                                            const FragmentReader& read_fragment);

/// Whether a pass reads what was drawn in the frame before.
bool has_feedback(std::span<const GeneratedPass> passes);

} // namespace glibview::load
