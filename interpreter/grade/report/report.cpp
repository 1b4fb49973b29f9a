#include "grade/report/report.hpp"

#include "base/embedded.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview {
namespace {

/// Safe in an element and in a quoted attribute. Every piece of the user's text goes through it.
std::string html_text(std::string_view text) {
    std::string html;
    for (const char c : text) {
        switch (c) {
        case '&': html += "&amp;"; break;
        case '<': html += "&lt;"; break;
        case '>': html += "&gt;"; break;
        case '"': html += "&quot;"; break;
        case '\'': html += "&#39;"; break;
        default: html += c;
        }
    }
    return html;
}

std::string finding_html(const Finding& finding) {
    const std::string place = to_utf8(to_path(finding.file).filename()) +
                              (finding.line > 0 ? fmt::format(":{}", finding.line) : "");
    return fmt::format(
        R"(<div class="finding {0}"><p><b>{0}</b> <code title="{1}">{2}</code> {3}</p>{4}</div>)",
        to_string(finding.severity), html_text(finding.file), html_text(place), html_text(finding.message),
        finding.excerpt.empty() ? "" : "<pre>" + html_text(finding.excerpt) + "</pre>");
}

/// The first few, and the rest folded away, so that no scene takes more than a screen.
std::string folded_html(std::span<const std::string> items, std::size_t few) {
    const std::size_t shown = items.size() > few + 1 ? few : items.size();
    std::string html = fmt::format("{}", fmt::join(items.first(shown), "\n"));
    if (shown < items.size())
        html += fmt::format("<details><summary>{} more</summary>{}</details>", items.size() - shown,
                            fmt::join(items.subspan(shown), "\n"));
    return html;
}

std::string findings_html(std::vector<Finding> findings) {
    std::ranges::stable_sort(findings, std::greater(), &Finding::severity);
    std::vector<std::string> items(findings.size());
    std::ranges::transform(findings, items.begin(), finding_html);
    return folded_html(items, 2);
}

std::string gauge_html(const CheckedParameter& parameter) {
    const Value& value = parameter.value;
    const auto percent = [](double fraction) { return 100 * std::clamp(fraction, 0., 1.); };
    if (parameter.form == ValueForm::slider && !value.empty()) {
        const double range = parameter.max - parameter.min;
        return fmt::format(
            R"(<small>{:.4g}</small><i class="track"><i style="left:{:.0f}%"></i></i><small>{:.4g}</small>)",
            parameter.min, range == 0 ? 0 : percent((value[0] - parameter.min) / range), parameter.max);
    }
    if (parameter.form == ValueForm::color && value.size() >= 3)
        return fmt::format(
            R"html(<i class="swatch" style="background:rgb({:.0f}%,{:.0f}%,{:.0f}%)"></i>)html",
            percent(value[0]), percent(value[1]), percent(value[2]));
    return "";
}

std::string controls_html(std::span<const CheckedParameter> parameters) {
    std::vector<std::string> items;
    const std::string* program = nullptr;
    for (const CheckedParameter& parameter : parameters) {
        if (!parameter.keytimes && (parameter.form == ValueForm::number || parameter.form == ValueForm::list))
            continue;
        const bool starts_program = program == nullptr || *program != parameter.program;
        program = &parameter.program;
        items.push_back(fmt::format(
            R"({0}<div class="control {1}" title="{2} = {3}{4}"><span>{2}</span>{5}<output>{3}</output></div>)",
            starts_program ? "<h4>" + html_text(*program) + "</h4>" : "",
            parameter.type.empty() ? "undeclared"
            : parameter.keytimes   ? "keytimes"
                                   : "",
            html_text(parameter.name), html_text(parameter.value_text),
            parameter.type.empty() ? " (no shader declares it)"
            : parameter.keytimes   ? " (keytimes)"
                                   : "",
            gauge_html(parameter)));
    }
    return folded_html(items, 6);
}

std::string scene_html(const SceneResult& result) {
    const Path& path = result.scene.short_path;
    const std::string picture =
        result.picture.empty()
            ? R"(<div class="picture">No picture</div>)"
            : fmt::format(R"(<button class="picture"><img loading="lazy" alt="{}" src="{}"></button>)",
                          html_text(to_utf8(path)), html_text(result.picture));
    return fmt::format(R"(<article class="{}">{}
<header title="{}"><h3><small>{}</small>{}</h3><span class="badge">{}</span>{}</header>
<div class="findings">{}</div>
<div class="controls">{}</div></article>
)",
                       verdict_names[static_cast<std::size_t>(result.verdict)], picture,
                       html_text(to_utf8(result.scene.path)),
                       path.has_parent_path() ? html_text(to_utf8(path.parent_path() / "")) : "",
                       html_text(to_utf8(path.filename())), result.outcome(),
                       result.blank ? R"(<span class="badge blank">blank picture</span>)" : "",
                       findings_html(result.findings), controls_html(result.parameters));
}

struct ReportSection {
    std::string_view id;
    std::string_view heading;
    std::vector<const SceneResult*> results;
};

} // namespace

std::string report_page(std::string_view title, std::span<const SceneResult> results, bool strict) {
    std::array<ReportSection, 3> sections{
        {{"failed", "Failed"}, {"warned", "Passed with warnings"}, {"clean", "Passed"}}};
    for (const SceneResult& result : results)
        sections[result.fails(strict) ? 0 : result.verdict == Verdict::ok ? 2 : 1].results.push_back(&result);

    std::string links;
    std::string body;
    for (ReportSection& section : sections) {
        if (section.results.empty())
            continue;
        std::ranges::stable_sort(section.results, std::greater(), &SceneResult::verdict);
        links += fmt::format(R"(<a class="{0}" href="#{0}"><b>{1}</b> {2}</a>)", section.id,
                             section.results.size(), section.heading);
        body += fmt::format("<section id=\"{}\"><h2>{}</h2>\n", section.id, section.heading);
        for (const SceneResult* result : section.results)
            body += scene_html(*result);
        body += "</section>\n";
    }
    return fmt::format(fmt::runtime(embedded_file("report/page.html")), fmt::arg("title", html_text(title)),
                       fmt::arg("summary", to_string(tally_of(results, strict))), fmt::arg("links", links),
                       fmt::arg("sections", body), fmt::arg("style", embedded_file("report/page.css")),
                       fmt::arg("script", embedded_file("report/page.js")));
}

} // namespace glibview
