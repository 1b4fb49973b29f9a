#pragma once

#include "cpp/program.hpp"
#include "cpp/tree.hpp"

#include <array>

namespace glibview::cpp {

/// A variable, or a part of one: the path leads through its elements and members.
struct Place {
    static constexpr std::size_t deepest = 5;

    Index variable = none;
    std::size_t depth = 0;
    std::array<int, deepest> path{};
    bool is_vague = false; ///< True for some unknown part of what the path leads to.

    /// The place of an element. It is vague if the index is unknown.
    Place element(std::optional<int> index) const;
    Place parent() const;
};

/// A longer text is no name of a file or of a uniform, and is left unknown.
inline constexpr std::size_t longest_text = 1024;

struct Text {
    std::string characters;
    Location where;
};

/// A name that the program does not define, plus a number, as in `GL_TEXTURE0 + 5`.
struct Symbol {
    std::string_view name;
    int offset = 0;
};

struct Value;

/// An array, a structure, one of glm's vectors, or a std::vector.
struct Aggregate {
    std::vector<Value> elements;
    Type type; ///< The kind is `other` for an array.
};

/// An instance of a class of the course's, such as GLSLProgram. Its state is kept by its number.
struct Object {
    int number = 0;
};

/// The texels that were read from a file.
struct Texels {
    Text file;
};

struct Lambda {
    Index function = none;
};

/// A monostate is a value of which nothing is known, and a Place is a pointer.
struct Value
    : std::variant<std::monostate, Number, Text, Symbol, Place, Aggregate, Object, Texels, Lambda, Matrix> {
    using variant::variant;

    template <class Alternative>
    const Alternative* as() const {
        return std::get_if<Alternative>(static_cast<const variant*>(this));
    }
    template <class Alternative>
    Alternative* as() {
        return std::get_if<Alternative>(static_cast<variant*>(this));
    }

    /// The value as a number, which is unknown if it is anything else.
    Number number() const;
    /// The whole number at 0 seconds, if it is known.
    std::optional<int> integer() const;
    /// The value as a condition. Any pointer that leads somewhere is true.
    Number truth() const;
    /// The name of a Symbol, or else nothing.
    std::string_view symbol() const;
    bool is_array() const;
};

/// The number of values in a value, itself included. It is huge if they nest more deeply than a Place can go.
std::size_t cell_count(const Value& value);

/// Applies a binary operator of C++, other than the logical ones and the comma.
Value apply_binary(tok::Kind symbol, const Value& left, const Value& right);

Value make_vector(std::span<const Number> components);

/// The numbers in these values, with those of each aggregate in its place.
std::vector<Number> numbers_in(std::span<const Value> values);

/// The work that reading a program may take. One step is about the evaluation of one expression.
class Budget {
public:
    void spend(std::size_t steps) { spent_ += steps; }
    /// Memory is counted as work too, so that it has a bound.
    void spend_on_cells(std::size_t cells) { spend(8 * cells); }
    std::size_t spent() const { return spent_; }

    /// Once this is true, loops are no longer followed, so that what comes after them can still be read.
    bool is_low() const { return spent_ > 8'000'000; }
    bool is_used_up() const { return spent_ > 9'000'000; }

private:
    std::size_t spent_ = 0;
};

/// Notes that a part of the program could not be read. Each place gets one note.
void note_unread(Program& program, const Location& where, std::string_view message);

} // namespace glibview::cpp
