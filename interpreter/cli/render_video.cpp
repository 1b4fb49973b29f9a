#include "cli/render_video.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/animation.hpp"
#include "cli/interruption.hpp"
#include "cli/progress_line.hpp"
#include "output/video_writer.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview {
namespace {

Status record_video(OpenScene& open, const Animation& animation, const Path& output,
                    const DrawPicture& draw) {
    const Frame first = open.frame;
    auto video = open_video(output, {first.size, animation.frames_per_second});
    if (!video)
        return video.failure();
    ProgressLine progress(static_cast<std::size_t>(animation.frame_count), "frames");
    for (int index = 0; index < animation.frame_count; ++index) {
        open.frame = animated(first, animation, open.loaded->scene.camera, index);
        const Result<Picture> picture = draw();
        if (!picture)
            return picture.failure();
        // Ctrl+C reaches ffmpeg too, and its complaint would only mislead.
        Status added = (*video)->add(*picture);
        if (InterruptionGuard::interrupted())
            return Failure{fmt::format("interrupted; '{}' was not written", to_utf8(output))};
        if (!added)
            return added;
        if (open.loaded->moves)
            advance_textures(*open.gpu);
        progress.show(static_cast<std::size_t>(index) + 1);
    }
    return (*video)->finish();
}

} // namespace

ExitCode render_video(OpenScene& open, const RenderOptions& options, const DrawPicture& draw) {
    const VideoOptions& video = options.video;
    const double seconds = video.duration.value_or(open.loaded->scene.timer_period);
    const double rate = video.frames_per_second.value_or(30);
    const double frames = std::max(std::round(seconds * rate), 1.);
    if (frames > limits::video_frames)
        return fail(
            ExitCode::errors,
            fmt::format(
                "{} s at {} frames a second is past the limit of {} frames; lower --duration or --fps",
                seconds, rate, limits::video_frames));

    const auto sweeps = find_sweeps(*open.loaded, video.sweeps);
    if (!sweeps)
        return fail(ExitCode::usage, "--sweep: " + sweeps.error());
    if (frames < 2. * static_cast<double>(sweeps->size()))
        return fail(ExitCode::usage, fmt::format("sweeping {} takes at least {} frames; raise --duration",
                                                 counted(sweeps->size(), "slider"), 2 * sweeps->size()));

    const InterruptionGuard guard;
    const Status recorded =
        record_video(open, {static_cast<int>(frames), rate, *sweeps, video.orbit}, options.output, draw);
    return recorded ? ExitCode::success : fail(ExitCode::errors, recorded.error());
}

} // namespace glibview
