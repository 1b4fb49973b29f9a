#pragma once

#include "load/scene_summary.hpp"
#include "tuning/program_traits.hpp"

namespace glibview {

/// What the file says of a uniform.
struct Written {
    std::optional<ValueForm> form; ///< None if it says nothing.
    Value numbers;                 ///< The value, and then any keys.
    double min = 0, max = 0;
    int components = 0; ///< By its type; 0 if no shader declares it.
};

Written written_as(const Parameter& parameter);
Written written_for(const Program& program, const Control& control);

/// A value that Save to file wrote, and that no load has shown yet.
struct SavedValue {
    Value numbers; ///< As the file has them.
    Value value;
};

struct TunedUniform {
    std::optional<Value> value; ///< The user's.
    std::optional<Value> given; ///< By --set. It wins, and is not kept for the next run.
    Written written;            ///< When those were set.
    std::vector<SavedValue> saves;
    /// The file says something else now, but may be half typed. The value waits for it to say the same again.
    bool is_set_aside = false;

    const Value* in_force() const;
};

/// Stays the same through edits.
using ProgramId = std::size_t;

struct TunedProgram {
    ProgramId id = 0;
    ProgramTraits traits;
    std::map<std::string, TunedUniform> uniforms;
    bool is_lost = false; ///< The file no longer has it, but may again.
};

/// A scene's Programs, in its order; and then those that it has lost, if they have values.
using TunedPrograms = std::vector<TunedProgram>;

/// Takes the values on to the scene's next version. One is dropped only if the file, with no fault there,
/// gives its uniform another value of the same form; or once Save to file has put it there.
TunedPrograms carried_over(const TunedPrograms& before, const SceneSummary& summary, ProgramId& last_id);

} // namespace glibview
