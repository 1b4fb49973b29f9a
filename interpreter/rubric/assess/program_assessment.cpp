#include "rubric/assess/program_assessment.hpp"

#include <fmt/format.h>

namespace glibview::rubric {
namespace {

/// The sets of checkboxes to toggle: none, then each alone, and then all. Trying every set could take too
/// long.
std::vector<std::vector<std::string>> checkbox_sets(std::vector<std::string> names) {
    constexpr std::size_t most_checkboxes = 8;
    names.resize(std::min(names.size(), most_checkboxes));
    std::vector<std::vector<std::string>> sets(1);
    for (const std::string& name : names)
        sets.push_back({name});
    if (names.size() > 1)
        sets.push_back(names);
    return sets;
}

} // namespace

ProgramAssessment::ProgramAssessment(const Candidate& candidate, std::string label)
    : candidate_(candidate), score_{std::move(label)} {}

std::optional<Score> ProgramAssessment::advance() {
    if (!has_tried_overview_ && !draw_overview())
        return std::nullopt;
    const std::vector<Criterion>& criteria = candidate_.rubric.criteria;
    while (decided_count() < criteria.size()) {
        if (!decide_criterion(criteria[decided_count()]))
            return std::nullopt;
    }
    score_.seems_unrelated = lacks_uniform_ && !has_met_points_;
    return score_;
}

bool ProgramAssessment::draw_overview() {
    if (!candidate_.rubric.pictures.empty()) {
        // A criterion that requires nothing only draws its pictures.
        const auto shown = run_trial(candidate_, {.pictures = {candidate_.rubric.overview_picture}}, {});
        if (!shown)
            return false;
        if (!shown->score.pictures.empty())
            score_.overview = shown->score.pictures.front();
    }
    has_tried_overview_ = true;
    return true;
}

std::optional<TrialSetup> ProgramAssessment::setup_of(const Criterion& criterion,
                                                      std::size_t trial_number) const {
    // A criterion goes on with the pictures that met those which it needs.
    TrialSetup setup;
    for (const std::size_t needed : criterion.needs)
        setup.alternatives.insert(chosen_[needed].begin(), chosen_[needed].end());
    // The trial's number has a digit for each other picture, and what is left chooses the checkboxes.
    for (const std::size_t picture : candidate_.rubric.pictures_with_alternatives(criterion)) {
        const std::size_t base = 1 + candidate_.rubric.pictures[picture].alternatives.size();
        if (setup.alternatives.try_emplace(picture, trial_number % base).second)
            trial_number /= base;
    }
    const auto sets = checkbox_sets(checkboxes_);
    if (trial_number >= sets.size())
        return std::nullopt;
    setup.toggled_checkboxes = sets[trial_number];
    return setup;
}

const CriterionScore* ProgramAssessment::needed_with(const Criterion& criterion, Outcome outcome) const {
    for (const std::size_t needed : criterion.needs) {
        if (score_.criteria[needed].outcome == outcome)
            return &score_.criteria[needed];
    }
    return nullptr;
}

bool ProgramAssessment::decide_criterion(const Criterion& criterion) {
    if (const CriterionScore* failed = needed_with(criterion, Outcome::fail)) {
        score_.criteria.push_back(
            decided(criterion, Outcome::fail, fmt::format("'{}' must pass first.", failed->name)));
        chosen_.emplace_back();
        return true;
    }
    while (const auto setup = setup_of(criterion, trial_count_)) {
        std::optional<Trial> trial = run_trial(candidate_, criterion, *setup);
        if (!trial)
            return false;
        candidate_.observer.trim();
        if (trial_count_++ == 0)
            checkboxes_ = trial->checkboxes;
        if (!best_trial_ || trial->is_better_than(*best_trial_)) {
            best_trial_ = std::move(trial);
            best_alternatives_ = setup->alternatives;
        }
        if (best_trial_->is_met || best_trial_->is_final)
            break;
    }

    Trial best = *std::exchange(best_trial_, std::nullopt);
    trial_count_ = 0;
    lacks_uniform_ = lacks_uniform_ || best.lacks_uniform;
    has_met_points_ = has_met_points_ || (best.is_met && criterion.points > 0);
    const CriterionScore* pending = needed_with(criterion, Outcome::review);
    if (pending != nullptr && best.score.outcome != Outcome::review) {
        best.score.outcome = Outcome::review;
        best.score.points = criterion.points;
        best.score.message = fmt::format("This depends on '{}', which a person must check. {}", pending->name,
                                         best.score.message);
    }
    score_.criteria.push_back(std::move(best.score));
    chosen_.push_back(std::move(best_alternatives_));
    return true;
}

} // namespace glibview::rubric
