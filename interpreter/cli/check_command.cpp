#include "cli/check_command.hpp"

#include "cli/progress_line.hpp"
#include "grade/check_scene.hpp"
#include "grade/report/report.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::cli {
namespace {

/// Creates the output folders and tries the output files,
/// so that a wrong path is reported before the long check.
Status prepare_outputs(const CheckOptions& options) {
    for (const Path& folder : {options.report_folder, options.grading.glsl_folder}) {
        if (folder.empty())
            continue;
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            return Failure{fmt::format("cannot make the folder '{}': {}", to_utf8(folder), error.message())};
    }
    const Path page = options.report_folder.empty() ? Path() : options.report_folder / "index.html";
    for (const Path& file : {page, options.csv_file}) {
        if (file.empty())
            continue;
        if (const auto probe_file = system::PendingFile::create(file); !probe_file)
            return probe_file.failure();
    }
    // This happens when the user forgets the CSV's name, so that "--csv" is followed by the download.
    if (grade::is_zip_name(options.csv_file) || is_glib_name(options.csv_file) ||
        load::stage_by_name(options.csv_file))
        return Failure{fmt::format("--csv would write over '{}'; give it a name such as grades.csv",
                                   to_utf8(options.csv_file))};
    return {};
}

/// Checks the scenes, with a progress bar, and prints the diagnostics as they come.
std::vector<grade::SceneResult> check_with_progress(std::span<const grade::FoundScene> scenes,
                                                    const grade::GradingOptions& options) {
    ProgressLine progress(scenes.size(), "scenes");
    const auto print_result = [&](const grade::SceneResult& result) {
        for (const Diagnostic& diagnostic : result.diagnostics) {
            progress.erase();
            write_text(stderr, to_string(diagnostic));
            record_printed_code(diagnostic.code, diagnostic.severity);
        }
    };
    return grade::check_in_workers(scenes, options,
                                   {print_result, [&](std::size_t done) { progress.show(done); }});
}

Result<grade::SearchOptions> search_options(const CheckOptions& options) {
    grade::SearchOptions search{options.by_student, options.grading.common.load.assets};
    search.lists_students = !options.csv_file.empty() || !options.report_folder.empty();
    for (const Path& path : {options.report_folder, options.grading.glsl_folder, options.csv_file,
                             options.instructors_scene, options.reference}) {
        if (!path.empty())
            search.graders_files.push_back(path);
    }
    if (options.instructors_scene.empty())
        return search;
    auto scene = grade::InstructorsScene::read(options.instructors_scene, search.assets);
    if (!scene)
        return scene.failure();
    search.scene = std::move(*scene);
    return search;
}

/// Renders the instructor's picture for the report. The scene of --scene may have no shaders of its own, and
/// then the result is empty.
Result<std::string> reference_picture(const CheckOptions& options) {
    const Path& path = options.reference.empty() ? options.instructors_scene : options.reference;
    if (path.empty() || options.report_folder.empty())
        return std::string();
    grade::GradingOptions picture_only{options.grading.common, options.grading.timeout_seconds, 1, true};
    const std::array scenes{grade::FoundScene{path}};
    const grade::SceneResult result =
        grade::check_in_workers(scenes, picture_only, {[](const grade::SceneResult&) {}, [](std::size_t) {}})
            .front();
    if (!result.fails(false))
        return result.picture;
    if (options.reference.empty() || result.open_status == engine::OpenStatus::no_opengl)
        return std::string();
    return Failure{"--reference: " +
                   headline(*std::ranges::find(result.diagnostics, Severity::error, &Diagnostic::severity))};
}

Status write_files(std::span<const grade::SceneResult> results, const Diagnostics& notes,
                   const CheckOptions& options, std::string reference) {
    std::string title = to_utf8(options.paths.front());
    if (options.paths.size() > 1)
        title += fmt::format(" and {} more", options.paths.size() - 1);
    // The report is written even if the CSV cannot be, as when a spreadsheet has it open.
    const Status csv =
        options.csv_file.empty()
            ? Status()
            : system::write_file_atomically(
                  options.csv_file, grade::results_as_csv(grade::by_student(results), options.strict));
    const Status report =
        options.report_folder.empty()
            ? Status()
            : system::write_file_atomically(
                  options.report_folder / "index.html",
                  grade::report_page(results, {title, std::move(reference), options.strict, notes}));
    return csv ? report : csv;
}

} // namespace

ExitCode run_check(CheckOptions options) {
    options.grading.counts_shapes = options.json;
    options.grading.keeps_pictures = !options.report_folder.empty();
    const Status prepared = prepare_outputs(options);
    const auto search = prepared ? search_options(options) : prepared.failure();
    auto reference = search ? reference_picture(options) : search.failure();
    if (!reference) {
        Diagnostics problems;
        problems.add(as_error(reference.failure(), "bad-option"_code));
        print_diagnostics(problems);
        return ExitCode::errors;
    }

    Diagnostics notes;
    const std::vector<grade::FoundScene> scenes = grade::find_scenes(options.paths, *search, notes);
    print_diagnostics(notes);
    const std::vector<grade::SceneResult> results = check_with_progress(scenes, options.grading);
    if (results.back().open_status == engine::OpenStatus::no_opengl)
        return ExitCode::no_opengl;

    write_text(options.json ? stderr : stdout, grade::results_as_text(results, options.strict));
    if (options.json)
        write_text(stdout,
                   grade::results_as_json(results, notes, options.strict, options.grading.sweeps_controls));
    if (const Status written = write_files(results, notes, options, std::move(*reference)); !written)
        return fail(ExitCode::errors, written.error());

    // A --set is wrong usage only if no scene takes it. Otherwise it is an error in the scenes that don't.
    if (std::ranges::count(results, engine::OpenStatus::wrong_options, &grade::SceneResult::open_status) ==
        std::ssize(results))
        return ExitCode::usage;
    return grade::count_verdicts(results, options.strict).failed > 0 ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview::cli
