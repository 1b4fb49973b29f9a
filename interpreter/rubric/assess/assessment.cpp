#include "rubric/assess/assessment.hpp"

#include "rubric/assess/scene_problems.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

/// The Programs that have shaders of the student's. Each is compiled, so a scene can't offer any number.
std::vector<std::size_t> programs_to_assess(const scene::Scene& scene) {
    std::vector<std::size_t> programs;
    for (std::size_t i = 0; i < scene.programs.size() && programs.size() < limits::assessed_programs; ++i) {
        const scene::SceneProgram& program = scene.programs[i];
        const auto is_named = [](const auto& file) { return file.has_value(); };
        if (!program.is_compute() && std::ranges::any_of(program.files.items, is_named))
            programs.push_back(i);
    }
    return programs;
}

Score score_without_programs(const Rubric& rubric, const Result<load::SceneSummary>& summary) {
    if (!summary)
        return unassessed(rubric, Outcome::review,
                          fmt::format("glibview could not load this: {}.", summary.error()));
    const std::vector<Diagnostic>& all = summary->diagnostics.all();
    if (const auto error = std::ranges::find(all, Severity::error, &Diagnostic::severity); error != all.end())
        return unassessed(rubric, Outcome::review, problem_text(*error));
    return unassessed(rubric, Outcome::fail, "The scene has no Program with shaders.");
}

bool has_passed_all(const Score& score) {
    return std::ranges::count(score.criteria, Outcome::pass, &CriterionScore::outcome) ==
           std::ssize(score.criteria);
}

} // namespace

Assessment::Assessment(std::shared_ptr<const Rubric> rubric, engine::LoadScene scene)
    : rubric_(std::move(rubric)), observer_(std::move(scene)) {}

bool Assessment::advance() {
    const Result<load::SceneSummary>* summary = observer_.loaded_scene({});
    if (summary == nullptr)
        return false;
    const auto programs = *summary ? programs_to_assess((*summary)->scene) : std::vector<std::size_t>();
    while (program_ || (next_program_ < programs.size() && !(best_ && has_passed_all(*best_)))) {
        if (!program_) {
            const std::size_t index = programs[next_program_++];
            program_.emplace(Candidate{*rubric_, observer_, index},
                             (*summary)->scene.programs[index].label());
        }
        std::optional<Score> finished = program_->advance();
        if (!finished)
            return false;
        program_.reset();
        if (!best_ || finished->is_better_than(*best_))
            best_ = std::move(finished);
    }
    if (!best_)
        best_ = score_without_programs(*rubric_, *summary);
    return true;
}

std::optional<Step> Assessment::next_step() {
    return advance() ? std::nullopt : std::optional(observer_.take_step());
}

bool Assessment::poll(engine::EngineClient& engine) {
    if (finish_request_ && !finish_request_(engine))
        return false;
    finish_request_ = nullptr;
    std::optional<Step> step = next_step();
    if (!step)
        return true;
    const auto send = [&](auto& next) {
        finish_request_ = [pending = engine.ask(std::move(next.request)),
                           take = std::move(next.take)](engine::EngineClient& client) mutable {
            auto answer = pending.take();
            if (pending.is_open())
                return false;
            if (!answer) {
                const auto failure = client.take_failure();
                answer.emplace(failure ? failure->diagnostic() : Failure{"the check was stopped"});
            }
            take(std::move(*answer));
            return true;
        };
    };
    std::visit(send, *step);
    return false;
}

float Assessment::progress() const {
    if (!program_)
        return best_ ? 1 : 0;
    return static_cast<float>(program_->decided_count()) / static_cast<float>(rubric_->criteria.size());
}

} // namespace glibview::rubric
