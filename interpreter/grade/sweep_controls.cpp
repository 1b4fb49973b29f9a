#include "grade/sweep_controls.hpp"

#include "grade/slider_sweep.hpp"
#include "image/compose.hpp"
#include "load/controls/value_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace glibview::grade {
namespace {

constexpr int sweep_side_pixels = 160;

// The fractions of a control's range at which it is drawn. An angle often looks the same at its two ends and
// its quarters, so 0.382 is added, which is not a simple fraction of any period.
constexpr std::array strip_stops{0., 0.25, 0.5, 0.75, 1.};
constexpr std::array quick_stops{0., 0.382, 1.};
constexpr std::array full_stops{0., 0.25, 0.382, 0.5, 0.75, 1.};
constexpr std::array stepped_stops{0., 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.};

/// The other controls' values and the time, while one control is swept.
struct SweepContext {
    render::FrameParams frame;
    std::string name;
    std::optional<scene::ParameterKey> moved;
};

std::vector<scene::Value> values_at(const load::ControlRange& range, std::span<const double> stops) {
    std::vector<scene::Value> values;
    for (const double stop : stops) {
        if (scene::Value value = range.at(stop); values.empty() || value != values.back())
            values.push_back(std::move(value));
    }
    return values;
}

std::vector<scene::Value> all_values(const load::ControlRange& range) {
    return range.has_whole_steps() ? values_at(range, stepped_stops) : values_at(range, full_stops);
}

/// Returns a small version of the frame, which is quicker to draw. A shader that reads gl_FragCoord would
/// draw something else in it, and then the size is kept.
render::FrameParams sweep_frame(engine::OpenScene& open) {
    render::FrameParams frame = open.frame;
    frame.samples = 1;
    const auto shaders = open.engine.ask(engine::ListShaders());
    const auto reads_frag_coord = [](const engine::RewrittenText& shader) {
        return shader.text.find("gl_FragCoord") != std::string::npos;
    };
    const int longest = std::max(frame.size.x, frame.size.y);
    if (longest > sweep_side_pixels && shaders && std::ranges::none_of(*shaders, reads_frag_coord)) {
        frame.pixel_ratio = static_cast<float>(sweep_side_pixels) / static_cast<float>(longest);
        frame.size = glm::max(frame.size * sweep_side_pixels / longest, 1);
        frame.mouse_pixels *= frame.pixel_ratio;
    }
    return frame;
}

std::vector<SweepContext> other_contexts(const load::SceneSummary& summary, const render::FrameParams& usual,
                                         std::span<const load::ControlRange> ranges) {
    std::vector<SweepContext> contexts;
    SweepContext all_on{usual, "every control that was 0 turned up"};
    for (const load::ControlRange& other : ranges) {
        const scene::Value& now = other.value_in(usual.values);
        if (now == scene::Value{0})
            all_on.frame.values[other.key] = other.at(1 - quick_stops[1]);
        for (const scene::Value& end : values_at(other, std::array{1., 0.})) {
            if (end == now)
                continue;
            contexts.push_back(
                {usual, fmt::format("{} = {}", other.key.uniform, load::format_value(end, other.type)),
                 other.key});
            contexts.back().frame.values[other.key] = end;
        }
    }
    if (summary.is_animated) { // A speed changes nothing while the clock is at 0.
        all_on.frame.seconds += quick_stops[1] * summary.scene.timer_period_seconds;
        contexts.push_back({usual, fmt::format("the clock at {:.3g} s", all_on.frame.seconds)});
        contexts.back().frame.seconds = all_on.frame.seconds;
        all_on.name += ", and " + contexts.back().name;
    }
    // Some controls need two others. A wave's direction may need both a checkbox and an amplitude.
    if (all_on.frame.values != usual.values)
        contexts.push_back(std::move(all_on));
    return contexts;
}

/// Returns combinations of values for all the controls but `tried`. If there are too many, it returns a
/// sample, which is the same each time.
std::vector<render::FrameParams> combinations(const render::FrameParams& usual,
                                              std::span<const load::ControlRange> ranges,
                                              const load::ControlRange& tried) {
    constexpr std::size_t max_combinations = 64;
    std::vector<std::pair<scene::ParameterKey, std::vector<scene::Value>>> choices;
    std::size_t count = 1;
    for (const load::ControlRange& other : ranges) {
        if (other.key == tried.key || other.form == scene::ValueForm::color)
            continue;
        choices.emplace_back(other.key,
                             other.has_whole_steps() ? all_values(other) : values_at(other, quick_stops));
        count = std::min(count * choices.back().second.size(), max_combinations + 1);
    }
    std::vector<render::FrameParams> frames(choices.size() < 2 ? 0 : std::min(count, max_combinations),
                                            usual);
    std::mt19937 random;
    for (std::size_t number = 0; number < frames.size(); ++number) {
        std::size_t digits = number;
        for (const auto& [key, values] : choices) {
            frames[number].values[key] =
                values[(count > max_combinations ? random() : digits) % values.size()];
            digits /= values.size();
        }
    }
    return frames;
}

void draw_strip(SliderSweep& sweeper, const render::FrameParams& frame, const load::ControlRange& range,
                ControlEffect& measured) {
    const std::vector<scene::Value> values = values_at(range, strip_stops);
    std::vector<image::Picture> stills = sweeper.stills(frame, range, values);
    if (stills.size() < values.size())
        return;
    constexpr int still_side_pixels = 112;
    measured.values.resize(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        stills[index] = image::downsample_to_fit(stills[index], still_side_pixels);
        measured.values[index] = load::format_value(values[index], range.type);
    }
    measured.strip = image::jpeg_data_url(image::tile_pictures(stills, stills.size()));
}

/// Raises the measured effect to the greatest that any context gives. Returns that context if it is worth
/// showing in place of the usual one.
std::optional<SweepContext> sweep_in_contexts(SliderSweep& sweeper, std::span<const SweepContext> contexts,
                                              const load::ControlRange& range, ControlEffect& measured) {
    const double usual = measured.changed_fraction;
    const SweepContext* best = nullptr;
    for (const SweepContext& context : contexts) {
        if (context.moved == range.key || measured.changed_fraction == 1)
            continue;
        const double effect = sweeper.effect(context.frame, range,
                                             range.has_whole_steps() && measured.changed_fraction == 0
                                                 ? all_values(range)
                                                 : values_at(range, quick_stops));
        if (effect > measured.changed_fraction) {
            measured.changed_fraction = effect;
            best = &context;
        }
    }
    if (best != nullptr)
        measured.changed_fraction =
            std::max(measured.changed_fraction, sweeper.effect(best->frame, range, all_values(range)));
    return best != nullptr && measured.changed_fraction > 4 * usual ? std::optional(*best) : std::nullopt;
}

/// Searches for a combination of the other controls that lets this one change the picture. If there is one,
/// it records the effect and returns the combination.
std::optional<SweepContext> sweep_in_combinations(SliderSweep& sweeper, const render::FrameParams& usual,
                                                  std::span<const load::ControlRange> ranges,
                                                  const load::ControlRange& range, ControlEffect& measured) {
    const std::vector<scene::Value> values =
        range.has_whole_steps() ? all_values(range) : values_at(range, quick_stops);
    for (render::FrameParams& frame : combinations(usual, ranges, range)) {
        if (sweeper.effect(frame, range, values) == 0)
            continue;
        // Controls that are not needed get their usual values back,
        // so that the report names only those that matter.
        for (const load::ControlRange& other : ranges) {
            render::FrameParams simpler = frame;
            simpler.values[other.key] = other.value_in(usual.values);
            if (sweeper.effect(simpler, range, values) > 0)
                frame = std::move(simpler);
        }
        measured.changed_fraction = sweeper.effect(frame, range, all_values(range));
        return SweepContext{frame, sweeper.moved_controls(frame)};
    }
    return std::nullopt;
}

/// Sweeps the controls that have done nothing again, with a few frames drawn first. A control such as a
/// trail's length acts only on what earlier frames have left. This must come last, since it changes the
/// render targets that every other sweep starts from.
void sweep_with_earlier_frames(SliderSweep& sweeper, const render::FrameParams& frame,
                               std::span<const load::ControlRange> ranges, bool with_strips,
                               ControlEffects& effects) {
    constexpr int earlier_frames = 8;
    sweeper.draw_earlier_frames(earlier_frames);
    for (const load::ControlRange& range : ranges) {
        const auto tried = effects.by_control.find(range.key);
        if (tried == effects.by_control.end() || tried->second.changed_fraction > 0)
            continue;
        ControlEffect& measured = tried->second;
        measured.changed_fraction = sweeper.effect(frame, range, all_values(range));
        if (measured.changed_fraction == 0)
            continue;
        measured.context_text = fmt::format("{} earlier frames drawn", earlier_frames);
        if (with_strips)
            draw_strip(sweeper, frame, range, measured);
    }
}

} // namespace

