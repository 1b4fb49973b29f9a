#include "grade/report/scene_card.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::grade {
namespace {

std::string diagnostic_html(const SceneResult& result, const Diagnostic& diagnostic) {
    const Location& where = diagnostic.where;
    const Path file = result.short_path_of(where.file->path());
    return fmt::format(
        R"(<div class="finding {0}"><p><b>{0}</b> <code title="{1}"><span class="file">{2}</span>{3}</code> <span class="message">{4}</span></p>{5}</div>)",
        to_string(diagnostic.severity), html_text(where.file->name()),
        html_text(to_utf8(file == "." ? where.file->path().filename() : file)),
        where.line() > 0 ? fmt::format(":{}", where.line()) : "", html_text(diagnostic.message),
        where.line() > 0 ? "<pre>" + html_text(excerpt(where)) + "</pre>" : "");
}

/// Shows the first few items and folds the rest away, so that no scene takes more than a screen. The folded
/// items come after the <details>, since a browser never prints what is inside a closed one.
std::string folded_html(std::span<const std::string> items, std::size_t few) {
    const std::size_t shown = items.size() > few + 1 ? few : items.size();
    std::string html = fmt::format("{}", fmt::join(items.first(shown), "\n"));
    if (shown < items.size())
        html += fmt::format(R"(<details><summary>{} more</summary></details><div class="folded">{}</div>)",
                            items.size() - shown, fmt::join(items.subspan(shown), "\n"));
    return html;
}

std::string diagnostics_html(const SceneResult& result) {
    std::vector<Diagnostic> diagnostics = result.diagnostics;
    std::ranges::stable_sort(diagnostics, std::greater(), &Diagnostic::severity);
    std::vector<std::string> items(diagnostics.size());
    std::ranges::transform(diagnostics, items.begin(),
                           [&](const Diagnostic& diagnostic) { return diagnostic_html(result, diagnostic); });
    return folded_html(items, 2);
}

std::string gauge_html(const CheckedParameter& parameter) {
    const scene::Value& value = parameter.value;
    const auto percent = [](double fraction) { return 100 * std::clamp(fraction, 0., 1.); };
    if (parameter.form == scene::ValueForm::slider && !value.empty()) {
        const double range = parameter.max - parameter.min;
        return fmt::format(
            R"(<small>{:.4g}</small><i class="track"><i style="left:{:.0f}%"></i></i><small>{:.4g}</small>)",
            parameter.min, range == 0 ? 0 : percent((value[0] - parameter.min) / range), parameter.max);
    }
    if (parameter.form == scene::ValueForm::color && value.size() >= 3)
        return fmt::format(
            R"html(<i class="swatch" style="background:rgb({:.0f}%,{:.0f}%,{:.0f}%)"></i>)html",
            percent(value[0]), percent(value[1]), percent(value[2]));
    return "";
}

std::string controls_html(std::span<const CheckedParameter> parameters) {
    std::vector<std::string> items;
    const std::string* program = nullptr;
    for (const CheckedParameter& parameter : parameters) {
        if (!parameter.keytimes &&
            (parameter.form == scene::ValueForm::number || parameter.form == scene::ValueForm::list))
            continue;
        const bool starts_program = program == nullptr || *program != parameter.program;
        program = &parameter.program;
        items.push_back(fmt::format(
            R"({0}<div class="control {1}" title="{2} = {3}{4}"><span>{2}</span>{5}<output>{3}</output></div>)",
            starts_program ? "<h4>" + html_text(program->empty() ? "Variables" : *program) + "</h4>" : "",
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

std::string effect_in_words(const ControlEffect& measured) {
    if (measured.changed_fraction == 0)
        return "<b>changes nothing</b>";
    return fmt::format(
        "changes {}% of the picture{}",
        measured.changed_fraction < 0.01 ? "under 1" : fmt::format("{:.0f}", 100 * measured.changed_fraction),
        measured.context_text.empty() ? "" : ", with " + html_text(measured.context_text));
}

std::string control_effects_html(std::span<const CheckedParameter> parameters) {
    std::string html;
    for (const CheckedParameter& parameter : parameters) {
        if (!parameter.effect)
            continue;
        const ControlEffect& measured = *parameter.effect;
        html +=
            fmt::format(R"(<figure class="trial{}"><figcaption><span title="{}">{}</span> {}</figcaption>)",
                        measured.changed_fraction == 0 ? " idle" : "", html_text(parameter.program),
                        html_text(parameter.name), effect_in_words(measured));
        if (!measured.strip.empty())
            html += fmt::format(
                R"(<div class="strip" style="--stills:{}"><img alt="{} across its range" src="{}"><small>{}</small></div>)",
                measured.values.size(), html_text(parameter.name), measured.strip,
                fmt::join(measured.values, "</small><small>"));
        html += "</figure>\n";
    }
    return html;
}

std::string picture_html(const SceneResult& result, std::string_view name, bool has_reference) {
    if (result.picture.empty())
        return R"(<div class="picture">No picture</div>)";
    return fmt::format(R"(<button class="picture"><img alt="{}" src="{}">{}</button>)", html_text(name),
                       result.picture,
                       has_reference ? R"(<img class="reference" alt="The instructor's">)" : "");
}

} // namespace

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

std::string scene_card(const SceneResult& result, bool has_reference) {
    const auto& submission = result.scene.submission;
    const Path path = result.short_path_of(result.scene.path);
    const std::string name = submission ? submission->names() + ": " + to_utf8(path) : to_utf8(path);
    const std::size_t without_effect = result.controls_without_effect().size();
    return fmt::format(
        R"(<article class="{0}">{1}
<header title="{2}"><h3><small>{3}</small>{4}</h3><span class="badge outcome {0}">{5}</span>{6}{7}</header>
<div class="findings">{8}</div>
<div class="controls">{9}</div>
<div class="trials">{10}</div></article>
)",
        to_string(result.verdict), picture_html(result, name, has_reference),
        html_text(to_utf8(result.scene.path)),
        path.has_parent_path() ? html_text(to_utf8(path.parent_path() / "")) : "",
        path == "." && submission ? "No scene" : html_text(to_utf8(path.filename())), result.outcome(),
        result.blank ? R"(<span class="badge blank">blank picture</span>)" : "",
        without_effect > 0 ? fmt::format(R"(<span class="badge idle">{} with no effect</span>)",
                                         counted(without_effect, "control"))
                           : "",
        diagnostics_html(result), controls_html(result.parameters), control_effects_html(result.parameters));
}

} // namespace glibview::grade
