#pragma once

#include "glsl/flow/geometry.hpp"

#include <functional>

// Finds the places where vectors don't fit their use, such as a dot product of a normal in model space and a
// light in eye space. Such a conflict shows where the vectors meet, but the mistake is usually earlier, and
// one mistake makes several conflicts. So each conflict comes with guesses at an edit that would remove it.
// debug/checks/ tries the guesses, and reports only one that works and changes the picture.
namespace glibview::glsl::spaces {

/// From the most definite to the least. One mistake may break several rules, and the first explains it best.
enum class Rule {
    matrix_spaces,
    wrong_w,
    normal_map,
    mixed_spaces,
    no_divide,
    reversed,
    // Code that breaks one of the following rules is often right all the same.
    skewed_normal,
    light_with_model,
    not_unit,
    cube_in_eye_space,
    inward_normal,
};

/// Identifies a conflict in a way that survives an edit: by its stage, function, statement and operand.
using ConflictKey = std::tuple<Rule, scene::Stage, std::string, Index, std::size_t>;

struct Conflict {
    ConflictKey key;
    /// Makes a diagnostic with one fix for each guess, with the likeliest first.
    std::function<std::vector<Diagnostic>()> guesses;
    bool needs_brighter_picture = false; ///< True if the code may be making up for a normal that is reversed.
    bool is_taught = false;              ///< True if the course does this, in scenes where it doesn't show.
    /// For a suspicion that only drawing can confirm: edits that change the picture only if it is true.
    std::vector<TextEdit> test;

    Rule rule() const { return std::get<Rule>(key); }
};

/// The conflicts by rule, and then in the order that the code runs. The arguments must outlive them.
std::vector<Conflict> find_conflicts(const ShaderProgram& program, const flow::SceneFacts& facts);

} // namespace glibview::glsl::spaces
