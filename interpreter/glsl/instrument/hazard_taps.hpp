#pragma once

#include "glsl/flow/hazards.hpp"
#include "glsl/lower/edits.hpp"

// Taps that test a shader's hazards while it runs. Most undefined results do no harm, because a later `if`
// throws them away. So glibview does not only ask whether one arises. It poisons the result, which means that
// it puts another value in its place, as another driver might. Then it looks whether the picture changes.
namespace glibview::glsl {

/// An ivec2: the hazards whose keys are at least x and less than y are selected.
inline constexpr const char* selected_hazards_uniform = "glv_debug_hazards";
/// A vec2: x poisons a result that a driver might make NaN, and y poisons any other.
inline constexpr const char* poison_uniform = "glv_debug_poison";
/// A uvec4, which only HazardSink::record has. Its x is 1 once a selected hazard has gone wrong, and the rest
/// are the bits of the arguments that it then had.
inline constexpr std::string_view first_fault_variable = "glv_first_fault";

enum class HazardSink {
    poison, ///< A selected hazard that goes wrong gives the poison.
    record, ///< Results stay as they are, and the first fault is kept.
};

/// Taps those of `hazards` that are in this stage. Their keys count up from `first_key`. Call it after
/// lowering.
void tap_hazards(const Shader& shader, std::span<const Hazard> hazards, int first_key, HazardSink sink,
                 TokenEdits& edits);

} // namespace glibview::glsl
