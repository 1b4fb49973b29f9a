#include "rubric/assess/trial.hpp"

#include "base/text.hpp"
#include "rubric/assess/readings.hpp"
#include "rubric/assess/scene_problems.hpp"
#include "rubric/assess/student_controls.hpp"
#include "rubric/condition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace glibview::rubric {
namespace {

/// The setups that make a picture, in the order in which they apply.
std::vector<const PictureSetup*> setups_of(const Rubric& rubric, std::size_t last,
                                           const Alternatives& alternatives) {
    std::vector<const PictureSetup*> setups;
    for (std::optional index = last; index; index = rubric.pictures[*index].parent) {
        const RubricPicture& picture = rubric.pictures[*index];
        if (const auto chosen = alternatives.find(*index); chosen != alternatives.end() && chosen->second > 0)
            setups.push_back(&picture.alternatives[chosen->second - 1]);
        setups.push_back(&picture.setup);
    }
    std::ranges::reverse(setups);
    return setups;
}

render::FrameParams square_frame(const Rubric& rubric) {
    const glm::ivec2 size(rubric.picture_side_pixels);
    return {.size = size, .mouse_pixels = glm::vec2(size) / 2.F};
}

/// Runs one trial. Each step returns whether to go on. It stops if the trial is decided, or must wait.
class TrialRunner {
public:
    TrialRunner(const Candidate& candidate, const Criterion& criterion, const TrialSetup& setup)
        : candidate_(candidate), observer_(candidate.observer), criterion_(criterion), setup_(setup) {}

    std::optional<Trial> run() && {
        if (check_codes() && draw_pictures(criterion_.pictures) && check_requirements())
            decide(Outcome::pass, pass_message());
        if (!is_decided_)
            return std::nullopt;
        trial_.score.conditions = std::move(conditions_);
        trial_.score.pictures = std::move(evidence_);
        return std::move(trial_);
    }

private:
    struct DrawnPicture {
        StagedFrame frame;
        const MeasuredPicture* picture = nullptr;
    };

    bool decide(Outcome outcome, std::string message) {
        if (!unknown_uniforms_.empty() && !trial_.is_final) {
            outcome = Outcome::review;
            message =
                fmt::format("The shaders have no uniform '{}', but it may have another name: they have '{}'.",
                            fmt::join(missing_uniforms_, "' or '"), fmt::join(unknown_uniforms_, "', '"));
        } else if (outcome == Outcome::fail && !doubt_.empty() && !trial_.is_final) {
            outcome = Outcome::review;
            message = doubt_ + " " + message;
        } else if (outcome == Outcome::fail && !missing_uniforms_.empty() && !trial_.is_final) {
            message = fmt::format("The shaders have no uniform '{}'. {}",
                                  fmt::join(missing_uniforms_, "' or '"), message);
        }
        if (outcome == Outcome::fail && !trial_.is_final && !criterion_.hint.empty())
            message += " " + criterion_.hint;
        trial_.score = decided(criterion_, outcome, std::move(message));
        is_decided_ = true;
        return false;
    }

    bool decide_finally(Outcome outcome, std::string message) {
        trial_.is_final = true;
        return decide(outcome, std::move(message));
    }

    /// Whether an observation has arrived, and is not a failure of the engine.
    template <class Value>
    bool has(const Result<Value>* observed) {
        if (observed != nullptr && !*observed)
            decide_finally(Outcome::review,
                           fmt::format("glibview could not draw this: {}.", observed->error()));
        return observed != nullptr && *observed;
    }

    /// Stops at an error that is certainly the student's. Any other error casts doubt on a failure.
    bool check_errors(const Diagnostics& diagnostics) {
        const std::vector<Diagnostic>& all = diagnostics.all();
        if (const auto certain = std::ranges::find_if(all, is_certain_error); certain != all.end())
            return decide_finally(Outcome::fail, problem_text(*certain));
        if (const auto error = std::ranges::find(all, Severity::error, &Diagnostic::severity);
            error != all.end())
            doubt_ = problem_text(*error);
        return true;
    }

