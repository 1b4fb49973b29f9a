#pragma once

#include "glib/command.hpp"

#include <map>
#include <set>

// Runs commands, and keeps those of loops and objects to run again. Private to scene/.
namespace glibview::scene {

struct SceneBuilder;

struct ScriptStatement {
    glib::Command command;
    std::size_t cost = 1; ///< What one run counts towards limits::repeated_commands.
    std::size_t end = 0;  ///< For a For or an ObjectBegin, the index after its last statement.
    bool has_run = false;
};

struct Script {
    std::vector<ScriptStatement> statements;
    std::vector<std::size_t> open;                           ///< The blocks that have not ended yet.
    std::map<std::string, std::size_t, std::less<>> objects; ///< The index of each object's ObjectBegin.
    std::set<std::string, std::less<>> forward_references; ///< The objects that an earlier object refers to.
    std::size_t depth = 0;                                 ///< How many loops and objects are running.
    std::uint64_t cost = 0;  ///< The total cost of the loops and objects so far.
    bool is_stopped = false; ///< True once a limit is reached. Nothing repeats after that.
};

/// Runs the file's next command, or keeps it if it is in a loop or an object.
void take_command(SceneBuilder& builder, const glib::Command& command);

/// Runs one command that neither starts nor ends a block.
void run_command(SceneBuilder& builder, const glib::Command& command);

/// Runs the For that is the statement `index`, unless that would pass a limit.
void run_loop(SceneBuilder& builder, std::size_t index);

/// Runs an ObjectInstance, unless that would pass a limit.
void run_instance(SceneBuilder& builder, const glib::Command& command);

/// Reports the blocks that never ended, and the unknown names in commands that never ran.
void finish_script(SceneBuilder& builder);

} // namespace glibview::scene
