#include "grade/control_sweeper.hpp"

#include "base/limits.hpp"
#include "image/compose.hpp"
#include "load/value_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview {

ControlSweeper::ControlSweeper(OpenScene& open, double seconds)
    : open_(open), ranges_(control_ranges(open.summary)), seconds_(seconds),
      start_seconds_(open.engine.worked_seconds()) {}

std::vector<Picture> ControlSweeper::stills(Frame frame, const ControlRange& range,
                                            std::span<const Value> values) {
    std::vector<Picture> pictures;
    for (const Value& value : values) {
        frame.values[range.key] = value;
        if (auto picture = still(frame, range))
            pictures.push_back(std::move(*picture));
    }
    return pictures;
}

double ControlSweeper::effect(const Frame& frame, const ControlRange& range, std::span<const Value> values) {
    const std::vector<Picture> pictures = stills(frame, range, values);
    double greatest = 0;
    for (std::size_t a = 0; a < pictures.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b)
            greatest = std::max(greatest, share_that_differs(pictures[a], pictures[b]));
    }
    return greatest;
}

void ControlSweeper::draw_earlier_frames(int count) {
    earlier_frames_ = count;
    drawn_.clear();
}

std::string ControlSweeper::moved_controls(const Frame& frame) const {
    std::vector<std::string> settings;
    for (const ControlRange& range : ranges_) {
        if (const Value& value = range.value_in(frame.values); value != range.value_in(open_.frame.values))
            settings.push_back(fmt::format("{} = {}", range.key.uniform, format_value(value, range.type)));
    }
    return fmt::format("{}", fmt::join(settings, ", "));
}

/// Advances the time in `frame` to that of the last frame that was requested.
Result<engine::Painted> ControlSweeper::draw(Frame& frame) {
    // The steps are long, so that a slow movement shows within a few frames.
    constexpr double step_seconds = 0.2;
    using enum engine::TextureStep;
    open_.engine.limit_from_now(seconds_);
    for (int i = 0; i < earlier_frames_; ++i, frame.seconds += step_seconds) {
        const auto drawn = open_.engine.ask(engine::DrawFrame{
            .shot = {open_.prepared.id, frame}, .step = i == 0 ? reset : advance, .returns_image = false});
        if (!drawn)
            return drawn.failure();
    }
    return open_.engine.ask(
        engine::PaintFrame{{open_.prepared.id, frame}, earlier_frames_ > 0 ? advance : keep});
}

std::optional<Picture> ControlSweeper::still(const Frame& frame, const ControlRange& range) {
    // Pictures are cached, since the sweeps of two controls both need those in which each is at an end of its
    // range.
    const auto key = std::tuple(frame.values, frame.seconds, frame.size.x);
    if (const auto known = drawn_.find(key); known != drawn_.end())
        return known->second;
    if (status_ && open_.engine.worked_seconds() - start_seconds_ > seconds_)
        status_ = Failure{fmt::format(
            "--sliders stopped after {} s, so an effect may be too low or missing; raise --timeout",
            seconds_)};
    if (!status_)
        return std::nullopt;
    Frame last = frame;
    auto rendered = draw(last);
    if (!rendered) {
        if (rendered.failure().code == "endless-loop"_code)
            note_cut_loop(last, rendered.failure());
        if (open_.engine.failure())
            status_ =
                Failure{fmt::format("--sliders stopped at {} = {}: {}", range.key.uniform,
                                    format_value(frame.values.at(range.key), range.type), rendered.error())};
        return std::nullopt;
    }
    if (drawn_.size() * rendered->picture.rgb.size() > 64 * limits::megabyte)
        drawn_.clear();
    return drawn_[key] = std::move(rendered->picture);
}

void ControlSweeper::note_cut_loop(const Frame& frame, const Failure& failure) {
    const auto is_same_loop = [&](const Diagnostic& known) {
        return known.where.file->path() == failure.where.file->path() &&
               known.where.offset == failure.where.offset;
    };
    if (!failure.where.file || std::ranges::any_of(cut_loops_.all(), is_same_loop))
        return;
    std::string cause = moved_controls(frame);
    if (frame.seconds != open_.frame.seconds)
        cause += fmt::format("{}the clock at {:.3g} s", cause.empty() ? "" : " and ", frame.seconds);
    Diagnostic error = failure;
    if (!cause.empty())
        error.message = fmt::format("with {}, {}", cause, failure.message);
    cut_loops_.add(std::move(error));
}

} // namespace glibview
