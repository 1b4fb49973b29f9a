#pragma once

#include "engine/client/engine_client.hpp"
#include "rubric/assess/program_assessment.hpp"

// An assessment needs many pictures, and each depends on what the earlier ones showed. But a window or a page
// must never wait for one. So an Assessment is a state machine: it hands out one request at a time, and
// whoever owns the engine brings back the answer. A subcommand does that in a loop:
//
//     while (auto step = assessment.next_step())
//         std::visit([&](auto& next) { next.take(engine.ask(next.request)); }, *step);
//
// A window calls poll() in each of its frames. The requests replace the scenes that the engine holds, so the
// assessment needs an engine of its own, or the window must load its scene again afterwards.
namespace glibview::rubric {

/// Scores one scene. If it has several Programs, the best one counts.
class Assessment {
public:
    /// `scene` is the request that loads the student's scene. If it has a sandbox, that must allow the
    /// rubric's `asset_files`. Unless it bypasses the cache, the engine must be new, or have loaded this
    /// scene last.
    Assessment(std::shared_ptr<const Rubric> rubric, engine::LoadScene scene);

    /// The next request. Its `take` must get the answer, or the engine's failure, before this is called
    /// again. There is no step once the score is ready.
    std::optional<Step> next_step();

    /// Takes an answer if one has arrived, and sends the next request. It never waits. Returns whether the
    /// score is ready. If the engine fails, the criteria that needed it are for review.
    bool poll(engine::EngineClient& engine);

    /// How much of the present Program has been judged, from 0 to 1.
    float progress() const;

    /// The result, once there is no next step.
    const Score& score() const { return *best_; }

    /// The files that the score rests on, as they were when they were read.
    const std::map<Path, FileStamp>& dependencies() const { return observer_.dependencies(); }

private:
    /// Returns whether the score is ready. If not, the Observer needs a step.
    bool advance();

    std::shared_ptr<const Rubric> rubric_;
    Observer observer_;
    std::size_t next_program_ = 0;
    std::optional<ProgramAssessment> program_;
    std::optional<Score> best_;
    /// Set while poll() has a request under way. Returns whether that request is over.
    std::function<bool(engine::EngineClient&)> finish_request_;
};

} // namespace glibview::rubric
