#include "app/debugger/debugger_model.hpp"

#include "app/document/document.hpp"
#include "base/source.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

std::string remark_on_run(const glsl::Stepper& stepper) {
    const glsl::Timeline& timeline = stepper.timeline();
    if (!timeline.trace().is_complete)
        return "The shader ran for longer than glibview can record, so the timeline ends before the shader "
               "did.";
    const bool is_discarded = timeline.site_at(stepper.stop()).kind != glsl::SiteKind::end;
    return timeline.stops()[stepper.stop()].is_end && is_discarded ? "The fragment was discarded here." : "";
}

StopModel stop_model(Document& document, const glsl::Stepper& stepper) {
    constexpr std::size_t longest_code = 400;
    DebugSession& session = document.inspection.debugger;
    const glsl::Timeline& timeline = stepper.timeline();
    const std::vector<glsl::StackFrame> frames = timeline.call_stack(stepper.stop());
    const std::size_t chosen = std::min(session.frame, frames.size() - 1);
    const Location& where = frames[chosen].where;
    const std::size_t count = timeline.stops().size();
    StopModel model{
        .stop = stepper.stop(),
        .stop_count = count,
        .move_count = session.move_count,
        .position = stepper.stop() + 1 == count ? fmt::format("End, after {}", counted(count - 1, "step"))
                                                : fmt::format("Step {} of {}", stepper.stop() + 1, count - 1),
        .where = place_of(where),
        .code = glsl::printable_line(trimmed(where.file->line_text(where.line())).substr(0, longest_code)),
        .variables = variable_groups(document, stepper, frames[chosen].stop),
        .origin = origin_model(document, stepper),
        .loops = loop_menu(session, stepper),
        .loop = loop_model(session, stepper)};
    for (std::size_t index = 0; index < frames.size(); ++index)
        model.call_stack.add(fmt::format("{}():{}", frames[index].function, frames[index].where.line()),
                             index == chosen, command::ChooseFrame{index});
    const std::vector<glsl::TracedInvocation>& invocations = stepper.trace().invocations;
    for (std::size_t index = 0; invocations.size() > 1 && index < invocations.size(); ++index)
        model.invocations.add(invocations[index].name, index == stepper.invocation(),
                              command::GoToInvocation{index});
    return model;
}

} // namespace

std::shared_ptr<const DebuggerModel> debugger_model(Document& document) {
    DebugSession& session = document.inspection.debugger;
    if (!session.is_on || !pinned_pixel(document))
        return nullptr;
    if (session.model)
        return session.model;
    if (const glsl::Stepper* stepper = active_stepper(document))
        session.model = std::make_shared<DebuggerModel>(
            DebuggerModel{stop_model(document, *stepper), remark_on_run(*stepper)});
    else
        session.model = std::make_shared<DebuggerModel>(DebuggerModel{
            .remark = session.failure.empty() ? "Recording the shader's steps…"
                                              : fmt::format("There are no steps: {}.", session.failure)});
    return session.model;
}

} // namespace glibview::app
