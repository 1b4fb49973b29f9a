#include "cli/render_command.hpp"

#include "cli/render/picture_renderer.hpp"
#include "cli/scene_errors.hpp"
#include "output/video_writer.hpp"
#include "output/write_picture.hpp"

#include <fmt/format.h>

namespace glibview::cli {
namespace {

Status check_output_name(const RenderOptions& options) {
    const std::string name = to_utf8(options.output);
    const std::string extension = lower_case_extension(options.output);
    const VideoOptions& video = options.video;
    const bool is_video = output::is_video_name(options.output);
    if (!is_video && !output::is_picture_name(options.output))
        return Failure{fmt::format("'{}' must end in .png, .bmp, .mp4, .webm or .gif", name)};
    if (options.transparent && extension != ".png" && extension != ".webm")
        return Failure{
            fmt::format("'{}' can't hold alpha; with --transparent it must end in .png or .webm", name)};
    if (is_video && video.strip)
        return Failure{fmt::format("'{}' is a video; --strip needs one picture, such as figure.png", name)};
    if (!is_video && (video.duration_seconds || video.frames_per_second || video.orbit))
        return Failure{fmt::format("'{}' is one picture; --duration, --fps and --orbit need an .mp4, "
                                   "a .webm, a .gif or a name such as frame-%04d.png",
                                   name)};
    if (!is_video && !video.sweeps.empty() && !video.strip)
        return Failure{
            fmt::format("'{}' is one picture; --sweep needs an .mp4, a .webm or a .gif, or '--strip 5' "
                        "for a row of stills",
                        name)};
    return {};
}

ExitCode render_still(engine::OpenScene& open, const RenderOptions& options, PictureRenderer& renderer) {
    renderer.start(open.frame);
    const auto picture = renderer.finish();
    if (!picture)
        return fail(open, picture.failure());
    renderer.finish_all();
    const Status written = output::write_picture(options.output, *picture);
    return written ? ExitCode::success : fail(ExitCode::errors, written.error());
}

} // namespace

ExitCode run_render(const RenderOptions& options) {
    if (const Status named = check_output_name(options); !named)
        return fail(ExitCode::usage, named.error());

    engine::BlockingClient engine;
    engine.limit_each_request(options.timeout_seconds);
    engine::OpenScene open = engine::open_scene(engine, options.scene, options.common);
    if (const ExitCode status = report_open_status(open, options.strict); status != ExitCode::success)
        return status;
    if (const Status is_safe = check_output_is_not_an_input(options.output, open.summary); !is_safe)
        return fail(ExitCode::errors, is_safe.error());
    const Result<debug::OverlayRequest> overlay = requested_overlay(open, options.show);
    if (!overlay)
        return fail(ExitCode::usage, overlay.error());
    const Result<engine::RenderTargetStep> step = engine::catch_up(open);
    if (!step)
        return fail(open, step.failure());

    PictureRenderer renderer(open, options, {open.frame_request(), *step, *overlay});
    const ExitCode status = output::is_video_name(options.output) ? render_video(open, options, renderer)
                            : options.video.strip                 ? render_strip(open, options, renderer)
                                                                  : render_still(open, options, renderer);
    return status == ExitCode::success && renderer.needs_explaining()
               ? report_empty_picture(open, renderer.all_looked_empty(), options.strict)
               : status;
}

} // namespace glibview::cli
