#pragma once

#include "ui/inspector/cached_query.hpp"

#include <map>
#include <set>

namespace glibview::ui {

struct Document;

/// The inspector's queries to the engine, each with its latest answer.
struct InspectorQueries {
    CachedQuery<debug::Surface, std::vector<engine::ShaderVariable>> variables;
    CachedQuery<debug::ProbeRequest, engine::ProbeResult> hovered;
    CachedQuery<debug::ProbeRequest, engine::ProbeResult> pinned;
    CachedQuery<debug::OverlayRequest, engine::RenderResult> overlay;
    /// The debug overlay as an image for the screen, and the answer that it was made from.
    std::pair<std::shared_ptr<const image::Image>, std::shared_ptr<const Result<engine::RenderResult>>>
        overlay_image;
    std::map<std::size_t, CachedQuery<std::pair<debug::TextureView, glm::ivec2>, image::Image>> thumbnails;
    CachedQuery<std::tuple<debug::Surface, glsl::WatchSelector, debug::CoordinateSpace>,
                std::vector<debug::VectorArrow>>
        arrows;
    CachedQuery<bool, std::vector<debug::PipelineStatistics>> counts;
};

/// The user's choices in the inspector, which survive reloads.
struct InspectorState {
    bool is_open = false;
    std::optional<float> height; ///< The pane's height in design units, once the user has dragged it.
    /// The pane is at the top. At either edge it covers the picture, and does not resize it.
    bool is_at_top = false;

    std::optional<int> unit; ///< The texture unit of the render target that is shown in place of the window.
    std::optional<glm::ivec2> pin;
    glm::ivec2 pinned_size{1}; ///< The size of the picture that `pin` is a pixel of.
    bool shows_discarded = false;
    scene::Stage stage = scene::Stage::fragment; ///< The stage whose source is listed.
    std::size_t invocation = 0;                  ///< Which of that stage's invocations is listed.
    /// The shaders that have been listed. A listing opens at main(), and then keeps its scroll position.
    std::set<Path> opened_listings;

    std::optional<glsl::WatchSelector> watch;
    std::set<int> watch_lines;    ///< The lines that assign to the watched variable.
    std::optional<int> column;    ///< The column to show, if the watched variable is a matrix.
    std::optional<int> component; ///< The component to show, of the watched vector or column.
    std::optional<debug::ValueRange> range;
    bool highlights_nan = false;

    std::optional<glsl::WatchSelector> arrows; ///< A vec3 variable that is drawn as an arrow at each vertex.
    debug::CoordinateSpace arrow_space = debug::CoordinateSpace::eye;

    int texture_channel = 0; ///< 0 shows red, green and blue together; 1 to 4 show one channel.
    double texture_slice = 0.5;

    InspectorQueries queries;
};

/// Keeps what the user has chosen in step with the scene's edits.
void sync_inspector(Document& document);

debug::Surface inspected_surface(const Document& document);
void inspect_unit(InspectorState& inspection, std::optional<int> unit);

/// Colours the scene by a whole variable, scaled to its range.
/// Given nothing, shows the scene's own colours again.
void set_watch(InspectorState& inspection, std::optional<glsl::WatchSelector> choice);

debug::OverlayRequest overlay_request(const Document& document);

/// The pixel that shows the same point of the scene in a picture of another size.
glm::ivec2 remap_pin(glm::ivec2 pin, glm::ivec2 from, glm::ivec2 to);

/// Where one of a variable's lines is after an edit: the nth stays the nth, or else it is the nearest.
int remap_line(int line, const std::set<int>& before, const std::set<int>& after);

} // namespace glibview::ui
