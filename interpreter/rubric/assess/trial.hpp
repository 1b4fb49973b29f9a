#pragma once

#include "rubric/assess/observer.hpp"
#include "rubric/score.hpp"

// A trial judges one criterion with one choice of alternatives and checkboxes. All the rules about when to
// ask for a review, and not take points, are here.
namespace glibview::rubric {

/// A Program of a student's scene, and the means to look at it.
struct Candidate {
    const Rubric& rubric;
    Observer& observer;
    std::size_t program = 0;
};

/// For some of the rubric's pictures, the alternative that applies, counted from 1. 0 stands for none.
using Alternatives = std::map<std::size_t, std::size_t>;

struct TrialSetup {
    Alternatives alternatives;
    std::vector<std::string> toggled_checkboxes;
};

struct Trial {
    CriterionScore score;
    std::size_t requirements_met = 0;
    /// True if every requirement was met. With a uniform missing, the outcome can still be a review.
    bool is_met = false;
    bool is_borderline = false; ///< True if one of the criterion's review conditions holds.
    bool is_final = false;      ///< True if no other setup could do better.
    bool lacks_uniform = false;
    std::vector<std::string> checkboxes; ///< The student's checkboxes that another trial could toggle.

    /// Whether this trial, and not `other`, is the one to report.
    bool is_better_than(const Trial& other) const;
};

/// Returns nothing if the candidate's Observer needs a step first.
std::optional<Trial> run_trial(const Candidate& candidate, const Criterion& criterion,
                               const TrialSetup& setup);

} // namespace glibview::rubric
