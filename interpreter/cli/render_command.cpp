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

/// One finished picture of `open.frame`: a still, or a frame of a video.
Result<Picture> draw_picture(OpenScene& open, Inspector& inspector, const RenderOptions& options) {
    if (const Status drawn = draw_scene(*open.gpu, open.frame, *open.canvas); !drawn)
        return drawn.failure();
    Result<Picture> picture = shown_picture(open, inspector, options.show);
    if (picture && options.labels)
        draw_labels(*picture, value_labels(*open.loaded, open.frame.values, open.frame.seconds));
    return picture;
}

} // namespace

ExitCode run_render(const RenderOptions& options) {
    if (const Status named = check_output_name(options); !named)
        return fail(ExitCode::usage, named.error());

    OpenScene open = open_scene(options.scene, options.common);
    if (const ExitCode status = report_opening(open, options.strict); status != ExitCode::success)
        return status;
    const auto inspector = make_inspector(open.gpu);
    if (const Status fitted = fit_frame_to_unit(open, *inspector, options.show); !fitted)
        return fail(ExitCode::usage, fitted.error());
    if (const Status caught_up = catch_up(open); !caught_up)
        return fail(ExitCode::errors, caught_up.error());

    if (is_video_name(options.output))
        return render_video(open, options, [&] { return draw_picture(open, *inspector, options); });
    const Result<Picture> picture = draw_picture(open, *inspector, options);
    const Status written = picture ? write_picture(options.output, *picture) : picture.failure();
    return written ? ExitCode::success : fail(ExitCode::errors, written.error());
}

} // namespace glibview
