#include "cli/export_command.hpp"

#include "cli/scene_errors.hpp"
#include "output/web_page.hpp"
#include "pack/pack_scene.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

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

} // namespace

ExitCode run_export(const ExportOptions& options) {
    if (const std::string ending = lower_case_extension(options.output);
        ending != ".html" && ending != ".htm")
        return fail(ExitCode::usage, fmt::format("'{}' must end in .html", to_utf8(options.output)));
    if (const auto page_template = output::find_page_template(); !page_template)
        return fail(ExitCode::errors, page_template.error());

    engine::BlockingClient engine;
    engine::OpenScene open = engine::open_scene(engine, options.scene, options.common);
    if (const ExitCode status = report_open_status(open, options.strict); status != ExitCode::success)
        return status;
    if (const Status ended = check_loops(open, engine::RenderTargetStep::keep); !ended)
        return fail(open, ended.failure());
    engine.shut_down();
    if (const Status is_safe = check_output_is_not_an_input(options.output, open.summary); !is_safe)
        return fail(ExitCode::errors, is_safe.error());

    const auto packed =
        pack::pack_scene(system::disk(), requested_presentation(open, options.common), open.diagnostics);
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
