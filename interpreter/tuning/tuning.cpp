#include "tuning/tuning.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/build_scene.hpp"
#include "scene/camera.hpp"
#include "scene/save_values.hpp"
#include "system/disk.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

constexpr std::size_t max_undo_steps = 1000;

/// A file holds no more digits than a float has.
bool is_same_value(const Value& a, const Value& b) {
    return std::ranges::equal(
        a, b, [](double x, double y) { return static_cast<float>(x) == static_cast<float>(y); });
}

} // namespace

Tuning::Tuning(TunedPrograms restored) : tuned_(std::move(restored)) {}

void Tuning::follow(std::shared_ptr<const SceneSummary> summary) {
    const bool was_at_rest = view.objects == view_at_rest_.objects;
    if (has_scene_ && summary->scene.source->text() != tuned_.summary().scene.source->text())
        saved_text_.reset();
    const bool was_complete = tuned_.follow(std::move(summary));
    const bool is_renumbered = objects_.follow(tuned_.summary().scene, was_complete, view);
    numbering_ += is_renumbered ? 1 : 0;
    if (was_at_rest || is_renumbered)
        view_at_rest_.objects = view.objects;
    choose_handle(navigation.handle);
    if (!std::exchange(has_scene_, true)) { // Restoring the unsaved values is a step that can be undone.
        for (const UniformId& id : tuned_.tuned())
            gesture_[id] = {std::nullopt, tuned_.files_value(id)};
        end_gesture();
    }
}

Tuning::Setting Tuning::setting_of(const UniformId& id) const {
    return {tuned_.users_value(id), tuned_.files_value(id)};
}

void Tuning::change(const UniformId& id, std::optional<Value> value) {
    gesture_.try_emplace(id, setting_of(id));
    tuned_.set(id, std::move(value));
}

void Tuning::set(const ParameterKey& key, Value value) {
    if (const auto id = tuned_.id_of(key))
        change(*id, std::move(value));
}

void Tuning::give(const ParameterKey& key, Value value) {
    if (const auto id = tuned_.id_of(key))
        tuned_.give(*id, std::move(value));
}

void Tuning::reset(const ParameterKey& key) {
    if (const auto id = tuned_.id_of(key))
        change(*id, std::nullopt);
}

void Tuning::reset_all() {
    for (const UniformId& id : tuned_.tuned()) {
        if (tuned_.users_value(id)) // A suspended value is left, since undo could not bring it back.
            change(id, std::nullopt);
    }
}

void Tuning::choose_handle(Handle target) {
    navigation.handle = target;
    if (target != Handle::object)
        view.selected.reset();
}

void Tuning::give_view(View given) {
    const std::size_t draws = tuned_.summary().scene.draws.size();
    given.objects.erase(given.objects.lower_bound(draws), given.objects.end());
    given.selected.reset();
    view = view_at_rest_ = std::move(given);
}

void Tuning::frame_scene() {
    const SceneSummary& summary = tuned_.summary();
    if (summary.bounds.empty())
        return;
    view.global = {};
    view.eye = framing(summary.scene.camera, view, summary.bounds);
    navigation.pivot = summary.bounds.centre();
}

void Tuning::reset_view() {
    view = {.axes = view.axes};
    navigation = {};
}

void Tuning::end_gesture() {
    Step step{std::exchange(gesture_, {}), std::nullopt, numbering_};
    std::erase_if(step.settings,
                  [&](const auto& entry) { return entry.second.users == tuned_.users_value(entry.first); });
    view_at_rest_.selected = view.selected;
    if (view != view_at_rest_)
        step.view = std::exchange(view_at_rest_, view);
    if (step.settings.empty() && !step.view)
        return;
    redoable_.clear();
    undoable_.push_back(std::move(step));
    if (undoable_.size() > max_undo_steps)
        undoable_.pop_front();
}

bool Tuning::take_step(std::deque<Step>& from, std::deque<Step>& to) {
    end_gesture();
    if (from.empty())
        return false;
    const Step step = std::move(from.back());
    from.pop_back();
    Step& back = to.emplace_back(Step{.numbering = numbering_});
    for (const auto& [id, then] : step.settings) {
        back.settings[id] = setting_of(id);
        // What was on show comes back, even if the file has been given another value since.
        const Value& shown = then.users ? *then.users : then.files;
        const bool is_files = shown.empty() || is_same_value(shown, tuned_.files_value(id));
        tuned_.set(id, is_files ? std::nullopt : std::optional(shown));
    }
    if (step.view) {
        back.view = std::exchange(view, *step.view);
        view.selected = view_at_rest_.selected;
        if (step.numbering != numbering_)
            view.objects = view_at_rest_.objects;
        view_at_rest_ = view;
    }
    return true;
}

bool Tuning::undo() {
    return take_step(undoable_, redoable_);
}

bool Tuning::redo() {
    return take_step(redoable_, undoable_);
}

Result<std::string> Tuning::save_to_file() {
    const SceneSummary& summary = tuned_.summary();
    const std::string name = to_utf8(summary.path.filename());
    if (summary.made)
        return Failure{"there is no .glib to save the values in"};
    const auto on_disk = read_file(disk(), summary.path, limits::text_file_bytes);
    if (!on_disk)
        return on_disk.failure();
    if (*on_disk != summary.scene.source->text() && *on_disk != saved_text_)
        return Failure{fmt::format("not saved: {} has changed since this picture was made from it", name)};

    const EditedScene edited = with_values(summary.scene, values());
    if (edited.text != *on_disk) {
        if (const Status written = save_edited_file(summary.path, edited.text); !written)
            return written.failure();
        saved_text_ = edited.text;
        Diagnostics reported_by_loading;
        tuned_.note_saved(build_scene(make_source(summary.path, edited.text), reported_by_loading));
    }
    std::string report = edited.changed == 0
                             ? fmt::format("No value to save to {}", name)
                             : fmt::format("Saved {} to {}", counted(edited.changed, "value"), name);
    for (const std::string& uniform : edited.left_out)
        report += fmt::format("; {} was left out, because Keytimes or an expression sets it, or there is no "
                              "place for it in the file",
                              uniform);
    return report;
}

} // namespace glibview
