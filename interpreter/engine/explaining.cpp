#include "engine/explaining.hpp"

#include "engine/crash_diagnoser.hpp"
#include "system/interruption.hpp"

namespace glibview {

Diagnostics explain_frame(OpenScene& open, bool looks_empty) {
    auto reasons = open.engine.ask(engine::ExplainFrame{open.shot(), looks_empty});
    Diagnostics found;
    if (!reasons) {
        // A driver may survive a broken primitive once, and not when it is drawn again.
        found = explain_loss(open);
        if (looks_empty && found.all().empty() && place_of_failure(open).file)
            found.note("no-reason"_code, place_of_failure(open),
                       "the picture looks empty, but the search for the reason took too much time or memory");
        return found;
    }
    for (Reason& reason : *reasons)
        found.add(std::move(reason.diagnostic));
    return found;
}

Diagnostics explain_loss(const OpenScene& open) {
    if (!open.engine.has_failed_with(engine::Breakdown::Kind::crash) || open.prepared.id == 0)
        return {};
    Invocation quiet = engine::engine_invocation();
    quiet.shares_errors = false;
    engine::CrashDiagnoser diagnoser(std::make_unique<engine::BackgroundEngine>([] {}, quiet), open.read_by,
                                     open.frame);
    constexpr std::chrono::milliseconds poll_period{10};
    while (!InterruptionGuard::interrupted()) {
        if (auto found = diagnoser.take())
            return std::move(*found);
        std::this_thread::sleep_for(poll_period);
    }
    return {};
}

} // namespace glibview
