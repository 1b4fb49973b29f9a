#include "grade/report/report.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "grade/report/scene_card.hpp"
#include "grade/report/score_card.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::grade {
namespace {

/// Returns one group for each student, and one for each scene that belongs to no student.
std::vector<StudentResult> report_groups(std::span<const SceneResult> results) {
    std::vector<StudentResult> groups;
    for (StudentResult& group : by_student(results)) {
        if (group.scenes.front()->scene.submission) {
            groups.push_back(std::move(group));
            continue;
        }
        for (const SceneResult* result : group.scenes)
            groups.push_back({.scenes = {result}});
    }
    return groups;
}

std::string who_html(const StudentResult& group, const std::string& total) {
    const auto& submission = group.scenes.front()->scene.submission;
    return fmt::format(R"(<p class="who"><b>{}</b><small>{}</small>{}{}</p>)", html_text(group.names()),
                       submission ? html_text(submission->ids()) : "",
                       group.is_late ? R"(<span class="badge late">late</span>)" : "", total);
}

std::string scene_cards(const StudentResult& group, bool has_reference) {
    std::string html;
    for (const SceneResult* result : group.scenes)
        html += scene_card(*result, has_reference);
    return html;
}

std::string student_card(const StudentResult& group, bool has_reference) {
    const SceneResult& first = *group.scenes.front();
    const auto has_trial = [](const CheckedParameter& parameter) { return parameter.effect.has_value(); };
    const bool is_wide = group.verdict() != Verdict::ok || group.scenes.size() > 1 ||
                         std::ranges::any_of(first.parameters, has_trial);
    return fmt::format("<div class=\"student{}\">{}{}</div>\n", is_wide ? " wide" : "",
                       first.scene.submission ? who_html(group, "") : "", scene_cards(group, has_reference));
}

std::string scored_card(const StudentScore& student, Reader reader, bool has_reference) {
    return fmt::format("<div class=\"student wide\" id=\"student-{0}\" data-key=\"{0}\">{1}{2}{3}</div>\n",
                       html_text(student.key), who_html(student.group, total_html(student.score)),
                       criteria_html(student, reader), scene_cards(student.group, has_reference));
}

std::string notes_on_other_files(const Diagnostics& notes) {
    if (notes.all().empty())
        return "";
    std::string html = fmt::format(R"(<details id="other-files"><summary>{} on other files</summary><ul>)",
                                   counted(notes.all().size(), "note"));
    for (const Diagnostic& note : notes.all())
        html += fmt::format("<li>{}</li>", html_text(headline(note)));
    return html + "</ul></details>\n";
}

struct ReportSection {
    std::string_view id;
    std::string_view heading;
    std::vector<std::string> cards;
};

using ReportSections = std::array<ReportSection, 3>;

ReportSections sections_by_verdict(std::span<const SceneResult> results, const ReportOptions& options) {
    ReportSections sections{{{"failed", "Failed"}, {"warned", "Passed with warnings"}, {"clean", "Passed"}}};
    std::vector<StudentResult> groups = report_groups(results);
    std::ranges::stable_sort(groups, std::greater(), &StudentResult::verdict);
    for (const StudentResult& group : groups) {
        const Verdict verdict = group.verdict();
        sections[is_failure(verdict, options.strict) ? 0
                 : verdict == Verdict::ok            ? 2
                                                     : 1]
            .cards.push_back(student_card(group, !options.reference.empty()));
    }
    return sections;
}

ReportSections sections_by_standing(const ReportOptions& options) {
    ReportSections sections{{{"warned", "For review"}, {"failed", "Lost points"}, {"clean", "Full marks"}}};
    for (const StudentScore& student : options.scores->students)
        sections[static_cast<std::size_t>(standing_of(student.score))].cards.push_back(
            scored_card(student, Reader::grader, !options.reference.empty()));
    return sections;
}

/// Stores each picture once, since several criteria rest on the same one. A later copy gets the number of the
/// first, and the page's script fills it in. A user's text can't look like an attribute, because its quotes
/// are escaped.
std::string without_repeated_pictures(std::string_view html) {
    constexpr std::string_view start = R"( src="data:)";
    std::map<std::string_view, std::size_t> numbers;
    std::string shorter;
    for (std::size_t at = html.find(start); at != std::string_view::npos; at = html.find(start)) {
        const std::string_view attribute = html.substr(at, html.find('"', at + start.size()) + 1 - at);
        const auto [first, is_new] = numbers.try_emplace(attribute, numbers.size());
        shorter += fmt::format(R"({} data-picture="{}"{})", html.substr(0, at), first->second,
                               is_new ? attribute : "");
        html.remove_prefix(at + attribute.size());
    }
    return shorter.append(html);
}

