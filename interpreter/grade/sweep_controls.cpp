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

/// A control that changes this much of the picture plainly works, so no context is sought for it.
constexpr double plain_effect = 0.01;

/// The other controls' values and the time, while one control is swept.
struct SweepContext {
    render::FrameParams frame;
    std::string name;
    std::optional<scene::ParameterKey> moved;
    bool turns_something_on = false; ///< True if it raises a control or the clock from 0.
};

/// A control, and what it has been found to do so far.
struct Trial {
    load::ControlRange range;
    ControlEffect measured;
};

using Trials = std::vector<Trial*>;
using Frames = std::vector<render::FrameParams>;

std::vector<scene::Value> values_at(const load::ControlRange& range, std::span<const double> stops) {
    std::vector<scene::Value> values;
    for (const double stop : stops) {
        if (scene::Value value = range.at(stop); values.empty() || value != values.back())
            values.push_back(std::move(value));
    }
    return values;
}

std::span<const double> all_stops(const load::ControlRange& range) {
    return range.has_whole_steps() ? std::span<const double>(stepped_stops) : full_stops;
}

/// The frames in which all these controls move through their ranges together.
Frames swept(render::FrameParams frame, const Trials& trials, std::span<const double> stops) {
    Frames frames;
    for (const double stop : stops) {
        for (const Trial* trial : trials)
            frame.values[trial->range.key] = trial->range.at(stop);
        if (frames.empty() || frame != frames.back())
            frames.push_back(frame);
    }
    return frames;
}

/// The fewest stops at which it shows whether these controls do anything.
std::span<const double> search_stops(const Trials& trials) {
    const auto has_many_steps = [](const Trial* trial) {
        return trial->range.has_whole_steps() && std::abs(trial->range.max - trial->range.min) > 2;
    };
    return std::ranges::any_of(trials, has_many_steps) ? std::span<const double>(stepped_stops) : quick_stops;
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
    SweepContext all_on{usual, "every control that was 0 turned up", {}, true};
    for (const load::ControlRange& other : ranges) {
        const scene::Value& now = other.value_in(usual.values);
        if (now == scene::Value{0})
            all_on.frame.values[other.key] = other.at(1 - quick_stops[1]);
        for (const scene::Value& end : values_at(other, std::array{1., 0.})) {
            if (end == now)
                continue;
            contexts.push_back(
                {usual, fmt::format("{} = {}", other.key.uniform, load::format_value(end, other.type)),
                 other.key, now == scene::Value{0}});
            contexts.back().frame.values[other.key] = end;
        }
    }
    if (summary.is_animated) { // A speed changes nothing while the clock is at 0.
        all_on.frame.seconds += quick_stops[1] * summary.scene.timer_period_seconds;
        contexts.push_back({usual, fmt::format("the clock at {:.3g} s", all_on.frame.seconds), {}, true});
        contexts.back().frame.seconds = all_on.frame.seconds;
        all_on.name += ", and " + contexts.back().name;
    }
    // Some controls need two others. A wave's direction may need both a checkbox and an amplitude.
    if (all_on.frame.values != usual.values)
        contexts.push_back(std::move(all_on));
    std::ranges::stable_sort(contexts, std::greater(), &SweepContext::turns_something_on);
    return contexts;
}

/// Finds what each control does. Most controls work with the others at their own values, and cost only a few
/// pictures. Those that do nothing are moved all together while a context is sought, and are told apart only
/// when the picture changes. So the number of pictures grows in step with the number of controls.
class ControlSearch {
public:
    ControlSearch(engine::OpenScene& open, std::vector<load::ControlRange> ranges, double seconds,
                  bool with_strips)
        : open_(open), ranges_(std::move(ranges)), usual_(sweep_frame(open)), sweeper_(open, seconds),
          with_strips_(with_strips) {
        // A uniform that no shader reads can't be another's context.
        std::ranges::copy_if(ranges_, std::back_inserter(read_ranges_), &load::ControlRange::is_read);
    }

