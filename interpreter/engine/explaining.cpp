#include "engine/explaining.hpp"

#include "base/limits.hpp"

namespace glibview {

Diagnostics explain_frame(OpenScene& open, bool looks_empty, engine::LoopSearch loops) {
    auto reasons = open.engine.ask(engine::ExplainFrame{open.shot(), looks_empty, loops});
    if (!reasons) // A driver may survive a broken primitive once, and not when it is drawn again.
        return explain_loss(open);
    Diagnostics found;
    for (Reason& reason : *reasons)
        found.add(std::move(reason.diagnostic));
    return found;
}

Diagnostics explain_loss(const OpenScene& open) {
    const EngineClient::Loss loss = open.engine.loss();
    if (loss == EngineClient::Loss::none || loss == EngineClient::Loss::interruption || open.prepared.id == 0)
        return {};
    Invocation quiet = engine::engine_invocation();
    quiet.shares_errors = false;
    EngineClient second(quiet);
    second.limit_from_now(limits::explaining_seconds);
    const auto reading = second.ask(open.read_by);
    const auto prepared = reading ? second.ask(engine::PrepareScene{}) : reading.failure();
    auto found =
        prepared ? second.ask(engine::ExplainBreakdown{{prepared->id, open.frame}}) : prepared.failure();
    second.dismiss();
    return found ? std::move(*found) : Diagnostics();
}

} // namespace glibview
