#pragma once

#include "tuning/clock.hpp"
#include "tuning/navigation.hpp"
#include "tuning/object_transforms.hpp"
#include "tuning/snapshot.hpp"
#include "tuning/tuned_values.hpp"

#include <deque>
#include <utility>

namespace glibview::tuning {

/// All that the user has changed in a scene without editing its files: the values of sliders, the view and
/// the clock. The scene is loaded again at every save, and these overrides must survive that, even if the
/// edit renames or moves a Program, or the editor is caught halfway through writing the file. So a value is
/// stored by a lasting id and not by its place (TunedValues), and is dropped only when the file gives its
/// uniform a new value. This layer also has undo and redo, presets, and the storing of unsaved values between
/// runs. It needs no OpenGL and no window.
///
/// Call update_scene() with each version of the scene, and then change the values and `view`. Call
/// end_gesture() when the user lets go, which makes one step to undo.
class UserOverrides {
public:
    explicit UserOverrides(TunedPrograms restored = {});

    scene::View view{.axes = true};
    AnimationClock clock;
    Navigation navigation;

    void update_scene(std::shared_ptr<const load::SceneSummary> summary);

    const scene::Values& values() const { return tuned_.values(); }
    void set(const scene::ParameterKey& key, scene::Value value);
    /// Sets a value from --set. It is not a step to undo, and is not stored for the next run.
    void set_from_option(const scene::ParameterKey& key, scene::Value value);
    void reset(const scene::ParameterKey& key);
    void reset_all();

    /// Choosing any target but `object` also clears the selection.
    void set_drag_target(DragTarget target);
    /// Sets the view that an exported page or --preset starts with. It is not a step to undo.
    void set_initial_view(scene::View given);
    void frame_scene();
    void reset_view();

    void end_gesture();
    /// undo() and redo() return whether there was a step to take.
    bool undo();
    bool redo();

    /// The steps that have been made since the last call, for an owner that keeps the history itself.
    std::vector<Step> take_new_steps() { return std::exchange(new_steps_, {}); }
    /// Shows one side of such a step again. That is no step itself.
    void restore(const Snapshot& snapshot);
    /// Takes the values that another window has stored, in place of all of these. That is no step either.
    void replace_values(TunedPrograms restored);

    /// Writes the values into the .glib, and changes no other byte. Returns a sentence on what was done.
    Result<std::string> save_to_file();

    const TunedValues& tuned() const { return tuned_; }

private:
    /// A control's value: the user's if there is one, or else the file's.
    struct ControlState {
        std::optional<scene::Value> users;
        scene::Value files;

        const scene::Value& shown() const { return users ? *users : files; }
    };

    /// The earlier state of whatever one gesture changed.
    struct UndoStep {
        std::map<UniformId, ControlState> settings;
        std::optional<scene::View> view;
        std::size_t numbering = 0; ///< The numbering of draws that `view` refers to.
    };

    ControlState control_state(const UniformId& id) const;
    void change(const UniformId& id, std::optional<scene::Value> value);
    void show_value(const UniformId& id, const scene::Value& shown);
    Step step_of(const UndoStep& step) const;
    bool apply_undo_step(std::deque<UndoStep>& from, std::deque<UndoStep>& to);

    TunedValues tuned_;
    ObjectTransformTracker objects_;
    std::size_t draw_numbering_ = 0;
    bool has_scene_ = false;
    /// The text that Save to file last wrote. While a shader is broken, no shown version has this text.
    std::optional<std::string> saved_text_;

    scene::View view_before_gesture_ = view;
    std::map<UniformId, ControlState> gesture_;
    std::deque<UndoStep> undo_stack_;
    std::deque<UndoStep> redo_stack_;
    std::vector<Step> new_steps_;
};

} // namespace glibview::tuning