    ControlEffects run() {
        // Every control gets a quick sweep before any gets the longer search, in case the time runs out.
        for (const load::ControlRange& range : ranges_) {
            Trial trial{range};
            if (range.is_read)
                measure(trial, {usual_});
            else if (with_strips_)
                draw_strip(trial, usual_);
            if (sweeper_.status())
                trials_.push_back(std::move(trial));
        }
        for (const SweepContext& context : other_contexts(open_.summary, usual_, read_ranges_))
            try_context(context);
        try_at_full_size();
        try_combinations();
        try_with_earlier_frames();

        ControlEffects effects{.completed = sweeper_.status(),
                               .loop_guard_errors = sweeper_.loop_guard_errors()};
        for (Trial& trial : trials_) {
            // An unfinished search doesn't prove that the control does nothing.
            if (trial.measured.changed_fraction > 0 || !trial.range.is_read || sweeper_.status())
                effects.by_control[trial.range.key] = std::move(trial.measured);
        }
        return effects;
    }

private:
    Trials idle_trials() {
        Trials idle;
        for (Trial& trial : trials_) {
            if (trial.range.is_read && trial.measured.changed_fraction == 0)
                idle.push_back(&trial);
        }
        return idle;
    }

    void draw_strip(Trial& trial, const render::FrameParams& frame) {
        const Frames frames = swept(frame, {&trial}, strip_stops);
        std::vector<image::Picture> stills = sweeper_.stills(frames);
        if (stills.size() < frames.size())
            return;
        constexpr int still_side_pixels = 112;
        ControlEffect& measured = trial.measured;
        measured.values.resize(frames.size());
        for (std::size_t index = 0; index < frames.size(); ++index) {
            stills[index] = image::downsample_to_fit(stills[index], still_side_pixels);
            measured.values[index] =
                load::format_value(frames[index].values.at(trial.range.key), trial.range.type);
        }
        measured.strip = image::jpeg_data_url(image::tile_pictures(stills, stills.size()));
    }

    /// Takes the effect and the strip in this context. The effect is known to be at least `least`.
    void measure(Trial& trial, const SweepContext& context, double least = 0) {
        double& effect = trial.measured.changed_fraction;
        effect = std::max(least, sweeper_.effect(swept(context.frame, {&trial}, quick_stops)));
        // Any value may be the one that makes a loop endless.
        if (effect < plain_effect || open_.compiled.has_guarded_loops)
            effect =
                std::max(effect, sweeper_.effect(swept(context.frame, {&trial}, all_stops(trial.range))));
        trial.measured.context_text = context.name;
        if (with_strips_)
            draw_strip(trial, context.frame);
    }

    /// A context is worth showing if the control does much more in it.
    void measure_if_better(Trial& trial, const SweepContext& context) {
        const double effect = sweeper_.effect(swept(context.frame, {&trial}, search_stops({&trial})));
        if (effect > 4 * trial.measured.changed_fraction)
            measure(trial, context, effect);
    }

    void try_context(const SweepContext& context) {
        Trials idle = idle_trials();
        std::erase_if(idle, [&](const Trial* trial) { return trial->range.key == context.moved; });
        const bool wakes_one =
            !idle.empty() && sweeper_.effect(swept(context.frame, idle, search_stops(idle))) > 0;
        for (Trial& trial : trials_) {
            const double effect = trial.measured.changed_fraction;
            if (trial.range.is_read && trial.range.key != context.moved &&
                (effect == 0 ? wakes_one : effect < plain_effect && context.turns_something_on))
                measure_if_better(trial, context);
        }
    }

    /// A change may be too fine for a small picture.
    void try_at_full_size() {
        const Trials idle = idle_trials();
        if (idle.empty() || sweeper_.effect(swept(open_.frame, idle, quick_stops)) == 0)
            return;
        for (Trial* trial : idle)
            trial->measured.changed_fraction = sweeper_.effect(swept(open_.frame, {trial}, quick_stops));
    }