    bool check_codes() {
        if (criterion_.forbidden_codes.empty())
            return true;
        const StagedFrame own{{}, square_frame(candidate_.rubric)};
        const auto* summary = observer_.compiled_scene(own.staging);
        if (!has(summary))
            return false;
        Diagnostics found = (*summary)->diagnostics;
        if (!found.has_errors()) {
            const auto* picture = observer_.picture(own);
            const auto* reasons = has(picture) ? observer_.reasons(own, (*picture)->looks_empty) : nullptr;
            if (!has(reasons))
                return false;
            for (const debug::DiagnosticWithViewHint& reason : **reasons)
                found.add(reason.diagnostic);
        }
        for (const Diagnostic& diagnostic : found.all()) {
            if (std::ranges::count(criterion_.forbidden_codes, diagnostic.code) > 0)
                return decide_finally(Outcome::fail,
                                      std::string(trimmed(problem_text(diagnostic) + " " + criterion_.hint)));
        }
        // A shader that doesn't compile gets no warnings, which must not earn it points.
        const auto certain = std::ranges::find_if(found.all(), is_certain_error);
        return certain == found.all().end() || decide_finally(Outcome::fail, problem_text(*certain));
    }

    Status apply_settings(const StudentControls& controls, std::span<const PictureSetup* const> setups,
                          scene::Values& values) {
        for (const std::string& checkbox : setup_.toggled_checkboxes)
            controls.toggle(checkbox, values);
        for (const PictureSetup* setup : setups) {
            for (const Setting& setting : setup->settings) {
                const Result<bool> is_applied = controls.apply(setting, values);
                if (!is_applied)
                    return is_applied.failure();
                const RubricUniform& uniform = candidate_.rubric.uniforms[setting.uniform];
                if (*is_applied || uniform.is_optional)
                    continue;
                trial_.lacks_uniform = true;
                missing_uniforms_.insert(uniform.names.front());
                unknown_uniforms_ = controls.unknown_names();
            }
        }
        return {};
    }

    bool draw_picture(std::size_t index) {
        if (drawn_.contains(index))
            return true;
        const Rubric& rubric = candidate_.rubric;
        const std::vector<const PictureSetup*> setups = setups_of(rubric, index, setup_.alternatives);
        StagedFrame staged{{.program = candidate_.program}, square_frame(rubric)};
        for (const PictureSetup* setup : setups) {
            staged.staging.stage = setup->stage.value_or(staged.staging.stage);
            staged.staging.texture = setup->texture ? setup->texture : staged.staging.texture;
            staged.frame.seconds = setup->seconds.value_or(staged.frame.seconds);
        }
        const auto* summary = observer_.compiled_scene(staged.staging);
        if (!has(summary))
            return false;
        const StudentControls controls(rubric, **summary);
        trial_.checkboxes = controls.checkbox_names();
        const Status applied = apply_settings(controls, setups, staged.frame.values);
        if (!check_errors((*summary)->diagnostics))
            return false;
        if (!applied)
            return decide(Outcome::review, applied.error() + ".");

        const auto* observed = observer_.picture(staged);
        if (!has(observed))
            return false;
        const std::string& name = rubric.pictures[index].name;
        const MeasuredPicture& picture = (*observed)->picture;
        evidence_.push_back({name, controls.describe(staged.frame.values), picture.shared()});
        if ((*observed)->looks_empty && is_background_or_black(picture.pixels(), (*summary)->scene)) {
            // Two empty pictures are equal, and an error that leaves them empty must not earn points by that.
            if ((*summary)->diagnostics.has_errors())
                return decide_finally(Outcome::review, doubt_);
            doubt_ = fmt::format("The picture '{}' is empty or black. The shaders may need their own scene.",
                                 name);
        }
        drawn_[index] = {std::move(staged), &picture};
        return true;
    }

    bool draw_pictures(std::span<const std::size_t> pictures) {
        return std::ranges::all_of(pictures, [&](std::size_t picture) { return draw_picture(picture); });
    }

