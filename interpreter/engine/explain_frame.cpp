#include "engine/explain_frame.hpp"

#include "engine/client/crash_diagnoser.hpp"
#include "system/interruption.hpp"

namespace glibview::engine {

Diagnostics explain_frame(OpenScene& open, bool looks_empty) {
    auto reasons = open.engine.ask(engine::ExplainFrame{open.frame_request(), looks_empty});
    Diagnostics found;
    if (!reasons) {
        // A driver may survive a broken primitive once, and not when it is drawn again.
        found = find_crash_cause(open);
        if (looks_empty && found.all().empty() && failure_location(open).file)
            found.note("no-reason"_code, failure_location(open),
                       "the picture looks empty, but the search for the reason took too much time or memory");
        return found;
    }
    for (debug::DiagnosticWithViewHint& reason : *reasons)
        found.add(std::move(reason.diagnostic));
    return found;
}

Diagnostics check_frame(OpenScene& open, const Diagnostics& reasons) {
    CheckFrame request{open.frame_request()};
    for (const Diagnostic& reason : reasons.all())
        request.explained.push_back(reason.where);
    auto checked = open.engine.ask(std::move(request));
    return checked ? std::move(checked->diagnostics) : Diagnostics();
}

Diagnostics find_crash_cause(const OpenScene& open) {
    if (!open.engine.has_failed_with(engine::EngineFailure::Kind::crash) || open.compiled.id == 0)
        return {};
    system::ProcessSpec quiet = engine::engine_process_spec();
    quiet.inherits_stderr = false;
    engine::CrashDiagnoser diagnoser(std::make_unique<engine::BackgroundEngine>([] {}, quiet),
                                     open.load_request, open.frame);
    constexpr std::chrono::milliseconds poll_period{10};
    while (!system::InterruptionGuard::interrupted()) {
        if (auto found = diagnoser.take())
            return std::move(*found);
        std::this_thread::sleep_for(poll_period);
    }
    return {};
}

} // namespace glibview::engine
