#pragma once

#include "grade/scores/reviews.hpp"
#include "grade/students.hpp"

// With --rubric, each scene gets a score from rubric/ (score_scene.hpp). Here each student gets the score of
// their best scene, and then the grader's reviews change it. gradebook.hpp takes the scores back to Canvas.
namespace glibview::grade {

/// The score of one student, or of one group.
struct StudentScore {
    /// Identifies the student from run to run, as in "doejane_123456". It is also a safe name for a file.
    std::string key;
    StudentResult group;
    const SceneResult* best_scene = nullptr; ///< Its `score` is the one from before any review.
    rubric::Score score;
    StudentReview review;

    /// The grader's review of a criterion. It is empty if there is none.
    CriterionReview review_of(const rubric::CriterionScore& criterion) const;
};

struct ClassScores {
    std::shared_ptr<const rubric::Rubric> rubric;
    std::vector<StudentScore> students; ///< In the order of by_student().
    Reviews reviews;                    ///< All of the file, with any students that this run lacks.
};

/// Each result must have a score. `notes` gets the reviews that no longer fit.
ClassScores score_class(std::span<const SceneResult> results, std::shared_ptr<const rubric::Rubric> rubric,
                        Reviews reviews, Diagnostics& notes);

enum class Standing { for_review, lost_points, full_marks };

Standing standing_of(const rubric::Score& score);

/// Returns a line such as "200 students: 150 with full marks, 40 lost points, 10 for review".
std::string scores_summary(const ClassScores& scores);

} // namespace glibview::grade
