#pragma once

#include "base/location.hpp"

#include <optional>
#include <string>
#include <vector>

// What a shader asks of the tool that it was written for, in an ISF header or in the directives of VS Code's
// Shader Toy extension.
namespace glibview::glsl {

struct ToolUniform {
    std::string name;
    std::string type;          ///< A scalar or a vector, as GLSL writes it.
    std::vector<double> value; ///< One number for each component.
    std::optional<std::pair<double, double>> range;
    bool is_color = false;
};

struct ToolTexture {
    std::string sampler;
    /// A picture, another shader or "self", from the folder of the file at `where`. The text is empty if no
    /// file is named.
    std::string file;
    Location where;
    bool is_cube = false; ///< For a cube map, "{}" in `file` stands for the name of each face.
    bool clamps = false;
    bool is_nearest = false;
};

struct ToolInputs {
    std::vector<ToolUniform> uniforms;
    std::vector<ToolTexture> textures;
    /// For each pass of an ISF shader, the sampler that reads what it draws. Empty for a pass that has none.
    std::vector<std::string> pass_targets;
    bool has_keyboard = false;
};

} // namespace glibview::glsl
