#pragma once

#include "tuning/clock.hpp"
#include "tuning/navigation.hpp"
#include "tuning/object_history.hpp"
#include "tuning/tuned_values.hpp"

#include <deque>

namespace glibview {

/// All that the user has done to a scene, which outlasts its reloads. It needs no OpenGL, and no window.
///
/// Life cycle: follow() each version of the scene; change values and `view`; end_gesture() when the user lets
/// go, which makes one step to undo.
class Tuning {
public:
    explicit Tuning(TunedPrograms restored = {});

    View view{.axes = true};
    Clock clock;
    Navigation navigation;

    void follow(std::shared_ptr<const SceneSummary> summary);

    const Values& values() const { return tuned_.values(); }
    void set(const ParameterKey& key, Value value);
    /// As --set does: it is no step to undo, and is not kept for the next run.
    void give(const ParameterKey& key, Value value);
    void reset(const ParameterKey& key);
    void reset_all();

    /// Leaving Object lets go of the picked one.
    void choose_handle(Handle handle);
    /// As an exported page opens: it is no step to undo.
    void give_view(View given);
    void frame_scene();
    void reset_view();

    void end_gesture();
    /// Each returns whether there was a step to take.
    bool undo();
    bool redo();

    /// Writes the values into the .glib, and changes no other byte. Returns a sentence on what was done.
    Result<std::string> save_to_file();

    const TunedValues& tuned() const { return tuned_; }

private:
    /// What a control shows.
    struct Setting {
        std::optional<Value> users;
        Value files;
    };

    /// How things stood, as far as a step changed them.
    struct Step {
        std::map<UniformId, Setting> settings;
        std::optional<View> view;
        std::size_t numbering = 0; ///< Of the draws that `view` names.
    };

    Setting setting_of(const UniformId& id) const;
    void change(const UniformId& id, std::optional<Value> value);
    bool take_step(std::deque<Step>& from, std::deque<Step>& to);

    TunedValues tuned_;
    ObjectHistory objects_;
    std::size_t numbering_ = 0;
    bool has_scene_ = false;
    /// What Save to file last wrote over the scene's text. While a shader is broken, no version has it.
    std::optional<std::string> saved_text_;

    View view_at_rest_ = view;
    std::map<UniformId, Setting> gesture_;
    std::deque<Step> undoable_;
    std::deque<Step> redoable_;
};

} // namespace glibview
