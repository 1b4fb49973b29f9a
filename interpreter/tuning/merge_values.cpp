#include "tuning/merge_values.hpp"

#include <algorithm>
#include <set>

namespace glibview {
namespace {

std::vector<ProgramTraits> traits_in(const TunedPrograms& programs) {
    std::vector<ProgramTraits> traits(programs.size());
    std::ranges::transform(programs, traits.begin(), &TunedProgram::traits);
    return traits;
}

/// For each of `programs`, the same Program in `others`, which may be of another version of the file; or
/// null.
std::vector<const TunedProgram*> counterparts(const TunedPrograms& programs, const TunedPrograms& others) {
    const auto first_lost =
        static_cast<std::size_t>(std::ranges::count(others, false, &TunedProgram::is_lost));
    std::vector<const TunedProgram*> found;
    for (const auto& lineage : trace_programs(traits_in(others), first_lost, traits_in(programs)))
        found.push_back(lineage ? &others[lineage->earlier] : nullptr);
    return found;
}

std::optional<Value> value_in(const TunedProgram* program, const std::string& uniform) {
    return program != nullptr && program->uniforms.contains(uniform) ? program->uniforms.at(uniform).value
                                                                     : std::nullopt;
}

/// Brings `stored` into `program`, which has the window's present values.
void merge_program(TunedProgram& program, const TunedProgram* restored, const TunedProgram* kept,
                   const TunedProgram* stored) {
    for (auto& [name, uniform] : program.uniforms) {
        // Another window has reset a value that this one only restored.
        if (!value_in(stored, name) && uniform.value == value_in(restored, name) &&
            uniform.value == value_in(kept, name))
            uniform.value.reset();
    }
    if (stored == nullptr)
        return;
    for (const auto& [name, theirs] : stored->uniforms) {
        const std::optional<Value> before = value_in(kept, name);
        const std::optional<Value> now = value_in(&program, name);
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
            merged.push_back({.traits = program.traits, .is_lost = true});
            theirs.push_back(&program);
        }
    }
    const auto restored = counterparts(merged, window.restored);
    const auto kept = counterparts(merged, window.kept);
    for (std::size_t i = 0; i < merged.size(); ++i)
        merge_program(merged[i], restored[i], kept[i], theirs[i]);
    return merged;
}

} // namespace glibview
