#include "grade/report/score_card.hpp"

#include "grade/report/scene_card.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace glibview::grade {
namespace {

/// Keeps each "uAd = 0.2" on one line.
std::string settings_html(const std::string& settings) {
    std::string html = html_text(settings);
    for (std::size_t at = html.find(" = "); at != std::string::npos; at = html.find(" = ", at))
        html.replace(at, 3, "&nbsp;=&nbsp;");
    return html;
}

std::string evidence_html(const rubric::CriterionScore& criterion) {
    std::string html;
    for (const rubric::Evidence& picture : criterion.pictures)
        html += fmt::format(
            R"(<figure><img alt="The picture {0}" src="{1}"><figcaption><b>{0}</b> {2}</figcaption></figure>)",
            html_text(picture.name), picture.data_url, settings_html(picture.settings));
    return html;
}

std::string conditions_html(const rubric::CriterionScore& criterion) {
    constexpr std::array words{"met", "not met", "unknown"};
    std::string html;
    for (const rubric::CheckedCondition& condition : criterion.conditions)
        html += fmt::format(R"(<li class="{}"><b>{}</b> <code>{}</code> <small>{}</small></li>)",
                            to_string(condition.outcome), words[static_cast<std::size_t>(condition.outcome)],
                            html_text(condition.text),
                            html_text(fmt::format("{}", fmt::join(condition.readings, ", "))));
    return html.empty() ? "" : "<ul>" + html + "</ul>";
}

std::string comment_html(const std::string& comment, const std::string& subject, Reader reader) {
    if (reader == Reader::grader)
        return fmt::format(
            R"(<input class="comment" autocomplete="off" placeholder="Comment" aria-label="Comment on {}" value="{}">)",
            html_text(subject), html_text(comment));
    return comment.empty() ? ""
                           : fmt::format(R"(<p class="comment"><b>Comment:</b> {}</p>)", html_text(comment));
}

std::string criterion_html(const StudentScore& student, std::size_t index, Reader reader) {
    const rubric::CriterionScore& criterion = student.score.criteria[index];
    const rubric::CriterionScore& automatic = student.best_scene->score->criteria[index];
    const CriterionReview review = student.review_of(criterion);
    const std::string subject = fmt::format("{}, for {}", criterion.name, student.group.names());
    const std::string points = rubric::points_text(criterion.points);
    const std::string possible = rubric::points_text(criterion.possible);
    const std::string shown_points =
        reader == Reader::student
            ? points
            : fmt::format(
                  R"(<input class="points" type="number" min="0" max="{}" step="any" required autocomplete="off" aria-label="Points for {}" value="{}">)",
                  possible, html_text(subject), points);
    // The conditions say all that the message of a pass does.
    const bool repeats_conditions =
        automatic.outcome == rubric::Outcome::pass && !criterion.conditions.empty();
    return fmt::format(
        R"(<div class="criterion {outcome}" data-name="{name}" data-outcome="{automatic_outcome}" data-points="{automatic_points}">
<div class="ruling"><h3>{name}</h3><span class="badge state">{outcome}{by}</span><span class="earned">{points} / {possible}</span></div>
<div class="reasons">{message}{conditions}{comment}</div><div class="evidence">{evidence}</div></div>
)",
        fmt::arg("outcome", to_string(criterion.outcome)), fmt::arg("name", html_text(criterion.name)),
        fmt::arg("automatic_outcome", to_string(automatic.outcome)),
        fmt::arg("automatic_points", rubric::points_text(automatic.points)),
        fmt::arg("by",
                 review.points && criterion.outcome != rubric::Outcome::review ? ", by the grader" : ""),
        fmt::arg("points", shown_points), fmt::arg("possible", possible),
        fmt::arg("message",
                 repeats_conditions ? "" : R"(<p class="message">)" + html_text(criterion.message) + "</p>"),
        fmt::arg("conditions", conditions_html(criterion)),
        fmt::arg("comment", comment_html(review.comment, subject, reader)),
        fmt::arg("evidence", evidence_html(criterion)));
}

} // namespace

std::string total_html(const rubric::Score& score) {
    return fmt::format(R"(<span class="total">{}{} / {}</span>)", score.awaits_review() ? "up to " : "",
                       rubric::points_text(score.points()), rubric::points_text(score.possible()));
}

std::string criteria_html(const StudentScore& student, Reader reader) {
    const std::vector<rubric::CriterionScore>& criteria = student.score.criteria;
    std::vector<std::size_t> order(criteria.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_partition(order.begin(), order.end(),
                          [&](std::size_t i) { return criteria[i].outcome == rubric::Outcome::review; });
    std::string html = R"(<div class="criteria">)";
    for (const std::size_t index : order)
        html += criterion_html(student, index, reader);
    const SceneResult& scene = *student.best_scene;
    const std::string source = student.score.program.empty()
                                   ? ""
                                   : fmt::format("<small>The score is for the Program {} of {}.</small>",
                                                 html_text(student.score.program),
                                                 html_text(to_utf8(scene.short_path_of(scene.scene.path))));
    return html + fmt::format(R"(<div class="overall">{}{}</div></div>)",
                              comment_html(student.review.comment, "all the work of " + student.group.names(),
                                           reader),
                              source);
}

std::string side_by_side_html(const ClassScores& scores) {
    std::string figures;
    bool has_pictures = false;
    for (const StudentScore& student : scores.students) {
        const std::optional<rubric::Evidence>& picture = student.score.overview;
        has_pictures = has_pictures || picture;
        figures += fmt::format(R"(<a href="#{}">{}<b>{}</b> {}</a>)", html_text("student-" + student.key),
                               picture ? fmt::format(R"(<img alt="" title="{}" src="{}">)",
                                                     html_text(picture->settings), picture->data_url)
                                       : "<i>No picture</i>",
                               html_text(student.group.names()), total_html(student.score));
    }
    if (!has_pictures)
        return "";
    return fmt::format("<div id=\"side-by-side\"><h2>Side by side: the picture {}</h2>\n{}</div>\n",
                       html_text(scores.rubric->pictures[scores.rubric->overview_picture].name), figures);
}

} // namespace glibview::grade
