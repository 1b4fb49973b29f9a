#include "engine/explaining.hpp"

#include "base/limits.hpp"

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
    if (open.engine.loss() != EngineClient::Loss::crash || open.prepared.id == 0)
        return {};
    Invocation quiet = engine::engine_invocation();
    quiet.shares_errors = false;
    EngineClient second(quiet);
    second.limit_from_now(limits::explaining_seconds);
    const auto reading = second.ask(open.read_by);
    const auto prepared = reading ? second.ask(engine::PrepareScene{}) : reading.failure();
    auto found = prepared ? second.ask(engine::ExplainCrash{{prepared->id, open.frame}}) : prepared.failure();
    second.dismiss();
    return found ? std::move(*found) : Diagnostics();
}

} // namespace glibview
