#pragma once

#include "base/source.hpp"
#include "glib/command_table.hpp"
#include "glib/expression.hpp"

namespace glibview::glib {

struct Number {
    double value = 0; ///< Always within a float's range. Of an expression, 0 until it is worked out.
    Location where;
    std::shared_ptr<const Expression> expression;
    const ArgumentSpec* argument = nullptr; ///< Null in a uniform's value.
    std::optional<std::uint32_t> term; ///< Once it is worked out: where a frame finds it, if it can change.
};

struct Word {
    std::string text;
    Location where;
};

/// 7, <0 .5 1>, {1 0 0} or [1 2 3]. `true` and `false` are 1 and 0.
struct WrittenValue {
    char bracket = 0;            ///< The opening one; 0 for a bare number.
    std::vector<Number> numbers; ///< At least one.
    Location where;
};

struct Assignment {
    Word uniform;
    WrittenValue value;
};

/// A command whose arguments fit one of its forms, with the defaults filled in.
struct Command {
    const CommandSpec* spec = nullptr;
    Location where; ///< Its name.
    std::vector<Number> numbers;
    std::vector<Word> words;             ///< Files, words and text; a Program's name; Keytimes' uniform.
    std::vector<Assignment> assignments; ///< Of a Program or a Variable.
    std::vector<WrittenValue> values;    ///< Of Keytimes.
    /// It has had an error. Only one that starts a block, or names what others use, is passed on so.
    bool is_faulty = false;
    Location extent; ///< The whole command, from its name to its last argument.

    bool has_expressions() const;

    float number(std::size_t index) const { return static_cast<float>(numbers[index].value); }
    int whole(std::size_t index) const { return static_cast<int>(numbers[index].value); }
};

} // namespace glibview::glib
