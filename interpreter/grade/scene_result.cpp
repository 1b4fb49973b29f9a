#include "grade/scene_result.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {

void SceneResult::add(Diagnostic diagnostic) {
    // The loader warns of a scene without shapes, which adds nothing to the error for an empty one.
    const auto is_same_as_error = [&](const Diagnostic& remark) {
        return remark.severity == Severity::error && remark.code.name == diagnostic.code.name;
    };
    if (diagnostic.severity == Severity::warning &&
        std::ranges::any_of(scene.diagnostics.all(), is_same_as_error))
        return;
    if (diagnostic.severity != Severity::note)
        verdict =
            std::max(verdict, diagnostic.severity == Severity::error ? Verdict::error : Verdict::warning);
    if (!diagnostic.where.file)
        diagnostic.where = {make_source(scene.path, "")};
    diagnostics.push_back(std::move(diagnostic));
}

void SceneResult::add_all(const Diagnostics& more) {
    for (const Diagnostic& diagnostic : more.all())
        add(diagnostic);
}

std::size_t SceneResult::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

std::string SceneResult::outcome() const {
    const std::size_t warnings = count(Severity::warning);
    switch (verdict) {
    case Verdict::ok: return "ok";
    case Verdict::warning: return counted(warnings, "warning");
    case Verdict::timeout: return "timed out";
    case Verdict::crash: return "crashed";
    case Verdict::error: break;
    }
    return counted(count(Severity::error), "error") +
           (warnings > 0 ? ", " + counted(warnings, "warning") : "");
}

Path SceneResult::short_path_of(const Path& file) const {
    if (scene.submission)
        return is_within(file, scene.submission->path) ? file.lexically_relative(scene.submission->path)
                                                       : file.filename();
    if (file == scene.path)
        return scene.short_path;
    const Path from_scene = file.lexically_proximate(scene.path.parent_path());
    return (scene.short_path.parent_path() / from_scene).lexically_normal();
}

std::vector<std::string> SceneResult::controls_without_effect() const {
    std::vector<std::string> names;
    for (const CheckedParameter& parameter : parameters) {
        if (parameter.effect && parameter.effect->changed_fraction == 0)
            names.push_back(parameter.name);
    }
    return names;
}

const Diagnostic* SceneResult::reason_for_blank() const {
    constexpr std::array reasons{"out-of-view",     "eye-inside",    "too-small",    "bad-position",
                                 "nothing-emitted", "all-discarded", "transparent",  "bad-color",
                                 "all-black",       "hidden",        "endless-loop", "no-shapes"};
    const auto reason = std::ranges::find_if(diagnostics, [&](const Diagnostic& diagnostic) {
        // A black shape on the background makes two colours, but it is as blank as one.
        return blank ? std::ranges::count(reasons, diagnostic.code.name) > 0
                     : diagnostic.code.name == "all-black";
    });
    return reason == diagnostics.end() ? nullptr : &*reason;
}

void VerdictCounts::add(Verdict verdict, bool strict) {
    ++total;
    failed += is_failure(verdict, strict) ? 1 : 0;
    ++verdicts[static_cast<std::size_t>(verdict)];
}

VerdictCounts count_verdicts(std::span<const SceneResult> results, bool strict) {
    VerdictCounts tally;
    for (const SceneResult& result : results)
        tally.add(result.verdict, strict);
    return tally;
}

std::string to_string(const VerdictCounts& tally, std::string_view noun) {
    const std::size_t passed = tally.total - tally.failed;
    const std::size_t warned = passed - tally.count(Verdict::ok);
    return fmt::format("{}: {} passed{}, {} failed", counted(tally.total, noun), passed,
                       warned > 0 ? fmt::format(" ({} with warnings)", warned) : "", tally.failed);
}

} // namespace glibview::grade
