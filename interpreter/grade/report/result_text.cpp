#include "grade/report/report.hpp"

#include "base/printable.hpp"
#include "grade/students.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::grade {
namespace {

std::string summary_line(std::string_view word, const SceneResult& result, std::string_view detail) {
    return printable(fmt::format("{} {} ({})\n", word, to_utf8(result.scene.path), detail));
}

std::string points_of(double points, double possible) {
    return fmt::format("{}/{}", rubric::points_text(points), rubric::points_text(possible));
}

std::string criteria_text(const StudentScore& student) {
    constexpr std::array words{"PASS", "FAIL", "REVIEW"};
    std::string text;
    for (const rubric::CriterionScore& criterion : student.score.criteria) {
        text += fmt::format("{:<6} {:>7}  {}\n", words[static_cast<std::size_t>(criterion.outcome)],
                            points_of(criterion.points, criterion.possible), criterion.name);
        if (criterion.outcome != rubric::Outcome::pass)
            text += fmt::format("{:16}{}\n", "", criterion.message);
    }
    return text;
}

std::string student_line(const StudentScore& student) {
    const bool is_for_review = student.score.awaits_review();
    std::vector<std::string_view> names;
    for (const rubric::CriterionScore& criterion : student.score.criteria) {
        if (is_for_review ? criterion.outcome == rubric::Outcome::review
                          : criterion.points < criterion.possible)
            names.emplace_back(criterion.name);
    }
    return fmt::format("{} {} ({})\n",
                       is_for_review ? "REVIEW" : points_of(student.score.points(), student.score.possible()),
                       student.key, fmt::join(names, "; "));
}

} // namespace

std::string scores_as_text(const ClassScores& scores) {
    if (scores.students.size() == 1) {
        const rubric::Score& score = scores.students.front().score;
        return printable(fmt::format("{}{}: {}{} of {} points{}\n", criteria_text(scores.students.front()),
                                     scores.rubric->title, score.awaits_review() ? "up to " : "",
                                     rubric::points_text(score.points()),
                                     rubric::points_text(score.possible()),
                                     score.awaits_review() ? ", once a person has reviewed it" : ""));
    }
    std::string text;
    for (const Standing standing : {Standing::for_review, Standing::lost_points}) {
        for (const StudentScore& student : scores.students)
            text += standing_of(student.score) == standing ? student_line(student) : "";
    }
    return printable(text + scores_summary(scores) + "\n");
}

std::string results_as_text(std::span<const SceneResult> results, bool strict) {
    std::string failed;
    std::string blank;
    std::string without_effect;
    for (const SceneResult& result : results) {
        if (results.size() > 1 && result.fails(strict))
            failed += summary_line("FAILED", result, result.outcome());
        if (const Diagnostic* reason = result.reason_for_blank())
            blank += summary_line("BLANK", result, reason->code.name + ": " + reason->message);
        else if (result.blank && result.verdict < Verdict::error)
            blank += summary_line("BLANK", result, "the picture is all one colour");
        if (const std::vector<std::string> names = result.controls_without_effect(); !names.empty())
            without_effect += summary_line("NO EFFECT", result, fmt::format("{}", fmt::join(names, ", ")));
    }
    const std::string students =
        has_submissions(results) ? students_summary(by_student(results), strict) + "\n" : "";
    return failed + blank + without_effect + students + to_string(count_verdicts(results, strict), "scene") +
           "\n";
}

} // namespace glibview::grade
