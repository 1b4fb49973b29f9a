#include "grade/slider_sweep.hpp"

#include "base/limits.hpp"
#include "image/compose.hpp"
#include "load/controls/value_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::grade {

SliderSweep::SliderSweep(engine::OpenScene& open, double seconds)
    : open_(open), ranges_(load::control_ranges(open.summary)), limit_seconds_(seconds),
      start_seconds_(open.engine.worked_seconds()) {}

std::vector<image::Picture> SliderSweep::stills(std::span<const render::FrameParams> frames) {
    std::vector<image::Picture> pictures;
    for (const render::FrameParams& frame : frames) {
        if (auto picture = still(frame))
            pictures.push_back(std::move(*picture));
    }
    return pictures;
}

double SliderSweep::effect(std::span<const render::FrameParams> frames) {
    const std::vector<image::Picture> pictures = stills(frames);
    double greatest = 0;
    for (std::size_t a = 0; a < pictures.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b)
            greatest = std::max(greatest, image::differing_pixel_fraction(pictures[a], pictures[b]));
    }
    return greatest;
}

void SliderSweep::draw_earlier_frames(int count) {
    earlier_frames_ = count;
    picture_cache_.clear();
}

std::string SliderSweep::moved_controls(const render::FrameParams& frame) const {
    std::vector<std::string> settings;
    for (const load::ControlRange& range : ranges_) {
        if (const scene::Value& value = range.value_in(frame.values);
            value != range.value_in(open_.frame.values))
            settings.push_back(
                fmt::format("{} = {}", range.key.uniform, load::format_value(value, range.type)));
    }
    return fmt::format("{}", fmt::join(settings, ", "));
}

/// Advances the time in `frame` to that of the last frame that was requested.
Result<engine::RenderResult> SliderSweep::draw(render::FrameParams& frame) {
    // The steps are long, so that a slow movement shows within a few frames.
    constexpr double step_seconds = 0.2;
    using enum engine::RenderTargetStep;
    open_.engine.limit_from_now(limit_seconds_);
    for (int i = 0; i < earlier_frames_; ++i, frame.seconds += step_seconds) {
        const auto drawn = open_.engine.ask(engine::DrawFrame{.frame_request = {open_.compiled.id, frame},
                                                              .step = i == 0 ? reset : advance,
                                                              .returns_image = false});
        if (!drawn)
            return drawn.failure();
    }
    return open_.engine.ask(
        engine::RenderFrame{{open_.compiled.id, frame}, earlier_frames_ > 0 ? advance : keep});
}

std::optional<image::Picture> SliderSweep::still(const render::FrameParams& frame) {
    // Pictures are cached, since a strip and the search for a context ask for many of them again.
    const auto key = std::tuple(frame.values, frame.seconds, frame.size.x);
    if (const auto known = picture_cache_.find(key); known != picture_cache_.end())
        return known->second;
    if (status_ && open_.engine.worked_seconds() - start_seconds_ > limit_seconds_)
        status_ = Failure{fmt::format(
            "--sliders stopped after {} s, so an effect may be too low or missing; raise --timeout",
            limit_seconds_)};
    if (!status_)
        return std::nullopt;
    ++picture_count_;
    render::FrameParams last = frame;
    auto rendered = draw(last);
    if (!rendered) {
        if (rendered.failure().code == "endless-loop"_code)
            record_loop_guard_error(last, rendered.failure());
        if (open_.engine.failure())
            status_ = Failure{
                fmt::format("--sliders stopped at {}: {}",
                            moved_controls(frame).empty() ? "the scene's own values" : moved_controls(frame),
                            rendered.error())};
        return std::nullopt;
    }
    if (picture_cache_.size() * rendered->picture.rgb.size() > 64 * limits::megabyte)
        picture_cache_.clear();
    return picture_cache_[key] = std::move(rendered->picture);
}

void SliderSweep::record_loop_guard_error(const render::FrameParams& frame, const Failure& failure) {
    const auto is_same_loop = [&](const Diagnostic& known) {
        return known.where.file->path() == failure.where.file->path() &&
               known.where.offset == failure.where.offset;
    };
    if (!failure.where.file || std::ranges::any_of(loop_guard_errors_.all(), is_same_loop))
        return;
    std::string cause = moved_controls(frame);
    if (frame.seconds != open_.frame.seconds)
        cause += fmt::format("{}the clock at {:.3g} s", cause.empty() ? "" : " and ", frame.seconds);
    Diagnostic error = failure;
    if (!cause.empty())
        error.message = fmt::format("with {}, {}", cause, failure.message);
    loop_guard_errors_.add(std::move(error));
}

} // namespace glibview::grade
