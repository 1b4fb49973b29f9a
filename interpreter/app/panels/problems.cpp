#include "app/panels/problems.hpp"

#include "app/workspace.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>
#include <cstdio>

namespace glibview::app {
namespace {

/// Removes that many characters from the start of `text`, and returns them. Blanks make up for any that it
/// lacks.
std::string take_characters(std::string_view& text, std::size_t count) {
    std::string taken;
    for (; count > 0 && !text.empty(); --count) {
        const std::size_t bytes = first_character(text).length_bytes;
        taken += text.substr(0, bytes);
        text.remove_prefix(bytes);
    }
    return taken.append(count, ' ');
}

std::optional<Excerpt> excerpt_of(const Location& where) {
    const std::string text = excerpt(where);
    const std::vector<std::string_view> lines = split(text, "\n");
    if (lines.size() != 2)
        return std::nullopt;
    // The second line has one mark or blank for each character of the first.
    const std::size_t start = std::min(lines[1].find('^'), lines[1].size());
    std::string_view rest = lines[0];
    return Excerpt{take_characters(rest, start), take_characters(rest, lines[1].size() - start),
                   std::string(rest)};
}

std::shared_ptr<const ProblemsModel> problems_model(const Diagnostics& problems, const Document* document) {
    if (problems.all().empty())
        return nullptr;
    ProblemsModel model{.text = to_string(problems)};
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        if (problems.count(severity) > 0)
            model.summary +=
                (model.summary.empty() ? "" : ", ") + counted(problems.count(severity), to_string(severity));
        for (const Diagnostic& problem : problems.all()) {
            if (problem.severity != severity)
                continue;
            model.items.push_back(problem_of(problem));
            if (document != nullptr)
                model.items.back().pixels = problem_pixels(*document, problem);
        }
    }
    return std::make_shared<ProblemsModel>(std::move(model));
}

PictureDiagnoser::UserActivity activity_of(const Workspace& workspace, const Document& document) {
    return {workspace.host.now_seconds(), is_at_rest(workspace), is_animating(document)};
}

} // namespace

Problem problem_of(const Diagnostic& diagnostic) {
    Problem problem{diagnostic.severity, diagnostic.code.name, diagnostic.message, place_of(diagnostic.where),
                    excerpt_of(diagnostic.where)};
    for (const RelatedPlace& place : diagnostic.related)
        problem.related.push_back({place_of(place.where), place.message, excerpt_of(place.where)});
    for (const Fix& fix : diagnostic.fixes) {
        problem.fixes.push_back({fix.title});
        for (const TextEdit& edit : fix.edits)
            problem.fixes.back().edits.push_back({place_of(edit.where), edit.text});
    }
    return problem;
}

void rebuild_problem_list(Workspace& workspace) {
    workspace.problems = workspace.load_problems;
    if (workspace.document) {
        for (const debug::DiagnosticWithViewHint& reason : workspace.document->diagnosis.reasons())
            workspace.problems.add(reason.diagnostic);
        workspace.problems.append(workspace.document->checks.result().diagnostics);
    }
    workspace.problems_model = problems_model(workspace.problems, workspace.document.get());
    workspace.has_changed = true;
}

void update_diagnosis(Workspace& workspace, Document& document) {
    if (workspace.environment.chrome == Chrome::none)
        return;
    const bool had_reasons = !document.diagnosis.reasons().empty();
    const PictureDiagnoser::UserActivity activity = activity_of(workspace, document);
    if (!document.diagnosis.update(document.live, document.picture, activity) ||
        (!had_reasons && document.diagnosis.reasons().empty()))
        return;
    for (const debug::DiagnosticWithViewHint& reason : document.diagnosis.reasons()) {
        // A message changes as a slider moves, so only a new code counts as a new problem.
        const Diagnostic& diagnostic = reason.diagnostic;
        if (std::ranges::count(workspace.problems.all(), diagnostic.code, &Diagnostic::code) > 0)
            continue;
        std::fputs(to_string(diagnostic).c_str(), stderr);
        if (!reason.is_picture_empty && diagnostic.severity == Severity::warning && activity.is_at_rest)
            workspace.show_problems = true;
    }
    rebuild_problem_list(workspace);
}

void update_checks(Workspace& workspace, Document& document) {
    std::optional<MarkedFinding>& marked = document.inspection.marked;
    if (workspace.environment.chrome == Chrome::none ||
        !document.checks.update(document.live, document.picture, document.diagnosis,
                                activity_of(workspace, document), marked && document.inspection.is_open))
        return;
    for (const Diagnostic& finding : document.checks.result().diagnostics.all()) {
        // A message changes as a slider moves, and so does a line's number as the user types.
        if (std::ranges::count(workspace.problems.all(), key_of(finding), key_of) > 0)
            continue;
        std::fputs(to_string(finding).c_str(), stderr);
        workspace.show_problems = workspace.show_problems || finding.severity == Severity::warning;
    }
    if (marked)
        marked->image.reset();
    rebuild_problem_list(workspace);
}

} // namespace glibview::app
