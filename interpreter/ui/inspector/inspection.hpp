#pragma once

#include "ui/inspector/kept.hpp"

#include <map>
#include <set>

namespace glibview::ui {

struct Document;

/// What the engine has been asked about the scene.
struct Findings {
    Kept<Surface, std::vector<engine::ShaderVariable>> variables;
    Kept<ProbeRequest, engine::Probed> pointed;
    Kept<ProbeRequest, engine::Probed> pinned;
    Kept<PaintRequest, engine::Painted> painting;
    /// The painting as the screen takes it, and the answer that it was made from.
    std::pair<std::shared_ptr<const Image>, std::shared_ptr<const Result<engine::Painted>>> painted;
    std::map<std::size_t, Kept<std::pair<TextureView, glm::ivec2>, Image>> thumbnails;
    Kept<std::tuple<Surface, glsl::Choice, Space>, std::vector<Arrow>> arrows;
    Kept<bool, std::vector<ShapeCounts>> counts;
};

/// What the user has asked of the inspector, which outlasts reloads.
struct Inspection {
    bool is_open = false;
    std::optional<float> height; ///< Of its pane, in the design's units, once the user has dragged it.
    bool is_at_top = false;      ///< The pane lies over the picture, which so stays as it was.

    std::optional<int> unit; ///< Of the render target that is on show in place of the window.
    std::optional<glm::ivec2> pin;
    glm::ivec2 pinned_size{1}; ///< Of the picture that `pin` is a pixel of.
    bool sees_discarded = false;
    Stage stage = Stage::fragment; ///< That is listed.
    std::size_t invocation = 0;    ///< Which of its runs.
    std::set<Path> listed;         ///< Each shader's listing opens at main(), and then keeps its place.

    std::optional<glsl::Choice> choice;
    std::set<int> choice_lines;   ///< All that give the chosen variable a value.
    std::optional<int> column;    ///< Of the chosen matrix.
    std::optional<int> component; ///< Of the chosen vector or column.
    std::optional<ValueRange> range;
    bool marks_faults = false;

    std::optional<glsl::Choice> arrows; ///< A vec3 of the vertices.
    Space arrow_space = Space::eye;

    int texture_channel = 0; ///< 0 for red, green and blue; then each alone.
    double texture_slice = 0.5;

    Findings findings;
};

/// Keeps what the user has chosen in step with the scene's edits.
void follow_scene(Document& document);

Surface inspected_surface(const Document& document);
void inspect_unit(Inspection& inspection, std::optional<int> unit);

/// Paints with a variable, whole and scaled to its range; or, given nothing, stops.
void choose_variable(Inspection& inspection, std::optional<glsl::Choice> choice);

PaintRequest paint_request(const Document& document);

/// The pixel that shows the same point of the scene in a picture of another size.
glm::ivec2 moved_pin(glm::ivec2 pin, glm::ivec2 from, glm::ivec2 to);

/// Where one of a variable's lines is after an edit: the nth stays the nth, or else it is the nearest.
int moved_line(int line, const std::set<int>& before, const std::set<int>& after);

} // namespace glibview::ui
