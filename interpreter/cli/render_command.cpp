#include "cli/render_command.hpp"

#include "cli/open_scene.hpp"
#include "cli/render_video.hpp"
#include "image/labels.hpp"
#include "load/value_text.hpp"
#include "output/video_writer.hpp"
#include "output/write_picture.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

Status check_output_name(const RenderOptions& options) {
    if (is_video_name(options.output))
        return {};
    const std::string name = to_utf8(options.output);
    if (!is_picture_name(options.output))
        return Failure{fmt::format("'{}' must end in .png, .bmp, .mp4, .webm or .gif", name)};
    const VideoOptions& video = options.video;
    if (video.duration || video.frames_per_second || !video.sweeps.empty() || video.orbit)
        return Failure{
            fmt::format("'{}' is one picture; --duration, --fps, --sweep and --orbit need an .mp4, "
                        "a .webm, a .gif or a name such as frame-%04d.png",
                        name)};
    return {};
}

} // namespace

Picture finished_picture(engine::Painted painted, const OpenScene& open, const Frame& frame,
                         const RenderOptions& options) {
    if (!options.show.no_legend)
        draw_legend(painted.picture, painted.legend);
    if (options.labels)
        draw_labels(painted.picture, value_labels(open.summary, frame.values, frame.seconds));
    return std::move(painted.picture);
}

ExitCode run_render(const RenderOptions& options) {
    if (const Status named = check_output_name(options); !named)
        return fail(ExitCode::usage, named.error());

    EngineClient engine;
    engine.limit_each_request(options.timeout_seconds);
    OpenScene open = open_scene(engine, options.scene, options.common);
    if (const ExitCode status = report_opening(open, options.strict); status != ExitCode::success)
        return status;
    if (const Status spared = check_inputs_are_spared(options.output, open.summary); !spared)
        return fail(ExitCode::errors, spared.error());
    const Result<PaintRequest> paint = plan_painting(open, options.show);
    if (!paint)
        return fail(ExitCode::usage, paint.error());
    const Result<engine::TextureStep> step = catch_up(open);
    if (!step)
        return fail(open, step.failure());

    const engine::PaintFrame first{open.shot(), *step, *paint};
    if (is_video_name(options.output))
        return render_video(open, options, first);
    auto painted = engine.ask(first);
    if (!painted)
        return fail(open, painted.failure());
    engine.dismiss();
    const Status written =
        write_picture(options.output, finished_picture(std::move(*painted), open, open.frame, options));
    return written ? ExitCode::success : fail(ExitCode::errors, written.error());
}

} // namespace glibview
