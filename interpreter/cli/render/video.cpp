#include "cli/render/picture_renderer.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cli/progress_line.hpp"
#include "cli/render/animation.hpp"
#include "output/video_writer.hpp"
#include "system/interruption.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::cli {
namespace {

/// The engine draws each frame while the one before is encoded.
Status add_frames(engine::OpenScene& open, const VideoAnimation& animation, PictureRenderer& renderer,
                  output::VideoWriter& video) {
    const auto ask_for = [&](int index) {
        renderer.start(animation_frame(open.frame, animation, open.summary.scene.camera, index),
                       animation.swept_in(index), index > 0 && open.summary.is_animated);
    };
    ProgressLine progress(static_cast<std::size_t>(animation.frame_count), "frames");
    ask_for(0);
    for (int index = 0; index < animation.frame_count; ++index) {
        auto picture = renderer.finish();
        if (!picture)
            return picture.failure();
        if (index + 1 < animation.frame_count)
            ask_for(index + 1);
        else
            renderer.finish_all();
        if (Status added = video.add(std::move(*picture)); !added)
            return added;
        progress.show(static_cast<std::size_t>(index) + 1);
    }
    return {};
}

void warn_of_stale_pictures(const std::vector<Path>& stale) {
    const std::string names =
        stale.size() == 1 ? fmt::format("'{}'", to_utf8(stale.front()))
                          : fmt::format("'{}' to '{}'", to_utf8(stale.front()), to_utf8(stale.back()));
    Diagnostics warnings;
    warnings.warning(
        "stale-frames"_code, {},
        fmt::format("an earlier run left {} after this run's last: {}; a video that is made from "
                    "the folder would end with old frames, so delete those first",
                    counted(stale.size(), "picture"), names));
    print_diagnostics(warnings);
}

ExitCode report_video(const engine::OpenScene& open, const RenderOptions& options,
                      const output::VideoOutcome& outcome) {
    if (outcome.status) {
        if (outcome.stale_pictures.empty())
            return ExitCode::success;
        warn_of_stale_pictures(outcome.stale_pictures);
        return options.strict ? ExitCode::errors : ExitCode::success;
    }
    // Ctrl+C ends the engine too, and a message about that would only mislead.
    const ExitCode code = system::InterruptionGuard::interrupted() && !outcome.is_complete
                              ? fail(ExitCode::errors, fmt::format("interrupted; '{}' was not written",
                                                                   to_utf8(options.output)))
                              : fail(open, outcome.status.failure());
    if (!outcome.saved.empty())
        write_text(stderr, to_string(Diagnostic{.message = outcome.saved_location_message(),
                                                .severity = Severity::note}));
    return code;
}

} // namespace

ExitCode render_video(engine::OpenScene& open, const RenderOptions& options, PictureRenderer& renderer) {
    const VideoOptions& video = options.video;
    const double seconds = video.duration_seconds.value_or(open.summary.scene.timer_period_seconds);
    const double rate = video.frames_per_second.value_or(30);
    const double frames = std::max(std::round(seconds * rate), 1.);
    if (frames > limits::video_frames)
        return fail(
            ExitCode::errors,
            fmt::format(
                "{} s at {} frames a second is past the limit of {} frames; lower --duration or --fps",
                seconds, rate, limits::video_frames));

    const auto sweeps = find_sweeps(open.summary, video.sweeps);
    if (!sweeps)
        return fail(ExitCode::usage, "--sweep: " + sweeps.error());
    if (frames < 2. * static_cast<double>(sweeps->size()))
        return fail(ExitCode::usage, fmt::format("sweeping {} takes at least {} frames; raise --duration",
                                                 counted(sweeps->size(), "slider"), 2 * sweeps->size()));

    const system::InterruptionGuard guard;
    const auto writer =
        output::open_video(options.output, {.size = open.frame.size,
                                            .frames_per_second = rate,
                                            .has_alpha = options.transparent,
                                            .is_interrupted = system::InterruptionGuard::interrupted});
    if (!writer)
        return fail(open, writer.failure());
    const Status drawn =
        add_frames(open, {static_cast<int>(frames), rate, *sweeps, video.orbit}, renderer, **writer);
    return report_video(open, options, (*writer)->finish(drawn));
}

} // namespace glibview::cli
