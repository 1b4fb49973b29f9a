#pragma once

#include "glib/command.hpp"
#include "glib/tokens.hpp"

namespace glibview::glib {

/// One command as it is written. Even a half-typed one has its tokens.
struct Statement {
    std::vector<CommandToken> tokens;  ///< Never empty. The first is the command's name.
    const CommandSpec* spec = nullptr; ///< Null if the name is not that of a command.
    std::optional<Command> command;    ///< Unset if an error leaves the command out of the scene.
    /// The offset up to which more arguments could be typed: the end of the last line that a backslash joins
    /// on.
    std::size_t open_until = 0;

    Location extent() const { return spanning(tokens.front().where, tokens.back().where); }
};

/// All that a .glib says, in the order of the text, for tools that work on the text itself.
struct SyntaxTree {
    Source source;
    std::vector<Statement> statements;
    std::vector<Location> comments;

    /// The statement that typing at `offset` would add to. Null if that would start a new one.
    const Statement* statement_at(std::size_t offset) const;
};

/// Parses a whole file, and reports nothing: parse() gives the messages.
SyntaxTree parse_tree(const Source& source);

} // namespace glibview::glib
