#include "cli/open_scene.hpp"

#include "base/limits.hpp"
#include "load/settings.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <future>

namespace glibview {
namespace {

void refuse(OpenScene& open, ExitCode status, std::string message) {
    open.status = status;
    open.diagnostics.error({}, std::move(message));
}

Frame requested_frame(const Scene& scene, const SceneOptions& options) {
    Frame frame{options.size.value_or(scene.window_size), options.samples.value_or(1),
                options.seconds.value_or(0)};
    frame.mouse = options.mouse.value_or(glm::vec2(frame.size) / 2.F);
    frame.view.axes = options.axes;
    return frame;
}

} // namespace

OpenScene open_scene(const Path& path, const SceneOptions& options) {
    // Starting the driver takes about as long as reading an ordinary scene.
    auto loading = std::async(std::launch::async | std::launch::deferred,
                              [&] { return Loader(disk(), options.load).load(path); });
    auto context = HeadlessContext::create();

    OpenScene open{.loaded = loading.get()};
    open.diagnostics = open.loaded->diagnostics;
    open.frame = requested_frame(open.loaded->scene, options);
    if (!context) {
        refuse(open, ExitCode::no_opengl, context.error());
        return open;
    }
    open.context = std::move(*context);
    open.gpu = prepare_scene(open.context->driver(), open.loaded, nullptr, open.diagnostics);
    open.canvas = make_canvas();

    // With errors, a uniform may be missing only because its file is.
    if (open.diagnostics.has_errors())
        open.status = ExitCode::errors;
    else if (auto values = parse_settings(*open.loaded, options.load.settings))
        open.frame.values = std::move(*values);
    else
        refuse(open, ExitCode::usage, values.error());
    return open;
}

Status catch_up(OpenScene& open) {
    constexpr double frames_a_second = 60;
    const double frames = open.loaded->scene.animate ? std::floor(open.frame.seconds * frames_a_second) : 0;
    if (frames > limits::video_frames)
        return Failure{
            fmt::format("--time takes this animation past the limit of {} frames", limits::video_frames)};
    Frame earlier = open.frame;
    for (int number = 0; number < frames; ++number) {
        earlier.seconds = number / frames_a_second;
        if (Status drawn = draw_scene(*open.gpu, earlier, *open.canvas); !drawn)
            return drawn;
        advance_textures(*open.gpu);
    }
    return {};
}

ExitCode report_opening(const OpenScene& open, bool strict) {
    print_diagnostics(open.diagnostics);
    if (open.status != ExitCode::success)
        return open.status;
    if (strict && open.diagnostics.count(Severity::warning) > 0)
        return ExitCode::errors;

    return ExitCode::success;
}

} // namespace glibview
