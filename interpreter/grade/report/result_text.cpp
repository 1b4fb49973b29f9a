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

} // namespace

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
