#pragma once

#include "app/document/live_scene.hpp"
#include "glsl/trace/loop_table.hpp"
#include "glsl/trace/stepper.hpp"

#include <map>
#include <set>

// The debugger steps through a run that has already happened. The engine records the pinned pixel's whole
// trace, and a glsl::Stepper keeps a place in it, so a step asks nothing of the GPU. When a slider or an edit
// changes the picture, the pixel is traced again, and the stepper finds the same place in the new run.
namespace glibview::app {

struct DebuggerModel;
struct Document;
struct Workspace;

/// A place that the user has asked for, which may have to wait for the trace.
struct Destination {
    std::optional<scene::Stage> stage;  ///< If it is unset, any stage that has the file will do.
    std::size_t invocations_before = 0; ///< The earlier invocations of that stage.
    Path file;
    int line = 0;             ///< With 0, the place is the start of the invocation.
    bool seeks_fault = false; ///< Go to the first time that the line gives NaN or infinity, if it ever does.
};

/// The answer to "Where did this come from?". The stepper stands at the statement that wrote the value.
struct Origin {
    std::string name;      ///< The name of the writer's site, which finds the writer again in a new trace.
    bool is_given = false; ///< The value came from outside the shaders, so no statement wrote it.
    glsl::ValueRef writer;
    std::vector<glsl::ValueRef> corners; ///< All the writers, if the value was interpolated between several.
};

/// Where the user was before they followed a value to its origin.
struct TrailEntry {
    std::size_t invocation = 0;
    glsl::Bookmark bookmark;
    std::optional<Origin> origin;
};

/// What a trace depends on.
struct TracedInputs {
    debug::ProbeRequest probe;
    std::shared_ptr<const SceneVersion> version;
    std::size_t picture = 0; ///< The value of LivePicture::request_count().

    bool operator==(const TracedInputs&) const = default;
};

/// A loop's table takes long to make, so it is kept while the user steps within that run of the loop.
struct CachedLoopTable {
    std::size_t invocation = 0;
    std::size_t first_step = 0;
    glsl::LoopTable table;
};

struct DebugSession {
    bool is_on = false; ///< Nothing is traced while this is false.
    engine::Pending<glsl::PipelineTrace> tracing;
    TracedInputs asked;
    std::optional<TracedInputs> answered;
    /// Why the latest request got no trace. The stepper then keeps its place for the next trace.
    std::string failure;
    std::optional<glsl::Stepper> stepper;
    std::optional<Destination> destination;

    std::size_t frame = 0;           ///< The frame whose variables are shown, from 0 for the innermost.
    std::set<std::string> unfolded;  ///< The paths of the structures and arrays whose parts are shown.
    std::optional<std::size_t> loop; ///< The chosen loop's number among the loops of the shader's text.
    /// The plotted column's name, and how many earlier columns have that name.
    std::optional<std::pair<std::string, std::size_t>> plotted;
    std::optional<Origin> origin;
    std::vector<TrailEntry> trail;
    std::size_t move_count = 0; ///< See StopModel::move_count.

    // These are made from the rest when they are needed.
    std::map<std::size_t, std::shared_ptr<const glsl::AnnotatedSource>>
        listings; ///< One for each invocation.
    std::optional<CachedLoopTable> loop_table;
    std::shared_ptr<const DebuggerModel> model; ///< Whatever changes the session must reset this.
};

/// The stepper, if the user is stepping and the pinned pixel has a trace. Otherwise null.
const glsl::Stepper* active_stepper(const Document& document);

/// Call this before a command changes the session. Returns null if there is nothing to step through.
glsl::Stepper* begin_change(Document& document);
/// Call this, in place of begin_change(), before a command moves the stepper.
glsl::Stepper* begin_move(Document& document);

/// Opens the inspector, pins the middle if no pixel is pinned, and pauses the clock.
void start_debugging(Document& document, Destination destination);
void toggle_debugging(Workspace& workspace);
/// Takes one step. If the debugger is off, this starts it instead.
void step_debugger(Workspace& workspace, glsl::StepKind kind, glsl::Direction direction);

/// Takes any trace that has arrived, and asks for another if the pin or the picture has changed.
void query_debugger(Workspace& workspace, Document& document);

} // namespace glibview::app
