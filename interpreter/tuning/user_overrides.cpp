#include "tuning/user_overrides.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/build_scene.hpp"
#include "scene/camera.hpp"
#include "scene/save_values.hpp"
#include "system/disk.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::tuning {
namespace {

constexpr std::size_t max_undo_steps = 1000;

/// A file holds no more digits than a float has.
bool is_same_value(const scene::Value& a, const scene::Value& b) {
    return std::ranges::equal(
        a, b, [](double x, double y) { return static_cast<float>(x) == static_cast<float>(y); });
}

} // namespace

UserOverrides::UserOverrides(TunedPrograms restored) : tuned_(std::move(restored)) {}

void UserOverrides::update_scene(std::shared_ptr<const load::SceneSummary> summary) {
    const bool was_at_rest = view.objects == view_before_gesture_.objects;
    if (has_scene_ && summary->scene.source->text() != tuned_.summary().scene.source->text())
        saved_text_.reset();
    const bool was_complete = tuned_.update_scene(std::move(summary));
    const bool is_renumbered = objects_.update_scene(tuned_.summary().scene, was_complete, view);
    draw_numbering_ += is_renumbered ? 1 : 0;
    if (was_at_rest || is_renumbered)
        view_before_gesture_.objects = view.objects;
    set_drag_target(navigation.target);
    if (!std::exchange(has_scene_, true)) { // Restoring the unsaved values is a step that can be undone.
        for (const UniformId& id : tuned_.tuned())
            gesture_[id] = {std::nullopt, tuned_.files_value(id)};
        end_gesture();
    }
}

UserOverrides::ControlState UserOverrides::control_state(const UniformId& id) const {
    return {tuned_.users_value(id), tuned_.files_value(id)};
}

void UserOverrides::change(const UniformId& id, std::optional<scene::Value> value) {
    gesture_.try_emplace(id, control_state(id));
    tuned_.set(id, std::move(value));
}

void UserOverrides::set(const scene::ParameterKey& key, scene::Value value) {
    if (const auto id = tuned_.id_of(key))
        change(*id, std::move(value));
}

void UserOverrides::set_from_option(const scene::ParameterKey& key, scene::Value value) {
    if (const auto id = tuned_.id_of(key))
        tuned_.set_from_option(*id, std::move(value));
}

void UserOverrides::reset(const scene::ParameterKey& key) {
    if (const auto id = tuned_.id_of(key))
        change(*id, std::nullopt);
}

void UserOverrides::reset_all() {
    for (const UniformId& id : tuned_.tuned()) {
        if (tuned_.users_value(id)) // A suspended value is left, since undo could not bring it back.
            change(id, std::nullopt);
    }
}

void UserOverrides::set_drag_target(DragTarget target) {
    navigation.target = target;
    if (target != DragTarget::object)
        view.selected.reset();
}

void UserOverrides::set_initial_view(scene::View given) {
    const std::size_t draws = tuned_.summary().scene.draws.size();
    given.objects.erase(given.objects.lower_bound(draws), given.objects.end());
    given.selected.reset();
    view = view_before_gesture_ = std::move(given);
}

void UserOverrides::frame_scene() {
    const load::SceneSummary& summary = tuned_.summary();
    if (summary.bounds.empty())
        return;
    view.global = {};
    view.eye = scene::fit_view_to_bounds(summary.scene.camera, view, summary.bounds);
    navigation.pivot = summary.bounds.centre();
}

void UserOverrides::reset_view() {
    view = {.axes = view.axes};
    navigation = {};
}

void UserOverrides::end_gesture() {
    UndoStep step{std::exchange(gesture_, {}), std::nullopt, draw_numbering_};
    std::erase_if(step.settings,
                  [&](const auto& entry) { return entry.second.users == tuned_.users_value(entry.first); });
    view_before_gesture_.selected = view.selected;
    if (view != view_before_gesture_)
        step.view = std::exchange(view_before_gesture_, view);
    if (step.settings.empty() && !step.view)
        return;
    new_steps_.push_back(step_of(step));
    redo_stack_.clear();
    undo_stack_.push_back(std::move(step));
    if (undo_stack_.size() > max_undo_steps)
        undo_stack_.pop_front();
}

Step UserOverrides::step_of(const UndoStep& step) const {
    Step made{{.view = step.view}, {.view = step.view ? std::optional(view) : std::nullopt}};
    for (const auto& [id, then] : step.settings) {
        if (const load::Control* control = tuned_.control_of(id)) {
            made.before.values.push_back({control->key, then.shown()});
            made.after.values.push_back({control->key, control_state(id).shown()});
        }
    }
    return made;
}

// What was on show comes back, even if the file has been given another value since.
void UserOverrides::show_value(const UniformId& id, const scene::Value& shown) {
    const bool is_files = shown.empty() || is_same_value(shown, tuned_.files_value(id));
    tuned_.set(id, is_files ? std::nullopt : std::optional(shown));
}

void UserOverrides::restore(const Snapshot& snapshot) {
    end_gesture();
    for (const auto& [key, shown] : snapshot.values) {
        if (const auto id = tuned_.id_of(key))
            show_value(*id, shown);
    }
    if (snapshot.view) {
        const std::optional<std::size_t> selected = view.selected;
        set_initial_view(*snapshot.view);
        view.selected = selected;
    }
}

void UserOverrides::replace_values(TunedPrograms restored) {
    end_gesture();
    tuned_.replace(std::move(restored));
    undo_stack_.clear();
    redo_stack_.clear();
}

bool UserOverrides::apply_undo_step(std::deque<UndoStep>& from, std::deque<UndoStep>& to) {
    end_gesture();
    if (from.empty())
        return false;
    const UndoStep step = std::move(from.back());
    from.pop_back();
    UndoStep& back = to.emplace_back(UndoStep{.numbering = draw_numbering_});
    for (const auto& [id, then] : step.settings) {
        back.settings[id] = control_state(id);
        show_value(id, then.shown());
    }
    if (step.view) {
        back.view = std::exchange(view, *step.view);
        view.selected = view_before_gesture_.selected;
        if (step.numbering != draw_numbering_)
            view.objects = view_before_gesture_.objects;
        view_before_gesture_ = view;
    }
    return true;
}

bool UserOverrides::undo() {
    return apply_undo_step(undo_stack_, redo_stack_);
}

bool UserOverrides::redo() {
    return apply_undo_step(redo_stack_, undo_stack_);
}

Result<std::string> UserOverrides::save_to_file() {
    const load::SceneSummary& summary = tuned_.summary();
    const std::string name = to_utf8(summary.path.filename());
    if (summary.generated)
        return Failure{"there is no .glib to save the values in"};
    const auto on_disk = read_file(system::disk(), summary.path, limits::text_file_bytes);
    if (!on_disk)
        return on_disk.failure();
    if (*on_disk != summary.scene.source->text() && *on_disk != saved_text_)
        return Failure{fmt::format("not saved: {} has changed since this picture was made from it", name)};

    const scene::EditedScene edited = scene::with_values(summary.scene, values());
    if (edited.text != *on_disk) {
        if (const Status written = system::save_edited_file(summary.path, edited.text); !written)
            return written.failure();
        saved_text_ = edited.text;
        Diagnostics reported_by_loading;
        tuned_.record_saved(scene::build_scene(make_source(summary.path, edited.text), reported_by_loading));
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

} // namespace glibview::tuning