/// The buttons for reviewing. They carry the reviews that this run read, to which the page's script adds.
std::string reviewing_html(const ClassScores& scores) {
    return fmt::format(
        R"(<div id="reviewing" data-reviews="{}"><button id="next-review">Next to review</button>
<button id="save">Save reviews</button><span role="status"></span>
<small>Enter accepts the points and moves on. Esc undoes them. Ctrl+S saves; put the file in this report's folder.</small></div>)",
        html_text(reviews_as_json(scores.reviews, scores.rubric->title)));
}

} // namespace

std::string feedback_page(const StudentScore& student, const std::string& rubric_title) {
    return fmt::format(
        fmt::runtime(embedded_file("report/feedback.html")), fmt::arg("title", html_text(rubric_title)),
        fmt::arg("name", html_text(student.group.names())),
        fmt::arg("remark", student.score.awaits_review()
                               ? "A person must still review some of your work, so this score may fall."
                               : "The small pictures show your shaders with the rubric's values."),
        fmt::arg("card", scored_card(student, Reader::student, false)),
        fmt::arg("style", embedded_file("report/page.css")));
}

std::string report_page(std::span<const SceneResult> results, const ReportOptions& options) {
    const ClassScores* scores = options.scores;
    std::string links;
    std::string body = notes_on_other_files(options.notes);
    for (const ReportSection& section :
         scores != nullptr ? sections_by_standing(options) : sections_by_verdict(results, options)) {
        if (section.cards.empty())
            continue;
        links += fmt::format(R"(<a class="{0}" href="#{0}"><b>{1}</b> {2}</a>)", section.id,
                             section.cards.size(), section.heading);
        body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n{}</section>\n", section.id, section.heading,
                            fmt::join(section.cards, ""));
    }
    if (const std::string gallery = scores != nullptr ? side_by_side_html(*scores) : ""; !gallery.empty()) {
        links += R"(<a class="note" href="#side-by-side">Side by side</a>)";
        body += gallery;
    }
    const std::string summary =
        scores != nullptr          ? html_text(scores->rubric->title) + ". " + scores_summary(*scores)
        : has_submissions(results) ? students_summary(by_student(results), options.strict)
                                   : to_string(count_verdicts(results, options.strict), "scene");
    const std::string reference =
        options.reference.empty()
            ? ""
            : fmt::format(R"(<img id="reference" alt="The instructor's picture" src="{}">)",
                          options.reference);
    return fmt::format(fmt::runtime(embedded_file("report/page.html")),
                       fmt::arg("title", html_text(options.title)), fmt::arg("summary", summary),
                       fmt::arg("links", links), fmt::arg("reference", reference),
                       fmt::arg("sections", scores != nullptr ? without_repeated_pictures(body) : body),
                       fmt::arg("style", embedded_file("report/page.css")),
                       fmt::arg("reviewing", scores != nullptr ? reviewing_html(*scores) : ""),
                       fmt::arg("script", embedded_file("report/page.js")),
                       fmt::arg("review_script", embedded_file("report/review.js")));
}

} // namespace glibview::grade
