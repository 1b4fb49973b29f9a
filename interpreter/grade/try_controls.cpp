#include "grade/try_controls.hpp"

#include "base/limits.hpp"
#include "image/compose.hpp"
#include "image/thumbnail.hpp"
#include "load/control_range.hpp"
#include "load/value_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace glibview {
namespace {

constexpr int trial_side = 160;

// An angle's two ends, and its quarters, often look alike. 0.382 is no simple fraction of any period.
constexpr std::array strip_stops{0., 0.25, 0.5, 0.75, 1.};
constexpr std::array quick_stops{0., 0.382, 1.};
constexpr std::array full_stops{0., 0.25, 0.382, 0.5, 0.75, 1.};
constexpr std::array stepped_stops{0., 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.};

/// How the rest of the scene stands while a control is tried.
struct Condition {
    Frame frame;
    std::string name;
    std::optional<ParameterKey> moved;
};

std::vector<Value> values_at(const ControlRange& range, std::span<const double> stops) {
    std::vector<Value> values;
    for (const double stop : stops) {
        if (Value value = range.at(stop); values.empty() || value != values.back())
            values.push_back(std::move(value));
    }
    return values;
}

std::vector<Value> all_values(const ControlRange& range) {
    return range.has_whole_steps() ? values_at(range, stepped_stops) : values_at(range, full_stops);
}

/// Small pictures are quicker, but a shader that counts pixels would draw something else in them.
Frame trial_frame(OpenScene& open) {
    Frame frame = open.frame;
    frame.samples = 1;
    const auto shaders = open.engine.ask(engine::ListShaders());
    const auto counts_pixels = [](const engine::RewrittenText& shader) {
        return shader.text.find("gl_FragCoord") != std::string::npos;
    };
    const int longest = std::max(frame.size.x, frame.size.y);
    if (longest > trial_side && shaders && std::ranges::none_of(*shaders, counts_pixels)) {
        frame.density = static_cast<float>(trial_side) / static_cast<float>(longest);
        frame.size = glm::max(frame.size * trial_side / longest, 1);
        frame.mouse *= frame.density;
    }
    return frame;
}

std::vector<Condition> other_conditions(const SceneSummary& summary, const Frame& usual,
                                        std::span<const ControlRange> ranges) {
    std::vector<Condition> conditions;
    Condition all_on{usual, "all that are at 0 turned up"};
    for (const ControlRange& other : ranges) {
        const auto set = usual.values.find(other.key);
        const Value& now = set == usual.values.end() ? other.written : set->second;
        if (now == Value{0})
            all_on.frame.values[other.key] = other.at(1 - quick_stops[1]);
        for (const Value& end : values_at(other, std::array{1., 0.})) {
            if (end == now)
                continue;
            conditions.push_back(
                {usual, fmt::format("{} = {}", other.key.uniform, format_value(end, other.type)), other.key});
            conditions.back().frame.values[other.key] = end;
        }
    }
    if (summary.moves) { // A speed changes nothing while the clock is at 0.
        all_on.frame.seconds += quick_stops[1] * summary.scene.timer_period;
        conditions.push_back({usual, fmt::format("the clock at {:.3g} s", all_on.frame.seconds)});
        conditions.back().frame.seconds = all_on.frame.seconds;
        all_on.name += ", and " + conditions.back().name;
    }
    // A wave's direction may wait for both a checkbox and an amplitude.
    if (all_on.frame.values != usual.values)
        conditions.push_back(std::move(all_on));
    return conditions;
}

class Trier {
public:
    Trier(OpenScene& open, double seconds)
        : open_(open), seconds_(seconds), start_(std::chrono::steady_clock::now()) {}

    /// Once this fails, there are no more pictures.
    const Status& status() const { return status_; }

    std::vector<Picture> stills(Frame frame, const ControlRange& range, std::span<const Value> values) {
        std::vector<Picture> pictures;
        for (const Value& value : values) {
            frame.values[range.key] = value;
            if (auto picture = draw(frame, range))
                pictures.push_back(std::move(*picture));
        }
        return pictures;
    }

