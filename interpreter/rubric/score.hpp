#pragma once

#include "image/image.hpp"
#include "rubric/rubric.hpp"

namespace glibview::rubric {

/// `review` means that glibview can't tell, and a person must decide. It takes no points away.
enum class Outcome { pass, fail, review };

std::string_view to_string(Outcome outcome);

/// A picture that a decision rests on.
struct Evidence {
    std::string name;
    std::string settings; ///< The values that the rubric set, as in "uAd = 0.2, uTol = 0".
    std::shared_ptr<const image::Picture> picture;
    std::string data_url; ///< Score::shrink_pictures() puts this in place of `picture`.
};

struct CheckedCondition {
    std::string text;
    Outcome outcome = Outcome::pass;
    std::vector<std::string> readings; ///< What each measure gave, as in "spots(dots) is 9".
};

struct CriterionScore {
    std::string name;
    Outcome outcome = Outcome::pass;
    double points = 0;
    double possible = 0;
    std::string message; ///< Whole sentences for the student, with the rubric's hint after a failure.
    std::vector<CheckedCondition> conditions;
    std::vector<Evidence> pictures;
};

/// The result of a rubric for one Program.
struct Score {
    std::string program;                  ///< The Program's label. It is empty if there was none to assess.
    std::vector<CriterionScore> criteria; ///< One for each of the rubric's.
    std::optional<Evidence> overview;     ///< The rubric's `overview_picture`, with no alternative applied.
    /// True if the Program lacks uniforms of the rubric, and met no criterion that has points. It is then
    /// probably left over from a template or from another assignment.
    bool seems_unrelated = false;

    /// The sum of the points, with those that await review.
    double points() const;
    double possible() const;
    bool awaits_review() const;
    /// Whether this score, and not `other`, counts for a student who has both.
    bool is_better_than(const Score& other) const;
    /// Frees the pictures' pixels. With `keeps_thumbnails`, each picture gets a small `data_url` first.
    void shrink_pictures(bool keeps_thumbnails);
};

/// A criterion's score with no evidence yet.
CriterionScore decided(const Criterion& criterion, Outcome outcome, std::string message);

/// The score of work that can't be assessed at all. Every criterion gets this outcome and message.
Score unassessed(const Rubric& rubric, Outcome outcome, const std::string& message);

/// Formats points as "60" or "7.5".
std::string points_text(double points);

} // namespace glibview::rubric
