#pragma once

#include "base/source.hpp"
#include "glib/command_table.hpp"
#include "glib/expression.hpp"

namespace glibview::glib {

struct Number {
    /// The value, within a float's range. It is 0 for an expression that is not compiled yet.
    double value = 0;
    Location where;
    std::shared_ptr<const ParsedExpression> expression;
    /// The argument that this number fills. Null in a uniform's value.
    const ArgumentSpec* argument = nullptr;
    /// The node of the expression graph that gives this number in each frame, if it can change.
    std::optional<std::uint32_t> node;
};

struct Word {
    std::string text;
    Location where;
};

/// A uniform's value as it is written: 7, <0 .5 1>, {1 0 0} or [1 2 3]. `true` and `false` are 1 and 0.
struct WrittenValue {
    char bracket = 0;            ///< The opening bracket, or 0 for a bare number.
    std::vector<Number> numbers; ///< Never empty.
    Location where;
};

struct Assignment {
    Word uniform;
    WrittenValue value;
};

/// A command whose arguments fit one of its signatures, with the defaults filled in.
struct Command {
    const CommandSpec* spec = nullptr;
    Location where; ///< The command's name.
    std::vector<Number> numbers;
    std::vector<Word> words; ///< File names, words and text, a Program's name, or the uniform of a Keytimes.
    std::vector<Assignment> assignments; ///< The values that a Program or a Variable sets.
    std::vector<WrittenValue> values;    ///< The times and values of a Keytimes.
    /// True if the command has had an error. Such a command is passed on only if it starts a block, or
    /// defines a name that other commands use.
    bool has_error = false;
    Location extent; ///< The whole command, from its name to its last argument.

    bool has_expressions() const;

    float number(std::size_t index) const { return static_cast<float>(numbers[index].value); }
    int integer(std::size_t index) const { return static_cast<int>(numbers[index].value); }
};

} // namespace glibview::glib
