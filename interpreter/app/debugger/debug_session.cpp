#include "app/debugger/debug_session.hpp"

#include "app/handlers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

/// A trace that takes longer than this would make a slider or an animation stutter, so it waits for a rest.
constexpr double quick_trace_seconds = 0.1;

bool has_statements_in(const glsl::Timeline& timeline, const Path& file) {
    return timeline.statement_line(file, 1).has_value();
}

/// The invocations in which a destination may lie, with the likeliest first.
std::vector<std::size_t> invocations_for(const glsl::Stepper& stepper, const Destination& destination) {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < stepper.trace().invocations.size(); ++index) {
        const glsl::Timeline& timeline = stepper.timeline(index);
        if (destination.stage ? timeline.trace().table.stage == destination.stage
                              : has_statements_in(timeline, destination.file))
            found.push_back(index);
    }
    const auto first = destination.stage ? found.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                               destination.invocations_before, found.size()))
                                         : std::ranges::find(found, stepper.invocation());
    std::rotate(found.begin(), first, found.end());
    return found;
}

std::optional<glsl::StopIndex> first_fault_on_line(const glsl::Timeline& timeline,
                                                   const Destination& destination) {
    const auto is_faulty = [&](std::size_t step) {
        return !std::ranges::all_of(timeline.trace().numbers_of(step),
                                    [](double number) { return std::isfinite(number); });
    };
    for (glsl::StopIndex stop = 0; stop < timeline.stops().size(); ++stop) {
        if (timeline.is_on_line(stop, destination.file, destination.line) &&
            std::ranges::any_of(timeline.results_of(stop), is_faulty))
            return stop;
    }
    return std::nullopt;
}

/// The first line of the statement that covers a line, since a problem may be on a later line of a long one.
int statement_start(const glsl::Timeline& timeline, const Path& file, int line) {
    for (const glsl::Site& site : timeline.trace().table.sites) {
        if (site.kind == glsl::SiteKind::statement && site.where.file->path() == file &&
            site.where.line() <= line && line <= site.where.end().line())
            line = std::min(line, site.where.line());
    }
    return line;
}

/// Returns false, and stays, if no invocation reaches the destination.
bool run_to_destination(glsl::Stepper& stepper, const Destination& destination) {
    const std::pair before(stepper.invocation(), stepper.stop());
    const std::vector<std::size_t> invocations = invocations_for(stepper, destination);
    for (const std::size_t index : destination.seeks_fault ? invocations : std::vector<std::size_t>()) {
        if (const auto fault = first_fault_on_line(stepper.timeline(index), destination)) {
            stepper.go_to(index, *fault);
            return true;
        }
    }
    for (const std::size_t index : invocations) {
        const bool goes_on = !destination.stage && index == before.first;
        stepper.go_to(index, goes_on ? before.second : 0);
        if (destination.line == 0 ||
            (!goes_on && stepper.timeline().is_on_line(0, destination.file, destination.line)) ||
            stepper.run_to_line(destination.file, destination.line))
            return true;
    }
    stepper.go_to(before.first, before.second);
    return false;
}

void go_to_destination(Workspace& workspace, Document& document) {
    std::optional<Destination> destination = std::exchange(document.inspection.debugger.destination, {});
    glsl::Stepper* stepper = destination ? begin_move(document) : nullptr;
    if (stepper == nullptr)
        return;
    const int asked_line = destination->line;
    for (const std::size_t index : invocations_for(*stepper, *destination))
        destination->line = statement_start(stepper->timeline(index), destination->file, destination->line);
    if (!run_to_destination(*stepper, *destination) && asked_line > 0)
        show_toast(workspace, fmt::format("Line {} of {} does not run at this pixel", asked_line,
                                          to_utf8(destination->file.filename())));
    workspace.has_changed = true;
}

