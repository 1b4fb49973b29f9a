#pragma once

#include "load/sceneless/shapes.hpp"
#include "load/sceneless/tool_passes.hpp"

// A generated scene, and the .glib that it is written as.
namespace glibview::load {

/// The camera for the stock shapes.
inline constexpr std::string_view stock_camera = "Perspective 50\nLookAt 0 0 3.5  0 0 0  0 1 0\n";

struct DraftValue {
    std::string uniform;
    Location where;    ///< The uniform's declaration, if it is in a file.
    std::string value; ///< The value as a command writes it. Empty for a sampler that has its own binding.
    std::string description; ///< The value in words, for a message. Empty unless the value is a guess.
};

struct DraftProgram {
    std::string name; ///< Empty for the Program that is named after the opened file.
    scene::PerStage<std::string> stages;
    std::vector<DraftValue> values;
    std::optional<int> target_unit;  ///< The unit of the render target. Unset for the window.
    bool draws_preview_shape = true; ///< False if the Program draws a ScreenQuad.
};

struct SceneDraft {
    bool gstap = false;
    bool guesses_names = false;
    bool animates = false;
    PreviewShape preview_shape;
    std::string textures;                   ///< The texture commands, each on a line.
    std::map<int, Location> texture_places; ///< For each unit, the place where a shader names its texture.
    std::vector<DraftValue> variables;      ///< The values that several Programs share.
    std::vector<DraftProgram> programs;
};

/// One Program on a sphere, with no values: enough to read its shaders.
SceneDraft plain_draft(const scene::PerStage<std::string>& stages);

/// Analyses the shaders of a scene's last Program, and reports nothing. Their errors are reported when the
/// final scene loads. Returns null if a file can't be read.
std::shared_ptr<const glsl::ShaderProgram> read_shaders(const LoadContext& context,
                                                        const scene::Scene& scene);

/// Whether the shaders have an input or a uniform that only GuessNames supplies.
bool has_guessed_names(const scene::Scene& scene, const glsl::ShaderProgram& shaders);

/// Makes a name into one word that can name a Program or a Variable.
std::string program_word(std::string word);

/// The line that names a stage's file, or that removes the stage if `file` is empty.
std::string stage_command(scene::Stage stage, const std::string& file);

/// Gives the draft's Programs their values, their textures and their targets. `passes` has one entry for each
/// Program. `plain` is a scene with no values, which shows the uniforms that glibview supplies by itself.
void choose_draft_values(const scene::Scene& plain, std::span<const GeneratedPass> passes, SceneDraft& draft);

/// The text of the .glib for the file at `opened`.
std::string glib_text(const SceneDraft& draft, const Path& opened);

/// Builds the scene from glib_text(). That text is in no file, so each place that a message may point to is
/// moved to the shaders or to `opened`.
scene::Scene scene_of(const SceneDraft& draft, const Source& opened);

} // namespace glibview::load
