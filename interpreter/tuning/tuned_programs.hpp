#pragma once

#include "load/scene_summary.hpp"
#include "tuning/program_matching.hpp"

namespace glibview::tuning {

/// A uniform's value and range, as the .glib gives them.
struct FileValue {
    /// How the value is written. There is none if the file doesn't set the uniform.
    std::optional<scene::ValueForm> form;
    scene::Value numbers; ///< The value, and then any keys.
    double min = 0, max = 0;
    int components = 0; ///< How many numbers the uniform's type has; 0 if no shader declares it.
};

FileValue file_value_of(const scene::Parameter& parameter);
FileValue file_value_for(const scene::SceneProgram& program, const load::Control& control);

/// A value that Save to file wrote, and that no load has shown yet.
struct SavedValue {
    scene::Value numbers; ///< The numbers as they were written in the file.
    scene::Value value;
};

struct TunedUniform {
    std::optional<scene::Value> value; ///< The value that the user set with a control.
    std::optional<scene::Value>
        option_value;     ///< The value from --set, which wins, and is not stored for the next run.
    FileValue file_value; ///< What the file said when those two values were set.
    std::vector<SavedValue> saves;
    /// The file says something else now, but may be half typed. The user's value is not used until the file
    /// says the same again.
    bool is_suspended = false;

    const scene::Value* active_value() const;
};

/// Identifies a Program through edits of its file.
using ProgramId = std::size_t;

struct TunedProgram {
    ProgramId id = 0;
    ProgramFingerprint fingerprint;
    std::map<std::string, TunedUniform> uniforms;
    bool is_removed = false; ///< The file no longer has this Program, but a later edit may bring it back.
};

/// A scene's Programs in the file's order, and then any removed Programs that still have values.
using TunedPrograms = std::vector<TunedProgram>;

/// Carries the user's values over to the scene's next version. A value is dropped only if the file gives its
/// uniform another value of the same form, with no problem on that line,
/// or once Save to file has written it there.
TunedPrograms migrate_values(const TunedPrograms& before, const load::SceneSummary& summary,
                             ProgramId& last_id);

} // namespace glibview::tuning