    double effect(const Frame& frame, const ControlRange& range, std::span<const Value> values) {
        const std::vector<Picture> pictures = stills(frame, range, values);
        double greatest = 0;
        for (std::size_t a = 0; a < pictures.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b)
                greatest = std::max(greatest, share_that_differs(pictures[a], pictures[b]));
        }
        return greatest;
    }

private:
    std::optional<Picture> draw(const Frame& frame, const ControlRange& range) {
        // Two controls share the pictures in which both are at an end.
        const auto key = std::tuple(frame.values, frame.seconds, frame.size.x);
        if (const auto known = drawn_.find(key); known != drawn_.end())
            return known->second;
        if (status_ &&
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count() > seconds_)
            status_ =
                Failure{fmt::format("--sliders stopped after {} s, so an effect may be too low or missing; "
                                    "raise --timeout",
                                    seconds_)};
        if (!status_)
            return std::nullopt;
        open_.engine.limit_from_now(seconds_);
        auto painted = open_.engine.ask(engine::PaintFrame{{open_.prepared.id, frame}});
        if (!painted && open_.engine.loss() == EngineClient::Loss::none) // Such as 1 / 0, at one end.
            return std::nullopt;
        if (!painted) {
            status_ =
                Failure{fmt::format("--sliders stopped at {} = {}: {}", range.key.uniform,
                                    format_value(frame.values.at(range.key), range.type), painted.error())};
            return std::nullopt;
        }
        if (drawn_.size() * painted->picture.rgb.size() > 64 * limits::megabyte)
            drawn_.clear();
        return drawn_[key] = std::move(painted->picture);
    }

    OpenScene& open_;
    double seconds_;
    std::chrono::steady_clock::time_point start_;
    Status status_;
    std::map<std::tuple<Values, double, int>, Picture> drawn_;
};

void draw_strip(Trier& trier, const Frame& frame, const ControlRange& range, ControlTrial& trial) {
    const std::vector<Value> values = values_at(range, strip_stops);
    std::vector<Picture> stills = trier.stills(frame, range, values);
    if (stills.size() < values.size())
        return;
    constexpr int still_side = 112;
    trial.values.resize(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        stills[index] = shrunk_to_fit(stills[index], still_side);
        trial.values[index] = format_value(values[index], range.type);
    }
    trial.strip = jpeg_data_url(tiled(stills, stills.size()));
}

/// Raises the trial's effect to the greatest that any condition gives. Returns the condition worth showing
/// in place of the usual one, if any is.
const Condition* try_conditions(Trier& trier, std::span<const Condition> conditions,
                                const ControlRange& range, ControlTrial& trial) {
    const double usual = trial.effect;
    const Condition* best = nullptr;
    for (const Condition& condition : conditions) {
        if (condition.moved == range.key || trial.effect == 1)
            continue;
        const double effect = trier.effect(
            condition.frame, range,
            range.has_whole_steps() && trial.effect == 0 ? all_values(range) : values_at(range, quick_stops));
        if (effect > trial.effect) {
            trial.effect = effect;
            best = &condition;
        }
    }
    if (best != nullptr)
        trial.effect = std::max(trial.effect, trier.effect(best->frame, range, all_values(range)));
    return trial.effect > 4 * usual ? best : nullptr;
}

} // namespace

ControlTrials try_controls(OpenScene& open, double seconds, bool with_strips) {
    std::vector<ControlRange> ranges = control_ranges(open.summary);
    if (ranges.empty())
        return {};
    open.engine.limit_from_now(seconds);
    const Frame usual = trial_frame(open);
    Trier trier(open, seconds);
    ControlTrials trials;
    // Each gets its turn before any gets the longer search, in case the time runs out.
    for (const ControlRange& range : ranges) {
        ControlTrial trial{trier.effect(usual, range, all_values(range))};
        if (with_strips)
            draw_strip(trier, usual, range, trial);
        if (trier.status())
            trials.by_control[range.key] = std::move(trial);
    }
    const std::vector<Condition> conditions = other_conditions(open.summary, usual, ranges);
    std::ranges::stable_sort(ranges, {}, [&](const ControlRange& range) { // The doubtful ones first.
        const auto tried = trials.by_control.find(range.key);
        return tried == trials.by_control.end() ? 0 : tried->second.effect;
    });
    for (const ControlRange& range : ranges) {
        const auto tried = trials.by_control.find(range.key);
        if (tried == trials.by_control.end())
            continue;
        ControlTrial& trial = tried->second;
        if (const Condition* needed = try_conditions(trier, conditions, range, trial)) {
            trial.condition = needed->name;
            if (with_strips)
                draw_strip(trier, needed->frame, range, trial);
        }
        if (trial.effect == 0) // It may change less than a small picture can show.
            trial.effect = trier.effect(open.frame, range, values_at(range, quick_stops));
        if (trial.effect == 0 && !trier.status())
            trials.by_control.erase(tried); // Half a search doesn't show that it does nothing.
    }
    trials.completed = trier.status();
    return trials;
}

} // namespace glibview
