#include "app/debugger/values.hpp"
#include "app/handlers.hpp"
#include "base/source.hpp"
#include "glsl/trace/variables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

constexpr std::size_t most_sources_shown = 32;

/// A command may name a value of an earlier trace.
bool is_in_trace(const glsl::Stepper& stepper, glsl::ValueRef value) {
    const std::vector<glsl::TracedInvocation>& invocations = stepper.trace().invocations;
    return value.invocation < invocations.size() &&
           value.step < invocations[value.invocation].trace.steps.size();
}

const glsl::Site& site_of(const glsl::Stepper& stepper, glsl::ValueRef value) {
    return stepper.timeline(value.invocation).trace().site_of(value.step);
}

std::string origin_name(const glsl::Trace& trace, const glsl::Site& site) {
    const bool is_result = site.kind == glsl::SiteKind::result || site.kind == glsl::SiteKind::exit;
    return is_result ? trace.table.functions[site.function].name + "()" : site.name;
}

std::string story_of_given(const glsl::SiteTable& table, const glsl::Site& site) {
    using Kind = glsl::TracedVariable::Kind;
    const Kind kind =
        site.part.variable == glsl::none ? Kind::input : table.variables[site.part.variable].kind;
    if (kind == Kind::uniform)
        return "It is a uniform. The scene gives it its value, before the shader runs.";
    if (kind != Kind::input)
        return fmt::format("It gets its value at {}, before main() starts.", file_and_line(site.where));
    if (table.stage == scene::Stage::vertex)
        return "It is an input of the vertex shader. It comes with the shape's vertex.";
    return "It is an input that none of your shaders wrote. OpenGL gives it its value.";
}

std::string story_of(const glsl::Stepper& stepper, const Origin& origin, bool has_sources) {
    const glsl::Timeline& timeline = stepper.timeline(origin.writer.invocation);
    const glsl::Site& site = site_of(stepper, origin.writer);
    if (origin.is_given)
        return story_of_given(timeline.trace().table, site);
    const std::string place = file_and_line(timeline.site_at(timeline.stop_of(origin.writer.step)).where);
    return fmt::format("{}{} computed it{}",
                       origin.corners.empty() ? "" : "It was interpolated between vertices. At this one, ",
                       place, has_sources ? " from:" : ", and used no variable.");
}

} // namespace

std::optional<OriginModel> origin_model(const Document& document, const glsl::Stepper& stepper) {
    const std::optional<Origin>& origin = document.inspection.debugger.origin;
    if (!origin)
        return std::nullopt;
    const glsl::Trace& trace = stepper.timeline(origin->writer.invocation).trace();
    std::vector<glsl::ValueSource> sources = stepper.provenance().sources_of(origin->writer);
    sources.resize(std::min(sources.size(), most_sources_shown));
    OriginModel model{
        value_row(document, stepper, origin_name(trace, site_of(stepper, origin->writer)), origin->writer),
        story_of(stepper, *origin, !sources.empty())};
    model.value.command.reset();
    for (glsl::ValueSource& source : sources)
        model.sources.push_back(value_row(document, stepper, std::move(source.name), source.value));
    for (const glsl::ValueRef corner : origin->corners)
        model.corners.add(stepper.trace().invocations[corner.invocation].name, corner == origin->writer,
                          command::ShowOrigin{corner.invocation, corner.step});
    return model;
}

void find_origin_again(DebugSession& session) {
    if (!session.origin || !session.stepper)
        return;
    const glsl::Stepper& stepper = *session.stepper;
    const glsl::Timeline& timeline = stepper.timeline();
    Origin& origin = *session.origin;
    std::erase_if(origin.corners, [&](glsl::ValueRef corner) {
        return !is_in_trace(stepper, corner) || site_of(stepper, corner).name != origin.name;
    });
    const auto is_writer = [&](std::size_t step) {
        const glsl::Site& site = timeline.trace().site_of(step);
        return (origin.is_given ? site.function == glsl::none : timeline.stop_of(step) == stepper.stop()) &&
               site.name == origin.name;
    };
    if (origin.writer.invocation == stepper.invocation() && is_in_trace(stepper, origin.writer) &&
        is_writer(origin.writer.step))
        return;
    for (std::size_t step = timeline.trace().steps.size(); step-- > 0;) {
        if (is_writer(step)) {
            origin.writer = {stepper.invocation(), step};
            return;
        }
    }
    session.origin.reset();
}

void handle(Workspace& /*workspace*/, Document& document, const command::ShowOrigin& show) {
    DebugSession& session = document.inspection.debugger;
    glsl::Stepper* stepper = begin_change(document);
    const glsl::ValueRef value{show.invocation, show.step};
    if (stepper == nullptr || !is_in_trace(*stepper, value))
        return;
    std::vector<glsl::ValueRef> writers = stepper->provenance().writers_of(value);
    const glsl::ValueRef writer = writers[0];
    if (session.origin && std::ranges::count(session.origin->corners, value) > 0)
        writers = session.origin->corners; // Another corner is another view of the same answer.
    else
        session.trail.push_back(
            {stepper->invocation(), glsl::bookmark_of(stepper->timeline(), stepper->stop()), session.origin});
    const glsl::Site& site = site_of(*stepper, writer);
    session.origin = {site.name, site.function == glsl::none, writer,
                      writers.size() > 1 ? writers : std::vector<glsl::ValueRef>()};
    if (site.function == glsl::none && writer.invocation == stepper->invocation())
        return;
    session.frame = 0;
    stepper->go_to(writer);
}

void handle(Workspace& /*workspace*/, Document& document, const command::LeaveOrigin& /*leave*/) {
    DebugSession& session = document.inspection.debugger;
    glsl::Stepper* stepper = begin_change(document);
    if (stepper == nullptr || session.trail.empty())
        return;
    TrailEntry entry = std::move(session.trail.back());
    session.trail.pop_back();
    stepper->go_to(entry.invocation, 0);
    stepper->go_to(entry.invocation, glsl::find_bookmark(stepper->timeline(), entry.bookmark));
    session.frame = 0;
    session.origin = std::move(entry.origin);
    find_origin_again(session);
}

} // namespace glibview::app
