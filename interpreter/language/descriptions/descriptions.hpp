#pragma once

#include "glib/command_table.hpp"
#include "glsl/semantics/built_ins.hpp"

// A sentence for each name that a user doesn't declare. Each function gives an empty text for any other name.
// Tests check that every built-in and every command has its sentence.
namespace glibview::language {

struct FunctionDescription {
    /// The parameters' names. A '|' separates the lists of overloads that have different numbers of them.
    std::string_view parameters;
    std::string_view sentence;
};

FunctionDescription describe_function(const glsl::BuiltInFunction& function);
std::string describe_variable(std::string_view built_in_name);
/// Describes a uniform that glibview sets, such as Timer.
std::string_view describe_supplied_uniform(std::string_view name);

std::string_view describe_keyword(std::string_view word);
std::string describe_type(const glsl::Type& type);
/// The words that may stand in `layout( )`.
std::vector<std::string_view> layout_words();

std::string_view describe_command(const glib::CommandSpec& command);
/// The words that an argument of a command can be, such as "gl_triangles".
std::vector<std::string> argument_words(const glib::CommandSpec& command, const glib::ArgumentSpec& argument);

/// The names that every expression of a .glib knows, other than functions.
inline constexpr auto expression_constants = std::to_array<std::string_view>({"Timer", "u_time", "PI"});
/// Describes one of those, or a function of expressions.
std::string_view describe_expression_name(std::string_view name);

/// A row of a table of sentences. Names that mean the same share a row, with spaces between them.
struct DescriptionRow {
    std::string_view names;
    std::string_view sentence;
};

std::string_view find_sentence(std::span<const DescriptionRow> rows, std::string_view name);

} // namespace glibview::language
