#include "debug/explain/blank_detection.hpp"

#include "base/limits.hpp"
#include "debug/inspector_state.hpp"
#include "glsl/trace/origin.hpp"

#include <algorithm>
#include <bit>

namespace glibview::debug {
namespace {

/// Finds which Program last changed each pixel, by a readback of the canvas before and after each run of one
/// Program's shapes.
class ProgramCoverage {
public:
    explicit ProgramCoverage(render::Canvas& canvas) : canvas_(canvas) {}

    void switch_to(std::optional<std::size_t> program) {
        if (program == drawing_ || gave_up_)
            return;
        gave_up_ = runs_.size() == 2 * limits::blank_checked_programs;
        render::resolve_canvas(canvas_);
        std::vector<std::uint32_t> now = read_colors(canvas_);
        glBindFramebuffer(GL_FRAMEBUFFER, canvas_.framebuffer);
        last_runs_.resize(now.size());
        if (drawing_) {
            runs_.push_back(*drawing_);
            for (std::size_t i = 0; i < now.size(); ++i)
                last_runs_[i] =
                    now[i] != before_[i] ? static_cast<std::uint8_t>(runs_.size()) : last_runs_[i];
        }
        before_ = std::move(now);
        drawing_ = program;
    }

    std::set<std::size_t> seen() const {
        std::set<std::size_t> programs;
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(before_.data()), 4 * before_.size());
        std::vector<std::uint8_t> is_settled(runs_.size() + 1);
        is_settled[0] = 1;
        for (std::size_t i = 0; i < last_runs_.size() && !gave_up_; ++i) {
            if (is_settled[last_runs_[i]] == 0 && !is_black_at(bytes, 4 * i)) {
                is_settled[last_runs_[i]] = 1;
                programs.insert(runs_[last_runs_[i] - 1]);
            }
        }
        return programs;
    }

private:
    /// Reads the colours without alpha, since alpha changes even where a shape is wholly transparent.
    static std::vector<std::uint32_t> read_colors(const render::Canvas& canvas) {
        std::vector<std::uint32_t> colors(static_cast<std::size_t>(canvas.size.x) * canvas.size.y);
        render::bind_for_readback(canvas);
        glReadPixels(0, 0, canvas.size.x, canvas.size.y, GL_RGBA, GL_UNSIGNED_BYTE, colors.data());
        constexpr auto rgb = std::bit_cast<std::uint32_t>(std::array<std::uint8_t, 4>{255, 255, 255, 0});
        for (std::uint32_t& color : colors)
            color &= rgb;
        return colors;
    }

    render::Canvas& canvas_;
    std::optional<std::size_t> drawing_;
    std::vector<std::size_t> runs_; ///< The Program of each run of shapes.
    std::vector<std::uint32_t> before_;
    std::vector<std::uint8_t> last_runs_; ///< The last run to change each pixel, from 1; or 0.
    bool gave_up_ = false;
};

} // namespace

glm::vec3 background_of(const render::GpuScene& gpu, const render::FrameParams& frame) {
    return frame.view.background_for(render::evaluated_scene_for(gpu, frame).background());
}

bool is_black_at(std::span<const std::uint8_t> pixels, std::size_t red) {
    return std::max({pixels[red], pixels[red + 1], pixels[red + 2]}) < 255 * glsl::darkest_visible;
}

bool is_light(glm::vec3 background) {
    return std::max({background.r, background.g, background.b}) > 0.25F;
}

FrameContent classify_pixels(std::span<const std::uint8_t> pixels, std::size_t channels,
                             const render::GpuScene& gpu, const render::FrameParams& frame) {
    const glm::vec3 background = background_of(gpu, frame);
    const glm::ivec3 behind(glm::round(255.F * glm::clamp(background, 0.F, 1.F)));
    const bool is_dark = !is_light(background);
    const float in_axes =
        frame.view.axes ? 6 * frame.pixel_ratio * static_cast<float>(frame.size.x + frame.size.y) : 0;
    const glm::ivec3 first = pixels.empty() ? behind : glm::ivec3(pixels[0], pixels[1], pixels[2]);
    float lit = 0;
    float varied = 0;
    for (std::size_t red = 0; red < pixels.size() && std::min(lit, varied) <= in_axes; red += channels) {
        const glm::ivec3 color(pixels[red], pixels[red + 1], pixels[red + 2]);
        varied += color != first ? 1 : 0;
        if (color == behind)
            continue;
        const glm::ivec3 gap = glm::abs(color - behind);
        // Multisampling blends black with the background.
        const bool is_between = is_dark && color == glm::min(color, behind);
        lit += std::max({gap.r, gap.g, gap.b}) > 1 && !is_between && !is_black_at(pixels, red) ? 1 : 0;
    }
    return lit <= in_axes      ? FrameContent::blank
           : varied <= in_axes ? FrameContent::one_color
                               : FrameContent::detail;
}

Result<FrameContent> classify_replay(Inspector& inspector, const render::FrameParams& frame) {
    const auto analysis = inspector.replay.analyse_picture(frame);
    return analysis ? Result((*analysis)->content) : analysis.failure();
}

std::set<std::size_t> programs_in_window(const render::GpuScene& gpu) {
    const scene::Scene& scene = gpu.loaded->scene;
    std::set<std::size_t> programs;
    for (std::size_t draw = 0; draw < gpu.draws.size(); ++draw) {
        if (gpu.draws[draw].program != nullptr && scene.passes[scene.draws[draw].pass].targets.empty())
            programs.insert(scene.draws[draw].program);
    }
    return programs;
}

Result<std::set<std::size_t>> draw_with_coverage(render::GpuScene& gpu, const render::FrameParams& frame,
                                                 render::Canvas& canvas) {
    ProgramCoverage coverage(canvas);
    const Status drawn = render::draw_scene(gpu, frame, canvas, [&](std::optional<std::size_t> draw) {
        coverage.switch_to(draw ? std::optional(gpu.loaded->scene.draws[*draw].program) : std::nullopt);
    });
    return drawn ? Result(coverage.seen()) : drawn.failure();
}

} // namespace glibview::debug
