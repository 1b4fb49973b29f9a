#include "engine/catch_up.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

#include <cmath>

namespace glibview::engine {
namespace {

constexpr double frames_a_second = 60;

} // namespace

Result<int> count_earlier_frames(const Scene& scene, double seconds) {
    const double frames = scene.animate ? std::floor(std::max(seconds, 0.0) * frames_a_second) : 0;
    if (frames > limits::video_frames)
        return Failure{
            fmt::format("--time takes this animation past the limit of {} frames", limits::video_frames)};
    return static_cast<int>(frames);
}

DrawFrame earlier_frame(Shot shot, int number) {
    shot.frame.seconds = number / frames_a_second;
    return {std::move(shot), number == 0 ? TextureStep::keep : TextureStep::advance, false};
}

} // namespace glibview::engine
