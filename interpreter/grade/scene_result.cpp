#include "grade/scene_result.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {

Finding to_finding(Diagnostic diagnostic, const Path& scene) {
    Location& where = diagnostic.where;
    if (!where.file)
        where.file = make_source(scene, "");
    return {diagnostic.severity, diagnostic.code,    where.file->name(),   where.line(),
            where.column(),      diagnostic.message, headline(diagnostic), excerpt(where)};
}

void SceneResult::add(const Diagnostic& diagnostic) {
    findings.push_back(to_finding(diagnostic, scene.path));
    if (diagnostic.severity != Severity::note)
        verdict =
            std::max(verdict, diagnostic.severity == Severity::error ? Verdict::error : Verdict::warning);
}

std::size_t SceneResult::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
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

Tally tally_of(std::span<const SceneResult> results, bool strict) {
    Tally tally{results.size()};
    for (const SceneResult& result : results) {
        tally.failed += result.fails(strict) ? 1 : 0;
        ++tally.verdicts[static_cast<std::size_t>(result.verdict)];
    }
    return tally;
}

std::string to_string(const Tally& tally) {
    const std::size_t passed = tally.scenes - tally.failed;
    const std::size_t warned = passed - tally.count(Verdict::ok);
    return fmt::format("{}: {} passed{}, {} failed", counted(tally.scenes, "scene"), passed,
                       warned > 0 ? fmt::format(" ({} with warnings)", warned) : "", tally.failed);
}

} // namespace glibview
