#pragma once

#include "base/source.hpp"
#include "glib/command_table.hpp"

namespace glibview::glib {

struct Number {
    double value = 0; ///< Always within a float's range.
    Location where;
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
    std::vector<Assignment> assignments; ///< Of a Program.
    std::vector<WrittenValue> values;    ///< Of Keytimes.

    float number(std::size_t index) const { return static_cast<float>(numbers[index].value); }
    int whole(std::size_t index) const { return static_cast<int>(numbers[index].value); }
};

} // namespace glibview::glib
