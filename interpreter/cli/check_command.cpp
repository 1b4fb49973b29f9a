#include "cli/check_command.hpp"

#include "base/printable.hpp"
#include "cli/progress_line.hpp"
#include "grade/report/report.hpp"
#include "grade/result_json.hpp"
#include "grade/worker_pool.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

/// Makes the folders that were asked for, so that a mistake in one costs no wait.
Status prepare_output_folders(const CheckOptions& options) {
    for (const Path& folder : {options.report_folder, options.grading.glsl_folder}) {
        if (folder.empty())
            continue;
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            return Failure{fmt::format("cannot make the folder '{}': {}", to_utf8(folder), error.message())};
    }
    if (options.report_folder.empty())
        return {};
    const auto trial = PendingFile::create(options.report_folder / "index.html");
    return trial ? Status() : trial.failure();
}

/// Shows progress, and prints the findings as they come.
std::vector<SceneResult> check_aloud(std::span<const FoundScene> scenes, const GradingOptions& options) {
    ProgressLine progress(scenes.size(), "scenes");
    const auto print_findings = [&](const SceneResult& result) {
        for (const Finding& finding : result.findings) {
            progress.erase();
            write_text(stderr, finding.headline + "\n" + finding.excerpt);
        }
    };
    return check_in_workers(scenes, options,
                            {print_findings, [&](std::size_t done) { progress.show(done); }});
}

Status write_report(std::span<const SceneResult> results, const CheckOptions& options) {
    std::string title = to_utf8(options.paths.front());
    if (options.paths.size() > 1)
        title += fmt::format(" and {} more", options.paths.size() - 1);
    return write_file_atomically(options.report_folder / "index.html",
                                 report_page(title, results, options.strict));
}

std::string check_summary(std::span<const SceneResult> results, bool strict) {
    std::string text;
    for (const SceneResult& result : results) {
        if (results.size() > 1 && result.fails(strict))
            text += fmt::format("FAILED {} ({})\n", printable(to_utf8(result.scene.path)), result.outcome());
    }
    return text + to_string(tally_of(results, strict)) + "\n";
}

} // namespace

ExitCode run_check(CheckOptions options) {
    options.grading.keeps_pictures = !options.report_folder.empty();
    if (const Status prepared = prepare_output_folders(options); !prepared)
        return fail(ExitCode::errors, prepared.error());

    const std::vector<SceneResult> results = check_aloud(find_scenes(options.paths), options.grading);
    if (results.back().opening == Opening::no_opengl)
        return ExitCode::no_opengl;

    write_text(options.json ? stderr : stdout, check_summary(results, options.strict));
    if (options.json)
        write_text(stdout, results_as_json(results, options.strict));
    if (!options.report_folder.empty()) {
        if (const Status written = write_report(results, options); !written)
            return fail(ExitCode::errors, written.error());
    }

    // A --set that some scenes take is the fault of those that don't.
    if (std::ranges::count(results, Opening::wrong_options, &SceneResult::opening) == std::ssize(results))
        return ExitCode::usage;
    return tally_of(results, options.strict).failed > 0 ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview
