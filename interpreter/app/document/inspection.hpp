#pragma once

#include "app/debugger/marks.hpp"
#include "app/document/cached_query.hpp"
#include "app/panels/listing.hpp"

#include <map>
#include <set>

namespace glibview::app {

struct Document;

/// The space that a view has for the picture.
struct Room {
    glm::ivec2 size_pixels{1};
    float density = 1; ///< Pixels for each of the view's own units.
};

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

/// A listing's model, and what it was made from.
struct CachedListing {
    struct Inputs {
        std::shared_ptr<const glsl::AnnotatedSource> source;
        std::shared_ptr<const DebuggerModel> debugger;
        std::shared_ptr<const void> variables;
        std::optional<glsl::WatchSelector> watch;
        bool shows_cost = false;

        bool operator==(const Inputs&) const = default;
    };

    Inputs inputs;
    std::shared_ptr<const ListingModel> model;
};

/// The user's choices in the inspector, which survive reloads.
struct InspectorState {
    bool is_open = false;

    std::optional<int> unit; ///< The texture unit of the render target that is shown in place of the window.
    std::optional<glm::ivec2> pin;
    glm::ivec2 pinned_size{1}; ///< The size of the picture that `pin` is a pixel of.
    bool shows_discarded = false;
    scene::Stage stage = scene::Stage::fragment; ///< The stage whose source is listed.
    std::size_t invocation = 0;                  ///< Which of that stage's invocations is listed.

    std::optional<glsl::WatchSelector> watch;
    /// What the user has typed to paint with, and why it can't be read. A typed `watch` has no file.
    std::string expression, expression_failure;
    bool shows_cost = false;
    std::set<int> watch_lines;    ///< The lines that assign to the watched variable.
    std::optional<int> column;    ///< The column to show, if the watched variable is a matrix.
    std::optional<int> component; ///< The component to show, of the watched vector or column.
    std::optional<debug::ValueRange> range;
    bool highlights_nan = false;

    std::optional<glsl::WatchSelector> arrows; ///< A vec3 variable that is drawn as an arrow at each vertex.
    debug::CoordinateSpace arrow_space = debug::CoordinateSpace::eye;

    std::optional<int> texture_channel; ///< If it is unset, red, green and blue are shown together.
    double texture_slice = 0.5;

    DebugSession debugger;
    std::optional<MarkedFinding> marked;

    InspectorQueries queries;
    CachedListing listing;
};

/// If the inspector is open, this takes its answers, and asks again about whatever has changed. It also keeps
/// the user's choices in step with the scene's edits.
void query_inspector(Document& document, const Room& room);

/// The size in pixels of what is on show: the window's picture, or the render target that is inspected.
glm::ivec2 shown_size(const Document& document);
/// The pixel under the pointer, unless a button is down.
std::optional<glm::ivec2> hovered_pixel(const Document& document);
std::optional<glm::ivec2> pinned_pixel(const Document& document);
/// Pins the nearest pixel of what is on show.
void pin_pixel(Document& document, glm::ivec2 pixel);
debug::ProbeRequest pin_request(const Document& document, glm::ivec2 pixel, scene::Stage stage);
/// The space, kind and length of the vector that a variable gets on a line. Empty if they are not known.
std::string geometry_of(const Document& document, const VariableId& variable);
/// The index of the invocation that is listed, of a probe that has some.
std::size_t listed_invocation(const InspectorState& inspection, const debug::Probe& probe);

debug::Surface inspected_surface(const Document& document);
void inspect_unit(InspectorState& inspection, std::optional<int> unit);

/// Colours the scene by a whole variable, scaled to its range.
/// Given nothing, shows the scene's own colours again.
void set_watch(InspectorState& inspection, std::optional<glsl::WatchSelector> choice);

debug::OverlayRequest overlay_request(const Document& document);
/// The debug overlay of the surface on show, or why there is none. Null if none is wanted, or has arrived.
const Result<engine::RenderResult>* overlay_result(const Document& document);
/// The picture of overlay_result(), or null.
std::shared_ptr<const image::Image> overlay_image(const Document& document);

/// The pixel that shows the same point of the scene in a picture of another size.
glm::ivec2 remap_pin(glm::ivec2 pin, glm::ivec2 from, glm::ivec2 to);

/// Where one of a variable's lines is after an edit: the nth stays the nth, or else it is the nearest.
int remap_line(int line, const std::set<int>& before, const std::set<int>& after);

} // namespace glibview::app