ControlEffects sweep_controls(engine::OpenScene& open, double seconds, bool with_strips) {
    std::vector<load::ControlRange> ranges = load::control_ranges(open.summary);
    if (ranges.empty())
        return {};
    open.engine.limit_from_now(seconds);
    const render::FrameParams usual = sweep_frame(open);
    SliderSweep sweeper(open, seconds);
    ControlEffects effects;
    // Every control gets a quick sweep before any gets the longer search, in case the time runs out.
    for (const load::ControlRange& range : ranges) {
        ControlEffect measured{sweeper.effect(usual, range, all_values(range))};
        if (with_strips)
            draw_strip(sweeper, usual, range, measured);
        if (sweeper.status())
            effects.by_control[range.key] = std::move(measured);
    }
    const std::vector<SweepContext> contexts = other_contexts(open.summary, usual, ranges);
    std::ranges::stable_sort(
        ranges, {}, [&](const load::ControlRange& range) { // The smallest effects come first.
            const auto tried = effects.by_control.find(range.key);
            return tried == effects.by_control.end() ? 0 : tried->second.changed_fraction;
        });
    for (const load::ControlRange& range : ranges) {
        const auto tried = effects.by_control.find(range.key);
        if (tried == effects.by_control.end())
            continue;
        ControlEffect& measured = tried->second;
        std::optional<SweepContext> needed = sweep_in_contexts(sweeper, contexts, range, measured);
        if (measured.changed_fraction == 0) // The change may be too fine for a small picture.
            measured.changed_fraction = sweeper.effect(open.frame, range, values_at(range, quick_stops));
        if (measured.changed_fraction == 0)
            needed = sweep_in_combinations(sweeper, usual, ranges, range, measured);
        if (needed) {
            measured.context_text = needed->name;
            if (with_strips)
                draw_strip(sweeper, needed->frame, range, measured);
        }
        if (measured.changed_fraction == 0 && !sweeper.status())
            // An unfinished search doesn't prove that the control does nothing.
            effects.by_control.erase(tried);
    }
    const scene::Scene& scene = open.summary.scene;
    if (open.summary.is_animated && (scene.renders_to_texture() || !scene.compute.commands.empty()))
        sweep_with_earlier_frames(sweeper, usual, ranges, with_strips, effects);
    effects.completed = sweeper.status();
    effects.loop_guard_errors = sweeper.loop_guard_errors();
    return effects;
}

} // namespace glibview::grade
