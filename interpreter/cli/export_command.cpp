#include "cli/export_command.hpp"

#include "cli/scene_errors.hpp"
#include "cli/scoring.hpp"
#include "output/web_page.hpp"
#include "pack/pack_scene.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::cli {
namespace {

pack::ExportManifest requested_presentation(const engine::OpenScene& open,
                                            const engine::SceneOptions& options) {
    const scene::Preset* preset =
        options.load.preset ? scene::find_preset(open.summary.scene, *options.load.preset) : nullptr;
    return {.scene = open.summary.path,
            .assets = options.load.assets,
            .dialect = options.load.dialect,
            .values = open.frame.values,
            .view = open.frame.view,
            .time_seconds = open.frame.seconds,
            .is_playing = !options.seconds && (preset == nullptr || !preset->seconds),
            .samples = open.frame.samples,
            .size = options.size,
            .mouse = options.mouse,
            .shape = options.load.shape,
            .guesses = open.summary.generated ? open.summary.generated->has_guesses : std::nullopt};
}

Result<std::vector<Path>> list_rubric_files(const Files& files, const Path& path,
                                            std::span<const Path> assets) {
    Diagnostics problems;
    const auto read = rubric::read_rubric(files, path, assets, problems);
    if (!read)
        return Failure{std::ranges::find(problems.all(), Severity::error, &Diagnostic::severity)->message};
    std::vector<Path> needed = read->stage_files;
    needed.insert(needed.end(), read->asset_files.begin(), read->asset_files.end());
    return needed;
}

/// Returns nothing after printing the rubric's errors.
std::optional<pack::Assignment> read_assignment(const ExportOptions& options) {
    Diagnostics problems;
    const auto read = rubric::read_rubric(system::disk(), rubric_path(*options.rubric, options.scene),
                                          options.common.load.assets, problems);
    print_diagnostics(problems);
    if (!read)
        return std::nullopt;
    // Students' work is kept under the title, so two assignments must not share the default one.
    const std::string title = read->title != rubric::default_title
                                  ? read->title
                                  : to_utf8(system::absolute_path(read->path).parent_path().filename());
    return pack::Assignment{title, read->path, rubric::usual_rubric_name, options.handouts,
                            list_rubric_files};
}

/// A starter can't be drawn until the student has filled in its blanks.
bool only_has_blanks(const Diagnostics& problems) {
    return problems.has_errors() && std::ranges::all_of(problems.all(), [](const Diagnostic& problem) {
               return problem.severity != Severity::error || problem.code == "unfilled-blank"_code;
           });
}

ExitCode check_scene_to_export(engine::OpenScene& open, const ExportOptions& options) {
    if (options.rubric && only_has_blanks(open.diagnostics)) {
        Diagnostics others;
        for (const Diagnostic& problem : open.diagnostics.all()) {
            if (problem.severity != Severity::error)
                others.add(problem);
        }
        print_diagnostics(others);
        return options.strict && others.count(Severity::warning) > 0 ? ExitCode::errors : ExitCode::success;
    }
    if (const ExitCode status = report_open_status(open, options.strict); status != ExitCode::success)
        return status;
    const Status ended = check_loops(open, engine::RenderTargetStep::keep);
    return ended ? ExitCode::success : fail(open, ended.failure());
}

} // namespace

ExitCode run_export(const ExportOptions& options) {
    if (const std::string ending = lower_case_extension(options.output);
        ending != ".html" && ending != ".htm")
        return fail(ExitCode::usage, fmt::format("'{}' must end in .html", to_utf8(options.output)));
    if (const auto page_template = output::find_page_template(); !page_template)
        return fail(ExitCode::errors, page_template.error());
    const auto assignment = options.rubric ? read_assignment(options) : std::nullopt;
    if (options.rubric && !assignment)
        return ExitCode::errors;

    engine::BlockingClient engine;
    engine::OpenScene open = engine::open_scene(engine, options.scene, options.common);
    if (const ExitCode status = check_scene_to_export(open, options); status != ExitCode::success)
        return status;
    engine.shut_down();
    if (const Status is_safe = check_output_is_not_an_input(options.output, open.summary); !is_safe)
        return fail(ExitCode::errors, is_safe.error());

    const auto packed = pack::pack_scene(system::disk(), requested_presentation(open, options.common),
                                         open.diagnostics, assignment);
    if (!packed)
        return fail(ExitCode::errors, packed.error());
    print_diagnostics(packed->warnings);
    if (options.strict && !packed->warnings.all().empty())
        return ExitCode::errors;
    if (const Status written = output::save_web_page(options.output, packed->zip); !written)
        return fail(ExitCode::errors, written.error());
    write_text(stdout, pack::packing_list(*packed, options.output));
    return ExitCode::success;
}

} // namespace glibview::cli
