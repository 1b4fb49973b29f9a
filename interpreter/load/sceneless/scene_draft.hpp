#pragma once

#include "load/sceneless/shapes.hpp"
#include "load/sceneless/tool_passes.hpp"

// A generated scene, and the .glib that it is written as.
namespace glibview::load {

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

/// Gives the draft's Programs their values, their textures and their targets. `passes` has one entry for each
/// Program. `plain` is a scene with no values, which shows the uniforms that glibview supplies by itself.
void choose_draft_values(const scene::Scene& plain, std::span<const GeneratedPass> passes, SceneDraft& draft);

/// The text of the .glib for the file at `opened`.
std::string glib_text(const SceneDraft& draft, const Path& opened);

/// Builds the scene from glib_text(). That text is in no file, so each place that a message may point to is
/// moved to the shaders or to `opened`.
scene::Scene scene_of(const SceneDraft& draft, const Source& opened);

} // namespace glibview::load
