#pragma once

#include "glib/command.hpp"
#include "scene/motion.hpp"

#include <map>
#include <set>

// Turns a command's expressions into numbers, or into terms. Private to scene/.
namespace glibview {

struct Builder;

struct Counter {
    std::string_view name;
    int value = 0;
    bool was_read = false;
};

struct NamedVariable {
    std::size_t index = 0; ///< In Scene::variables().
    TermIndex first_term = 0;
    std::size_t components = 0;
    bool can_be_fixed = false;        ///< Nothing but --set changes it, so a mesh or a loop can use it.
    std::vector<std::string> sources; ///< The Variables that its own expressions read.
};

/// What an expression can name.
struct Names {
    std::vector<Counter> counters; ///< The innermost is last.
    std::map<std::string, NamedVariable, std::less<>> variables;
    std::set<std::string, std::less<>> faulty; ///< Variables that have had their error.
};

/// Gives each of a command's expressions its value, and a term if that can change. False after an error.
bool work_out_numbers(Builder& builder, glib::Command& command);

/// The value of a number that must be known when the file is read. Nothing, after an error.
std::optional<double> known_value(Builder& builder, const glib::Number& number, std::string_view command);

/// Adds a result for each number, after work_out_numbers().
TermIndex add_results(Builder& builder, std::span<const glib::Number> numbers);
/// The same, but only if any of them can change.
Results changing_results(Builder& builder, std::span<const glib::Number> numbers);

/// `number` times a constant.
glib::Number scaled(Builder& builder, glib::Number number, float factor);

/// Lets later expressions name the scene's last Variable, which is written as `numbers`.
void name_variable(Builder& builder, std::span<const glib::Number> numbers);

/// For a command that never ran: reports the names that could mean nothing, whatever loop it were in.
void check_names(Builder& builder, const glib::Command& command, const std::set<std::string_view>& counters);

} // namespace glibview
