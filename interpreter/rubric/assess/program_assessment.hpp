#pragma once

#include "rubric/assess/trial.hpp"

namespace glibview::rubric {

/// Judges one Program, criterion by criterion. A criterion is tried with each combination of its pictures'
/// alternatives, and then again with the student's checkboxes toggled, until a trial meets it.
class ProgramAssessment {
public:
    ProgramAssessment(const Candidate& candidate, std::string label);

    /// Returns the score once it is complete. Until then, the candidate's Observer needs a step after each
    /// call.
    std::optional<Score> advance();

    std::size_t decided_count() const { return score_.criteria.size(); }

private:
    bool draw_overview();
    bool decide_criterion(const Criterion& criterion);
    /// The setup of the trial with that number. There is none after the last.
    std::optional<TrialSetup> setup_of(const Criterion& criterion, std::size_t trial_number) const;
    /// The first of the criteria that this one needs which has that outcome, or null.
    const CriterionScore* needed_with(const Criterion& criterion, Outcome outcome) const;

    Candidate candidate_;
    Score score_;
    bool has_tried_overview_ = false;
    bool lacks_uniform_ = false;
    bool has_met_points_ = false;
    std::vector<Alternatives> chosen_; ///< For each decided criterion, the alternatives of its best trial.

    // These four are about the criterion that is being judged.
    std::size_t trial_count_ = 0;
    std::optional<Trial> best_trial_;
    Alternatives best_alternatives_;
    std::vector<std::string> checkboxes_;
};

} // namespace glibview::rubric
