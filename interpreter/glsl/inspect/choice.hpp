#pragma once

#include "glsl/inspect/plan.hpp"

#include <span>

namespace glibview::glsl {

/// A variable, as the user names it for painting. It outlasts a reload.
struct Choice {
    std::string name;        ///< Also one component, as in "normal.z"; or a matrix's column, "m[1]".
    std::optional<int> line; ///< Without one, it is the value that the variable ends with.
    Path file;               ///< Empty for any.

    bool operator==(const Choice&) const = default;
};

/// "NAME" or "NAME:LINE".
Result<Choice> parse_choice(std::string_view text);

/// What a Choice means in one shader.
struct Chosen {
    Watch watch; ///< The last in the text, of those chosen.
    Stage stage = Stage::fragment;
    int code = 0; ///< For the painting shader.
    int column = 0;
    std::optional<int> component;
};

/// Of several variables with the name, a choice without a line takes main()'s, or a global.
std::optional<Chosen> find_choice(const Plan& plan, const Choice& choice);

/// Why none of these plans has it, and what they do have.
std::string explain_missing(std::span<const Plan* const> plans, const Choice& choice);

/// The two codes that a watch answers to.
struct WatchCodes {
    int on_line = 0;
    int anywhere = 0;
};

std::vector<WatchCodes> watch_codes(const Plan& plan);

} // namespace glibview::glsl