void take_trace(DebugSession& session, Result<glsl::PipelineTrace> trace) {
    session.answered = session.asked;
    session.model.reset();
    session.failure = trace ? "" : trace.error();
    if (!trace)
        return;
    session.listings.clear();
    session.loop_table.reset();
    if (session.stepper)
        session.stepper->replace_trace(std::move(*trace));
    else
        session.stepper.emplace(std::move(*trace));
    find_origin_again(session);
}

/// The start of the run that the inspector lists.
Destination listed_start(const InspectorState& inspection) {
    return {inspection.stage, inspection.invocation};
}

} // namespace

const glsl::Stepper* active_stepper(const Document& document) {
    const DebugSession& session = document.inspection.debugger;
    const bool is_active = session.is_on && pinned_pixel(document) && session.failure.empty();
    return is_active && session.stepper ? &*session.stepper : nullptr;
}

glsl::Stepper* begin_change(Document& document) {
    DebugSession& session = document.inspection.debugger;
    session.model.reset();
    ++session.move_count;
    return session.stepper && active_stepper(document) != nullptr ? &*session.stepper : nullptr;
}

glsl::Stepper* begin_move(Document& document) {
    DebugSession& session = document.inspection.debugger;
    session.frame = 0;
    session.origin.reset();
    session.trail.clear();
    return begin_change(document);
}

void start_debugging(Document& document, Destination destination) {
    InspectorState& inspection = document.inspection;
    inspection.is_open = true;
    if (!inspection.pin)
        pin_pixel(document, shown_size(document) / 2);
    if (!std::exchange(inspection.debugger.is_on, true))
        document.overrides.clock.play(false);
    inspection.debugger.destination = std::move(destination);
}

void toggle_debugging(Workspace& workspace) {
    Document& document = *workspace.document;
    DebugSession& session = document.inspection.debugger;
    if (session.is_on && pinned_pixel(document))
        session = {};
    else
        start_debugging(document, listed_start(document.inspection));
}

void step_debugger(Workspace& workspace, glsl::StepKind kind, glsl::Direction direction) {
    Document& document = *workspace.document;
    if (glsl::Stepper* stepper = begin_move(document))
        stepper->step(kind, direction);
    else if (!document.inspection.debugger.is_on || !pinned_pixel(document))
        start_debugging(document, listed_start(document.inspection));
}

void query_debugger(Workspace& workspace, Document& document) {
    DebugSession& session = document.inspection.debugger;
    const std::optional<glm::ivec2> pin = pinned_pixel(document);
    const engine::FrameRequest* frame_request = document.picture.last_request();
    if (!session.is_on || !pin || frame_request == nullptr)
        return;
    if (auto trace = session.tracing.take()) {
        take_trace(session, std::move(*trace));
        workspace.has_changed = true;
    }
    const TracedInputs inputs{pin_request(document, *pin, scene::Stage::fragment), document.live.shown(),
                              document.picture.request_count()};
    const bool is_same_pixel = session.answered && session.answered->probe == inputs.probe;
    if (is_same_pixel)
        go_to_destination(workspace, document);
    const bool is_busy = !is_at_rest(workspace) || is_animating(document);
    const bool must_wait = is_same_pixel && is_busy && session.tracing.seconds() > quick_trace_seconds;
    if (session.answered == inputs || must_wait || session.tracing.is_open() ||
        !document.live.accepts_requests())
        return;
    session.asked = inputs;
    session.tracing = document.live.ask(engine::TracePixel{*frame_request, inputs.probe});
}

void handle(Workspace& /*workspace*/, Document& document, const command::GoToStop& go) {
    if (glsl::Stepper* stepper = begin_move(document))
        stepper->go_to(stepper->invocation(), go.stop);
}

void handle(Workspace& /*workspace*/, Document& document, const command::GoToInvocation& go) {
    if (glsl::Stepper* stepper = begin_move(document))
        stepper->go_to(go.index, 0);
}

void handle(Workspace& /*workspace*/, Document& document, const command::RunToLine& run) {
    start_debugging(document, {.file = run.file, .line = std::max(run.line, 1)});
}

} // namespace glibview::app