    /// Gives the other controls their usual values back where that keeps the pair's pictures different, so
    /// that the report names only those that matter.
    void measure_in_simplest(Trial& trial, Frames pair) {
        for (const load::ControlRange& other : read_ranges_) {
            Frames simpler = pair;
            for (render::FrameParams& frame : simpler)
                frame.values[other.key] = other.value_in(usual_.values);
            if (other.key != trial.range.key && sweeper_.effect(simpler) > 0)
                pair = std::move(simpler);
        }
        render::FrameParams frame = pair.front();
        frame.values[trial.range.key] = trial.range.value_in(usual_.values);
        measure(trial, {frame, sweeper_.moved_controls(frame)}, sweeper_.effect(pair));
    }

    /// Compares a combination of all the controls' values with one in which only the idle controls differ.
    /// The combinations are random, and the same in every run.
    void try_combinations() {
        // Few controls have few combinations, whose pictures are soon all cached.
        constexpr int combinations = 256;
        constexpr std::size_t most_pictures = 64;
        std::size_t last_picture = sweeper_.picture_count() + most_pictures;
        std::mt19937 random;
        const auto choices = [](const load::ControlRange& range) {
            return values_at(range,
                             range.has_whole_steps() ? std::span<const double>(stepped_stops) : quick_stops);
        };
        for (int i = 0; i < combinations && sweeper_.picture_count() < last_picture; ++i) {
            const Trials idle = idle_trials();
            if (idle.empty() || read_ranges_.size() <= 2)
                return;
            Frames path{usual_};
            for (const load::ControlRange& range : read_ranges_) {
                if (const auto values = choices(range); range.form != scene::ValueForm::color)
                    path.front().values[range.key] = values[random() % values.size()];
            }
            for (const Trial* trial : idle) {
                auto values = choices(trial->range);
                if (values.size() > 1)
                    std::erase(values, trial->range.value_in(path.front().values));
                path.push_back(path.back());
                path.back().values[trial->range.key] = values[random() % values.size()];
            }
            if (sweeper_.effect(Frames{path.front(), path.back()}) == 0)
                continue;
            // Each step of the path changes one idle control.
            for (std::size_t step = 0; step < idle.size(); ++step) {
                if (Frames pair{path[step], path[step + 1]}; sweeper_.effect(pair) > 0)
                    measure_in_simplest(*idle[step], std::move(pair));
            }
            last_picture = sweeper_.picture_count() + most_pictures;
        }
    }

    /// A control such as a trail's length acts only on what earlier frames have left. This must come last,
    /// since it changes the render targets that every other sweep starts from.
    void try_with_earlier_frames() {
        constexpr int earlier_frames = 8;
        const scene::Scene& scene = open_.summary.scene;
        if (!open_.summary.is_animated || (!scene.renders_to_texture() && scene.compute.commands.empty()))
            return;
        sweeper_.draw_earlier_frames(earlier_frames);
        for (Trial* trial : idle_trials()) {
            if (sweeper_.effect(swept(usual_, {trial}, all_stops(trial->range))) > 0)
                measure(*trial, {usual_, fmt::format("{} earlier frames drawn", earlier_frames)});
        }
    }

    engine::OpenScene& open_;
    std::vector<load::ControlRange> ranges_;
    std::vector<load::ControlRange> read_ranges_;
    render::FrameParams usual_;
    SliderSweep sweeper_;
    bool with_strips_;
    std::vector<Trial> trials_;
};

} // namespace

ControlEffects sweep_controls(engine::OpenScene& open, double seconds, bool with_strips) {
    std::vector<load::ControlRange> ranges = load::control_ranges(open.summary);
    if (ranges.empty())
        return {};
    open.engine.limit_from_now(seconds);
    return ControlSearch(open, std::move(ranges), seconds, with_strips).run();
}

} // namespace glibview::grade
