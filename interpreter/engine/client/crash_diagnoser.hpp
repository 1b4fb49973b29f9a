#pragma once

#include "engine/client/engine_client.hpp"

namespace glibview::engine {

/// Finds out why a frame crashed its engine. It loads the scene into a second engine, which examines the
/// shaders in ways that are less likely to crash. The window and the subcommands both use it.
class CrashDiagnoser {
public:
    /// `second_engine` must have no scene loaded. `load` names the scene, and must have no poll timeout.
    CrashDiagnoser(std::unique_ptr<EngineClient> second_engine, const LoadScene& load,
                   render::FrameParams frame);

    /// Returns the diagnostics once, when the search has ended, and never waits. They are empty if the second
    /// engine fails too, or if it works for longer than limits::crash_diagnosis_seconds.
    std::optional<Diagnostics> take();

    /// Whether an answer has come since the last call, so that take() has work to do.
    bool has_new_answers() { return engine_ && engine_->take_new_answers(); }

private:
    std::unique_ptr<EngineClient> engine_; ///< Null once the search has ended.
    render::FrameParams frame_;
    Pending<CompileResult> compiling_;
    Pending<Diagnostics> explaining_;
};

} // namespace glibview::engine
