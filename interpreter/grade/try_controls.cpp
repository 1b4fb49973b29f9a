#include "grade/try_controls.hpp"

#include "grade/control_sweeper.hpp"
#include "image/compose.hpp"
#include "image/thumbnail.hpp"
#include "load/value_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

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
        const Value& now = other.value_in(usual.values);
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

/// Settings of all the controls but `tried` together: every one if they are few, and otherwise a sample,
/// which is the same each time.
std::vector<Frame> combinations(const Frame& usual, std::span<const ControlRange> ranges,
                                const ControlRange& tried) {
    constexpr std::size_t most = 64;
    std::vector<std::pair<ParameterKey, std::vector<Value>>> choices;
    std::size_t count = 1;
    for (const ControlRange& other : ranges) {
        if (other.key == tried.key || other.form == ValueForm::color)
            continue;
        choices.emplace_back(other.key,
                             other.has_whole_steps() ? all_values(other) : values_at(other, quick_stops));
        count = std::min(count * choices.back().second.size(), most + 1);
    }
    std::vector<Frame> frames(choices.size() < 2 ? 0 : std::min(count, most), usual);
    std::mt19937 random;
    for (std::size_t number = 0; number < frames.size(); ++number) {
        std::size_t digits = number;
        for (const auto& [key, values] : choices) {
            frames[number].values[key] = values[(count > most ? random() : digits) % values.size()];
            digits /= values.size();
        }
    }
    return frames;
}

void draw_strip(ControlSweeper& sweeper, const Frame& frame, const ControlRange& range, ControlTrial& trial) {
    const std::vector<Value> values = values_at(range, strip_stops);
    std::vector<Picture> stills = sweeper.stills(frame, range, values);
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
std::optional<Condition> try_conditions(ControlSweeper& sweeper, std::span<const Condition> conditions,
                                        const ControlRange& range, ControlTrial& trial) {
    const double usual = trial.effect;
    const Condition* best = nullptr;
    for (const Condition& condition : conditions) {
        if (condition.moved == range.key || trial.effect == 1)
            continue;
        const double effect = sweeper.effect(
            condition.frame, range,
            range.has_whole_steps() && trial.effect == 0 ? all_values(range) : values_at(range, quick_stops));
        if (effect > trial.effect) {
            trial.effect = effect;
            best = &condition;
        }
    }
    if (best != nullptr)
        trial.effect = std::max(trial.effect, sweeper.effect(best->frame, range, all_values(range)));
    return best != nullptr && trial.effect > 4 * usual ? std::optional(*best) : std::nullopt;
}

/// For a control that has done nothing so far. Sets the trial's effect, and returns what it needed, if any
/// combination of the others lets it act.
std::optional<Condition> try_combinations(ControlSweeper& sweeper, const Frame& usual,
                                          std::span<const ControlRange> ranges, const ControlRange& range,
                                          ControlTrial& trial) {
    const std::vector<Value> values =
        range.has_whole_steps() ? all_values(range) : values_at(range, quick_stops);
    for (Frame& frame : combinations(usual, ranges, range)) {
        if (sweeper.effect(frame, range, values) == 0)
            continue;
        // The controls that it doesn't need go back, so that the report names only those that matter.
        for (const ControlRange& other : ranges) {
            Frame simpler = frame;
            simpler.values[other.key] = other.value_in(usual.values);
            if (sweeper.effect(simpler, range, values) > 0)
                frame = std::move(simpler);
        }
        trial.effect = sweeper.effect(frame, range, all_values(range));
        return Condition{frame, sweeper.moved_controls(frame)};
    }
    return std::nullopt;
}

/// A control such as a trail's length acts only on what earlier frames have left. This comes last, since it
/// changes the render targets that every other trial starts from.
void try_over_frames(ControlSweeper& sweeper, const Frame& frame, std::span<const ControlRange> ranges,
                     bool with_strips, ControlTrials& trials) {
    constexpr int earlier_frames = 8;
    sweeper.draw_earlier_frames(earlier_frames);
    for (const ControlRange& range : ranges) {
        const auto tried = trials.by_control.find(range.key);
        if (tried == trials.by_control.end() || tried->second.effect > 0)
            continue;
        ControlTrial& trial = tried->second;
        trial.effect = sweeper.effect(frame, range, all_values(range));
        if (trial.effect == 0)
            continue;
        trial.condition = fmt::format("{} frames before it", earlier_frames);
        if (with_strips)
            draw_strip(sweeper, frame, range, trial);
    }
}

} // namespace

ControlTrials try_controls(OpenScene& open, double seconds, bool with_strips) {
    std::vector<ControlRange> ranges = control_ranges(open.summary);
    if (ranges.empty())
        return {};
    open.engine.limit_from_now(seconds);
    const Frame usual = trial_frame(open);
    ControlSweeper sweeper(open, seconds);
    ControlTrials trials;
    // Each gets its turn before any gets the longer search, in case the time runs out.
    for (const ControlRange& range : ranges) {
        ControlTrial trial{sweeper.effect(usual, range, all_values(range))};
        if (with_strips)
            draw_strip(sweeper, usual, range, trial);
        if (sweeper.status())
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
        std::optional<Condition> needed = try_conditions(sweeper, conditions, range, trial);
        if (trial.effect == 0) // It may change less than a small picture can show.
            trial.effect = sweeper.effect(open.frame, range, values_at(range, quick_stops));
        if (trial.effect == 0)
            needed = try_combinations(sweeper, usual, ranges, range, trial);
        if (needed) {
            trial.condition = needed->name;
            if (with_strips)
                draw_strip(sweeper, needed->frame, range, trial);
        }
        if (trial.effect == 0 && !sweeper.status())
            trials.by_control.erase(tried); // Half a search doesn't show that it does nothing.
    }
    const Scene& scene = open.summary.scene;
    if (open.summary.moves && (scene.renders_to_texture() || !scene.computing.commands.empty()))
        try_over_frames(sweeper, usual, ranges, with_strips, trials);
    trials.completed = sweeper.status();
    trials.cut_loops = sweeper.cut_loops();
    return trials;
}

} // namespace glibview