    std::optional<float> take_reading(const MeasureCall& call) {
        if (!draw_pictures(call.pictures))
            return std::nullopt;
        const DrawnPicture& first = drawn_.at(call.pictures.front());
        if (call.measure->of_pixels != nullptr)
            return call.measure->of_pixels(
                {*first.picture, *drawn_.at(call.pictures.back()).picture, call.region});
        if (call.measure->of_pipeline != nullptr) {
            const auto* counts = observer_.counts(first.frame);
            return has(counts) ? std::optional(total_count(**counts, *call.measure)) : std::nullopt;
        }
        const glm::ivec2 size = first.frame.frame.size;
        const auto* probed = observer_.probe(
            first.frame, glm::min(glm::ivec2(call.region.centre * glm::vec2(size)), size - 1));
        return has(probed) ? std::optional(probed_value((*probed)->probe, call)) : std::nullopt;
    }

    /// The outcome is `pass` if the condition is true, and `review` if a measure gave no number.
    std::optional<CheckedCondition> check(const Condition& condition) {
        CheckedCondition checked{std::string(trimmed(condition.where.text()))};
        std::vector<float> readings;
        for (const MeasureCall& call : condition.calls) {
            const std::optional<float> reading = take_reading(call);
            if (!reading)
                return std::nullopt;
            readings.push_back(*reading);
            std::string text =
                fmt::format("{} is {}", condition.nodes[call.node].where.text(), reading_text(*reading));
            if (std::ranges::count(checked.readings, text) == 0)
                checked.readings.push_back(std::move(text));
        }
        const std::optional<bool> holds = evaluate_condition(condition, readings);
        checked.outcome = !holds ? Outcome::review : *holds ? Outcome::pass : Outcome::fail;
        return checked;
    }

    bool check_requirements() {
        if (criterion_.is_manual())
            return decide_finally(Outcome::review,
                                  std::string(trimmed("A person judges this. " + criterion_.hint)));
        for (const Condition& requirement : criterion_.requirements) {
            auto checked = check(requirement);
            if (!checked)
                return false;
            if (conditions_.emplace_back(std::move(*checked)).outcome != Outcome::pass)
                return decide_unmet(conditions_.back());
            ++trial_.requirements_met;
        }
        trial_.is_met = true;
        return true;
    }

    bool decide_unmet(const CheckedCondition& unmet) {
        const std::string message =
            fmt::format("The rubric asks for {}, but {}.", unmet.text, fmt::join(unmet.readings, ", "));
        for (const Condition& condition : criterion_.review_conditions) {
            const auto checked = check(condition);
            if (!checked)
                return false;
            trial_.is_borderline = checked->outcome == Outcome::pass;
            if (trial_.is_borderline)
                return decide(Outcome::review, message + " It may still be right.");
        }
        return decide(unmet.outcome, message);
    }

    std::string pass_message() const {
        std::vector<std::string> readings;
        for (const CheckedCondition& condition : conditions_) {
            std::ranges::copy_if(
                condition.readings, std::back_inserter(readings),
                [&](const std::string& text) { return std::ranges::count(readings, text) == 0; });
        }
        return readings.empty() ? "The scene has none of the messages that the rubric forbids."
                                : fmt::format("This is met: {}.", fmt::join(readings, ", "));
    }

    const Candidate& candidate_;
    Observer& observer_;
    const Criterion& criterion_;
    const TrialSetup& setup_;

    Trial trial_;
    bool is_decided_ = false;
    std::map<std::size_t, DrawnPicture> drawn_;
    std::vector<Evidence> evidence_;
    std::vector<CheckedCondition> conditions_;
    std::set<std::string> missing_uniforms_;
    std::vector<std::string> unknown_uniforms_; ///< Empty unless a uniform is missing.
    std::string doubt_;                         ///< A reason why a failure may not be the student's fault.
};

} // namespace

bool Trial::is_better_than(const Trial& other) const {
    // Of two trials that got equally far, the one that could measure its pictures says more.
    const auto rank = [](const Trial& trial) {
        return std::tuple(trial.is_met, trial.is_final, trial.is_borderline, trial.requirements_met,
                          trial.score.outcome == Outcome::fail);
    };
    return rank(*this) > rank(other);
}

std::optional<Trial> run_trial(const Candidate& candidate, const Criterion& criterion,
                               const TrialSetup& setup) {
    return TrialRunner(candidate, criterion, setup).run();
}

} // namespace glibview::rubric
