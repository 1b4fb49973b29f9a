#include "tuning/merge_values.hpp"

#include <algorithm>
#include <set>

namespace glibview::tuning {
namespace {

std::vector<ProgramFingerprint> fingerprints_in(const TunedPrograms& programs) {
    std::vector<ProgramFingerprint> fingerprints(programs.size());
    std::ranges::transform(programs, fingerprints.begin(), &TunedProgram::fingerprint);
    return fingerprints;
}

/// Finds each of `programs` in `others`, which may come from another version of the file. A Program with no
/// match gets null.
std::vector<const TunedProgram*> counterparts(const TunedPrograms& programs, const TunedPrograms& others) {
    const auto first_removed =
        static_cast<std::size_t>(std::ranges::count(others, false, &TunedProgram::is_removed));
    std::vector<const TunedProgram*> found;
    for (const auto& match :
         match_programs(fingerprints_in(others), first_removed, fingerprints_in(programs)))
        found.push_back(match ? &others[match->earlier] : nullptr);
    return found;
}

std::optional<scene::Value> value_in(const TunedProgram* program, const std::string& uniform) {
    return program != nullptr && program->uniforms.contains(uniform) ? program->uniforms.at(uniform).value
                                                                     : std::nullopt;
}

/// Merges `stored` into `program`, which has this window's current values.
void merge_program(TunedProgram& program, const TunedProgram* restored, const TunedProgram* last_stored,
                   const TunedProgram* stored) {
    for (auto& [name, uniform] : program.uniforms) {
        // Another window has reset a value that this one only restored.
        if (!value_in(stored, name) && uniform.value == value_in(restored, name) &&
            uniform.value == value_in(last_stored, name))
            uniform.value.reset();
    }
    if (stored == nullptr)
        return;
    for (const auto& [name, theirs] : stored->uniforms) {
        const std::optional<scene::Value> before = value_in(last_stored, name);
        const std::optional<scene::Value> now = value_in(&program, name);
        const bool is_set_here = now && now != before;
        if (theirs.value != before && !is_set_here)
            program.uniforms[name] = theirs;
    }
}

} // namespace

TunedPrograms merge_values(const WindowValues& window, const TunedPrograms& stored) {
    TunedPrograms merged = window.now;
    std::vector<const TunedProgram*> theirs = counterparts(merged, stored);
    const std::set<const TunedProgram*> matched(theirs.begin(), theirs.end());
    for (const TunedProgram& program : stored) {
        if (!matched.contains(&program) && !program.uniforms.empty()) {
            merged.push_back({.fingerprint = program.fingerprint, .is_removed = true});
            theirs.push_back(&program);
        }
    }
    const auto restored = counterparts(merged, window.restored);
    const auto last_stored = counterparts(merged, window.last_stored);
    for (std::size_t i = 0; i < merged.size(); ++i)
        merge_program(merged[i], restored[i], last_stored[i], theirs[i]);
    return merged;
}

} // namespace glibview::tuning
