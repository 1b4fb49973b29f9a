#include "grade/report/report.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "grade/report/scene_card.hpp"
#include "grade/students.hpp"

#include <fmt/format.h>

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

std::string student_card(const StudentResult& group, bool has_reference) {
    const SceneResult& first = *group.scenes.front();
    const auto has_trial = [](const CheckedParameter& parameter) { return parameter.effect.has_value(); };
    const bool is_wide = group.verdict() != Verdict::ok || group.scenes.size() > 1 ||
                         std::ranges::any_of(first.parameters, has_trial);
    std::string html = fmt::format(R"(<div class="student{}">)", is_wide ? " wide" : "");
    if (const auto& submission = first.scene.submission)
        html += fmt::format(R"(<p class="who"><b>{}</b><small>{}</small>{}</p>)",
                            html_text(submission->names()), html_text(submission->ids()),
                            group.is_late ? R"(<span class="badge late">late</span>)" : "");
    for (const SceneResult* result : group.scenes)
        html += scene_card(*result, has_reference);
    return html + "</div>\n";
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
    std::vector<StudentResult> groups;
};

} // namespace

std::string report_page(std::span<const SceneResult> results, const ReportOptions& options) {
    std::array<ReportSection, 3> sections{
        {{"failed", "Failed"}, {"warned", "Passed with warnings"}, {"clean", "Passed"}}};
    for (StudentResult& group : report_groups(results)) {
        const Verdict verdict = group.verdict();
        sections[is_failure(verdict, options.strict) ? 0
                 : verdict == Verdict::ok            ? 2
                                                     : 1]
            .groups.push_back(std::move(group));
    }

    std::string links;
    std::string body = notes_on_other_files(options.notes);
    for (ReportSection& section : sections) {
        if (section.groups.empty())
            continue;
        std::ranges::stable_sort(section.groups, std::greater(), &StudentResult::verdict);
        links += fmt::format(R"(<a class="{0}" href="#{0}"><b>{1}</b> {2}</a>)", section.id,
                             section.groups.size(), section.heading);
        body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n", section.id, section.heading);
        for (const StudentResult& group : section.groups)
            body += student_card(group, !options.reference.empty());
        body += "</section>\n";
    }
    const std::string summary = has_submissions(results)
                                    ? students_summary(by_student(results), options.strict)
                                    : to_string(count_verdicts(results, options.strict), "scene");
    const std::string reference =
        options.reference.empty()
            ? ""
            : fmt::format(R"(<img id="reference" alt="The instructor's picture" src="{}">)",
                          options.reference);
    return fmt::format(fmt::runtime(embedded_file("report/page.html")),
                       fmt::arg("title", html_text(options.title)), fmt::arg("summary", summary),
                       fmt::arg("links", links), fmt::arg("reference", reference), fmt::arg("sections", body),
                       fmt::arg("style", embedded_file("report/page.css")),
                       fmt::arg("script", embedded_file("report/page.js")));
}

} // namespace glibview::grade
