#include "cli/check_command.hpp"

#include "cli/progress_line.hpp"
#include "cli/scoring.hpp"
#include "grade/check_scene.hpp"
#include "grade/report/report.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::cli {
namespace {

/// Refuses to write over an input. That happens when the user forgets the output's name, so that "--csv" is
/// followed by the download.
Status check_output_name(const CheckOptions& options, std::string_view option, const Path& file,
                         std::string_view example) {
    const auto is_file = [&](const Path& input) {
        return !input.empty() && grade::real_path(input) == grade::real_path(file);
    };
    if (grade::is_zip_name(file) || is_glib_name(file) || load::stage_by_name(file) ||
        lower_case_extension(file) == ".toml" || is_file(options.gradebook_file) ||
        is_file(options.reviews_file))
        return Failure{fmt::format("{} would write over '{}'; give it a name such as {}", option,
                                   to_utf8(file), example)};
    return {};
}

/// Creates the output folders and tries the output files,
/// so that a wrong path is reported before the long check.
Status prepare_outputs(const CheckOptions& options, const std::optional<Scoring>& scoring) {
    for (const Path& folder : {options.report_folder, options.grading.glsl_folder,
                               scoring ? scoring->feedback_folder() : Path()}) {
        if (folder.empty())
            continue;
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            return Failure{fmt::format("cannot make the folder '{}': {}", to_utf8(folder), error.message())};
    }
    std::vector<Path> files = scoring ? scoring->output_files() : std::vector<Path>();
    files.push_back(options.report_folder.empty() ? Path() : options.report_folder / "index.html");
    files.push_back(options.csv_file);
    for (const Path& file : files) {
        if (file.empty())
            continue;
        if (const auto probe_file = system::PendingFile::create(file); !probe_file)
            return probe_file.failure();
    }
    const Status csv = check_output_name(options, "--csv", options.csv_file, "grades.csv");
    return csv ? check_output_name(options, "--gradescope", options.gradescope_file, "results.json") : csv;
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

Result<grade::SearchOptions> search_options(const CheckOptions& options,
                                            const std::optional<Scoring>& scoring) {
    grade::SearchOptions search{options.by_student, options.grading.common.load.assets};
    search.lists_students = !options.csv_file.empty() || !options.report_folder.empty() || scoring;
    if (scoring)
        search.graders_files = scoring->graders_files();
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
                   const CheckOptions& options, std::string reference, const grade::ClassScores* scores) {
    std::string title = to_utf8(options.paths.front());
    if (options.paths.size() > 1)
        title += fmt::format(" and {} more", options.paths.size() - 1);
    // The report is written even if the CSV cannot be, as when a spreadsheet has it open.
    const Status csv = options.csv_file.empty()
                           ? Status()
                           : system::write_file_atomically(
                                 options.csv_file,
                                 grade::results_as_csv(grade::by_student(results), options.strict, scores));
    const Status report =
        options.report_folder.empty()
            ? Status()
            : system::write_file_atomically(
                  options.report_folder / "index.html",
                  grade::report_page(results, {title, std::move(reference), options.strict, notes, scores}));
    return csv ? report : csv;
}

/// Prints the results, and writes every file that was asked for.
Status give_results(std::span<const grade::SceneResult> results, Diagnostics notes,
                    const CheckOptions& options, std::optional<Scoring>& scoring, std::string reference) {
    Diagnostics score_notes;
    const grade::ClassScores* scores = scoring ? &scoring->score(results, score_notes) : nullptr;
    print_diagnostics(score_notes);
    notes.append(score_notes);

    std::FILE* summary = options.json ? stderr : stdout;
    write_text(summary, grade::results_as_text(results, options.strict));
    if (scores != nullptr)
        write_text(summary, grade::scores_as_text(*scores));
    if (options.json)
        write_text(stdout, grade::results_as_json(results, notes, options.strict,
                                                  options.grading.sweeps_controls, scores));
    const Status written = write_files(results, notes, options, std::move(reference), scores);
    const Status scored = scoring ? scoring->write() : Status();
    if (scoring && scored)
        write_text(summary, scoring->summary());
    return written ? scored : written;
}

} // namespace

ExitCode run_check(CheckOptions options) {
    Diagnostics problems;
    std::optional<Scoring> scoring = options.rubric ? Scoring::prepare(options, problems) : std::nullopt;
    print_diagnostics(problems);
    if (problems.has_errors())
        return ExitCode::errors;
    options.grading.rubric = scoring ? scoring->rubric() : nullptr;
    options.grading.counts_shapes = options.json;
    options.grading.keeps_pictures =
        !options.report_folder.empty() || (scoring && !scoring->feedback_folder().empty());
    const Status prepared = prepare_outputs(options, scoring);
    const auto search = prepared ? search_options(options, scoring) : prepared.failure();
    auto reference = search ? reference_picture(options) : search.failure();
    if (!reference) {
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
    if (const Status given = give_results(results, std::move(notes), options, scoring, std::move(*reference));
        !given)
        return fail(ExitCode::errors, given.error());

    // A --set is wrong usage only if no scene takes it. Otherwise it is an error in the scenes that don't.
    if (std::ranges::count(results, engine::OpenStatus::wrong_options, &grade::SceneResult::open_status) ==
        std::ssize(results))
        return ExitCode::usage;
    return grade::count_verdicts(results, options.strict).failed > 0 ? ExitCode::errors : ExitCode::success;
}

} // namespace glibview::cli
