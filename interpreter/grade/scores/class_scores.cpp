#include "grade/scores/class_scores.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace glibview::grade {
namespace {

/// A group is known by its first member. `taken` has the keys so far, case-folded as some disks would.
std::string unique_key(const Student& student, std::set<std::string>& taken) {
    constexpr std::size_t most_name_bytes = 80;
    const std::string whole = student.id.empty() ? student.name : student.name + "_" + student.id;
    std::string stem;
    for (std::string_view rest = whole; !rest.empty() && stem.size() < most_name_bytes;) {
        const DecodedCharacter character = first_character(rest);
        const bool is_safe = character.length_bytes > 1 || rest[0] == '_' ||
                             (character.is_utf8 && std::isalnum(static_cast<unsigned char>(rest[0])) != 0);
        stem += is_safe ? rest.substr(0, character.length_bytes) : "-";
        rest.remove_prefix(character.length_bytes);
    }
    stem = stem.empty() ? "student" : to_nfc(stem);
    std::string key = stem;
    for (int number = 2; !taken.insert(case_folded(key)).second; ++number)
        key = fmt::format("{}.{}", stem, number);
    return key;
}

void apply_review(StudentScore& student, const Source& file, Diagnostics& notes) {
    for (const auto& [name, review] : student.review.criteria) {
        const auto warn = [&, &criterion_name = name](const std::string& what) {
            notes.warning("unmatched-score"_code, {file},
                          fmt::format("the review of '{}' for {} {}", criterion_name, student.key, what));
        };
        const auto criterion = std::ranges::find(student.score.criteria, name, &rubric::CriterionScore::name);
        if (criterion == student.score.criteria.end()) {
            warn("is not used, since the rubric has no such criterion");
        } else if (review.points && (*review.points < 0 || *review.points > criterion->possible)) {
            warn(fmt::format("gives {:g} of {:g} points, so it must be reviewed again", *review.points,
                             criterion->possible));
            criterion->outcome = rubric::Outcome::review;
            criterion->points = criterion->possible;
        } else if (review.points) {
            const std::string_view outcome = to_string(criterion->outcome);
            if (!review.earlier_outcome.empty() && review.earlier_outcome != outcome &&
                *review.points != criterion->points)
                warn(fmt::format("still counts, but the rubric's outcome has changed from '{}' to '{}'",
                                 review.earlier_outcome, outcome));
            criterion->points = *review.points;
            criterion->outcome =
                criterion->points == criterion->possible ? rubric::Outcome::pass : rubric::Outcome::fail;
        }
    }
}

} // namespace

CriterionReview StudentScore::review_of(const rubric::CriterionScore& criterion) const {
    const auto found = review.criteria.find(criterion.name);
    return found == review.criteria.end() ? CriterionReview() : found->second;
}

ClassScores score_class(std::span<const SceneResult> results, std::shared_ptr<const rubric::Rubric> rubric,
                        Reviews reviews, Diagnostics& notes) {
    ClassScores scores{std::move(rubric), {}, std::move(reviews)};
    std::set<std::string> keys;
    std::size_t reviewed = 0;
    for (StudentResult& group : by_student(results)) {
        const SceneResult* best =
            *std::ranges::min_element(group.scenes, [](const SceneResult* a, const SceneResult* b) {
                return a->score->is_better_than(*b->score);
            });
        std::string key = unique_key(group.students.front(), keys);
        StudentScore& student =
            scores.students.emplace_back(StudentScore{std::move(key), std::move(group), best, *best->score});
        if (const auto review = scores.reviews.students.find(student.key);
            review != scores.reviews.students.end()) {
            student.review = review->second;
            apply_review(student, scores.reviews.file, notes);
            ++reviewed;
        }
    }
    if (const std::size_t absent = scores.reviews.students.size() - reviewed; absent > 0)
        notes.note("unmatched-score"_code, {scores.reviews.file},
                   fmt::format("this has reviews of {} that this run lacks; the report keeps them",
                               counted(absent, "student")));
    return scores;
}

Standing standing_of(const rubric::Score& score) {
    if (score.awaits_review())
        return Standing::for_review;
    return score.points() < score.possible() ? Standing::lost_points : Standing::full_marks;
}

std::string scores_summary(const ClassScores& scores) {
    std::map<Standing, std::size_t> counts;
    std::size_t total = 0;
    for (const StudentScore& student : scores.students) {
        counts[standing_of(student.score)] += student.group.students.size();
        total += student.group.students.size();
    }
    return fmt::format("{}: {} with full marks, {} lost points, {} for review", counted(total, "student"),
                       counts[Standing::full_marks], counts[Standing::lost_points],
                       counts[Standing::for_review]);
}

} // namespace glibview::grade
