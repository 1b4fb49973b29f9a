#pragma once

#include "ui/inspector/kept.hpp"

#include <map>
#include <set>

namespace glibview::ui {

struct Document;

/// The inspector's queries to the engine, each with its latest answer.
struct Findings {
    Kept<Surface, std::vector<engine::ShaderVariable>> variables;
    Kept<ProbeRequest, engine::Probed> pointed;
    Kept<ProbeRequest, engine::Probed> pinned;
    Kept<PaintRequest, engine::Painted> painting;
    /// The debug overlay as an image for the screen, and the answer that it was made from.
    std::pair<std::shared_ptr<const Image>, std::shared_ptr<const Result<engine::Painted>>> painted;
    std::map<std::size_t, Kept<std::pair<TextureView, glm::ivec2>, Image>> thumbnails;
    Kept<std::tuple<Surface, glsl::Choice, Space>, std::vector<Arrow>> arrows;
    Kept<bool, std::vector<ShapeCounts>> counts;
};

/// The user's choices in the inspector, which survive reloads.
struct Inspection {
    bool is_open = false;
    std::optional<float> height; ///< The pane's height in design units, once the user has dragged it.
    /// The pane is at the top. At either edge it covers the picture, and does not resize it.
    bool is_at_top = false;

    std::optional<int> unit; ///< The texture unit of the render target that is shown in place of the window.
    std::optional<glm::ivec2> pin;
    glm::ivec2 pinned_size{1}; ///< The size of the picture that `pin` is a pixel of.
    bool sees_discarded = false;
    Stage stage = Stage::fragment; ///< The stage whose source is listed.
    std::size_t invocation = 0;    ///< Which of that stage's invocations is listed.
    /// The shaders that have been listed. A listing opens at main(), and then keeps its scroll position.
    std::set<Path> listed;

    std::optional<glsl::Choice> choice;
    std::set<int> choice_lines;   ///< The lines that assign to the watched variable.
    std::optional<int> column;    ///< The column to show, if the watched variable is a matrix.
    std::optional<int> component; ///< The component to show, of the watched vector or column.
    std::optional<ValueRange> range;
    bool marks_faults = false;

    std::optional<glsl::Choice> arrows; ///< A vec3 variable that is drawn as an arrow at each vertex.
    Space arrow_space = Space::eye;

    int texture_channel = 0; ///< 0 shows red, green and blue together; 1 to 4 show one channel.
    double texture_slice = 0.5;

    Findings findings;
};

/// Keeps what the user has chosen in step with the scene's edits.
void follow_scene(Document& document);

Surface inspected_surface(const Document& document);
void inspect_unit(Inspection& inspection, std::optional<int> unit);

/// Colours the scene by a whole variable, scaled to its range. Given nothing, shows the scene's own colours
/// again.
void choose_variable(Inspection& inspection, std::optional<glsl::Choice> choice);

PaintRequest paint_request(const Document& document);

/// The pixel that shows the same point of the scene in a picture of another size.
glm::ivec2 moved_pin(glm::ivec2 pin, glm::ivec2 from, glm::ivec2 to);

/// Where one of a variable's lines is after an edit: the nth stays the nth, or else it is the nearest.
int moved_line(int line, const std::set<int>& before, const std::set<int>& after);

} // namespace glibview::ui
