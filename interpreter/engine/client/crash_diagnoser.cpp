#include "engine/client/crash_diagnoser.hpp"

#include "base/limits.hpp"

namespace glibview::engine {

CrashDiagnoser::CrashDiagnoser(std::unique_ptr<EngineClient> second_engine, const LoadScene& load,
                               render::FrameParams frame)
    : engine_(std::move(second_engine)), frame_(std::move(frame)) {
    engine_->ask(load);
    compiling_ = engine_->ask(CompileScene());
}

std::optional<Diagnostics> CrashDiagnoser::take() {
    if (!engine_)
        return std::nullopt;
    if (const auto compiled = compiling_.take(); compiled && *compiled)
        explaining_ = engine_->ask(ExplainCrash{{(*compiled)->id, frame_}});
    auto found = explaining_.take();
    const bool is_under_way = compiling_.is_open() || explaining_.is_open();
    if (is_under_way && engine_->worked_seconds() <= limits::crash_diagnosis_seconds)
        return std::nullopt;
    engine_.reset();
    return found && *found ? std::move(**found) : Diagnostics();
}

} // namespace glibview::engine
