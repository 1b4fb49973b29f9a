#pragma once

#include "glsl/flow/ranges.hpp"
#include "glsl/lint/evidence.hpp"
#include "scene/parameter.hpp"

#include <set>

// A slip is a small mistake that compiles and draws: `=` for `+=`, degrees for radians, a colour out of 255.
// Each kind leaves a signature in the data-flow graph, however the code is written: a value that nothing
// reads, or a 360 that reaches sin() with no pi on the way. Correct code can have the same signature, so
// nothing here reports anything. It proposes a slip with its fix, and says what drawing that fix must show.
// debug/checks/ then draws it. Each proposal costs a compile, so a check first rules out all that it can.
namespace glibview::glsl::slips {

/// What the scene says about a program.
struct SlipFacts {
    flow::SceneFacts geometry;
    flow::InputRanges ranges;
    /// The values that the file gives the uniforms, by name.
    std::map<std::string, const scene::Parameter*, std::less<>> parameters;
    std::set<std::string, std::less<>> own_controls; ///< The Program's sliders, checkboxes and colours.
    std::set<std::string, std::less<>> mipmapped_samplers;
    /// For each sampler that reads what an earlier pass drew, a depth bias that suits that pass's camera.
    std::map<std::string, float, std::less<>> shadow_biases;
    bool blends = true;
};

struct Slip {
    Diagnostic diagnostic;
    Evidence evidence;
};

/// The most likely slips come first.
std::vector<Slip> find_slips(const ShaderProgram& program, const SlipFacts& facts);

/// If the numbers of a colour in a .glib run up to 255, a message whose fix divides them. `places` has the
/// text of each number.
std::optional<Diagnostic> diagnose_written_color(std::span<const double> numbers,
                                                 std::span<const Location> places);

} // namespace glibview::glsl::slips
