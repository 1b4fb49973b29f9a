#include "engine/catch_up.hpp"

#include "base/command_line.hpp"
#include "base/limits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::engine {
namespace {

constexpr double catch_up_frames_per_second = 60;

} // namespace

Result<int> count_earlier_frames(const scene::Scene& scene, double seconds) {
    const double frames = scene.animate ? std::floor(std::max(seconds, 0.0) * catch_up_frames_per_second) : 0;
    if (frames > limits::video_frames)
        return Failure{fmt::format("{} takes this animation past the limit of {} frames",
                                   has_command_line ? "--time" : "that time", limits::video_frames)};
    return static_cast<int>(frames);
}

DrawFrame earlier_frame(FrameRequest frame_request, int number) {
    frame_request.frame.seconds = number / catch_up_frames_per_second;
    return {std::move(frame_request), number == 0 ? RenderTargetStep::keep : RenderTargetStep::advance,
            false};
}

} // namespace glibview::engine
