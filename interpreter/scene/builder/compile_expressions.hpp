#pragma once

#include "glib/command.hpp"
#include "scene/expression_graph.hpp"

#include <map>
#include <set>

// Compiles a command's expressions into constants, or into nodes of the ExpressionGraph. Private to scene/.
namespace glibview::scene {

struct SceneBuilder;

struct LoopCounter {
    std::string_view name;
    int value = 0;
    bool was_read = false;
};

struct VariableSymbol {
    std::size_t index = 0; ///< The index in Scene::variables().
    ExprNodeIndex first_node = 0;
    std::size_t components = 0;
    bool can_be_constant = false; ///< True if only --set can change it, so that a mesh or a loop can use it.
    std::vector<std::string> sources; ///< The Variables that its own expressions read.
};

/// The names that an expression can use.
struct ExpressionScope {
    std::vector<LoopCounter> counters; ///< The innermost loop's counter is last.
    std::map<std::string, VariableSymbol, std::less<>> variables;
    std::set<std::string, std::less<>> invalid_variables; ///< Variables whose definitions had an error.
};

/// Gives each of a command's expressions its value, and a node if that value can change. Returns false after
/// an error.
bool compile_expressions(SceneBuilder& builder, glib::Command& command);

/// Evaluates a number that must be known when the file is read. Returns nothing after an error.
std::optional<double> constant_value(SceneBuilder& builder, const glib::Number& number,
                                     std::string_view command);

/// Adds an output node for each number, and returns the first. Call compile_expressions() before this.
ExprNodeIndex add_outputs(SceneBuilder& builder, std::span<const glib::Number> numbers);
/// Calls add_outputs(), but only if one of the numbers can change.
FirstOutput add_outputs_if_dynamic(SceneBuilder& builder, std::span<const glib::Number> numbers);

/// Multiplies a number, which may be a changing one, by a constant.
glib::Number scaled(SceneBuilder& builder, glib::Number number, float factor);

/// Lets later expressions name the scene's last Variable, which is written as `numbers`.
void add_variable_to_scope(SceneBuilder& builder, std::span<const glib::Number> numbers);

/// Checks a command that never ran. Reports each name that would be unknown whichever loop
/// the command were in.
void check_names(SceneBuilder& builder, const glib::Command& command,
                 const std::set<std::string_view>& counters);

} // namespace glibview::scene
