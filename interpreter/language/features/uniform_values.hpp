#pragma once

#include "language/analysis.hpp"

// Where a uniform gets its value.
namespace glibview::language {

/// The indices of the scene's Programs that have this stage.
std::vector<std::size_t> programs_with(const Analysis& analysis, const glsl::Shader& shader);

/// Whether glibview itself gives a uniform of this Program a value, because of its name.
bool is_supplied_by_name(const Analysis& analysis, std::size_t program, const glsl::Variable& uniform);

/// A value and its control, as the end of a sentence: "is 0.1, on a slider from 0 to 1".
std::string describe_value(const scene::Parameter& parameter);

/// A sentence for each value that the scene gives a uniform, in each Program that has it.
std::vector<std::string> describe_uniform_values(const Analysis& analysis, const Symbol& uniform);

/// Text of a .glib, with one space in place of each line end and its backslash.
std::string on_one_line(const Location& where);

} // namespace glibview::language
