#include "cli/render/picture_renderer.hpp"

#include "base/limits.hpp"
#include "image/compose.hpp"
#include "output/write_picture.hpp"

#include <fmt/format.h>

namespace glibview::cli {

ExitCode render_strip(engine::OpenScene& open, const RenderOptions& options, PictureRenderer& renderer) {
    const auto sweeps = find_sweeps(open.summary, options.video.sweeps);
    if (!sweeps)
        return fail(ExitCode::usage, "--sweep: " + sweeps.error());
    const int columns = options.video.strip.value_or(2);
    const glm::ivec2 most = limits::picture_side / glm::ivec2(columns, sweeps->size());
    if (glm::any(glm::greaterThan(open.frame.size, most))) {
        const glm::ivec2 fitting = glm::min(open.frame.size, std::min(most.x, most.y));
        return fail(ExitCode::errors,
                    fmt::format("the strip is past the limit of {} pixels a side; add '--size {}x{}'",
                                limits::picture_side, fitting.x, fitting.y));
    }

    std::vector<image::Picture> stills;
    for (const Sweep& sweep : *sweeps) {
        for (int column = 0; column < columns; ++column) {
            render::FrameParams frame = open.frame;
            for (const load::ControlRange& range : sweep)
                frame.values[range.key] = range.at(column / (columns - 1.));
            renderer.start(frame, sweep);
            auto still = renderer.finish();
            if (!still)
                return fail(open, still.failure());
            stills.push_back(std::move(*still));
        }
    }
    renderer.finish_all();
    const Status written = output::write_picture(
        options.output, image::tile_pictures(stills, static_cast<std::size_t>(columns)));
    return written ? ExitCode::success : fail(ExitCode::errors, written.error());
}

} // namespace glibview::cli
