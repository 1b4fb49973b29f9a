#pragma once

#include "glsl/inspect/history.hpp"

// Follows a bad value back to where it first arose: through operators, variables, functions and stages.
namespace glibview::glsl {

/// One invocation of one stage, which can be queried about what it computed.
struct Witness {
    const Shader* shader = nullptr;
    /// Finds the last matching event before a step. Returns nothing if there is none, or if the query can't
    /// be run.
    std::function<std::optional<Event>(Question question, int before)> recall;
    /// Returns the invocations of the stage before that produced this one's inputs.
    std::function<std::vector<Witness>()> feeders;
};

/// A bit for each of x, y, z and w.
using Components = unsigned;
constexpr Components first_three = 7, fourth = 8, all_four = 15;

enum class Flaw {
    zero,
    dark, ///< Too small to see, or negative.
    not_finite,
};

struct Origin {
    /// The kinds are ordered from the least to the most likely to be a mistake.
    enum class Kind { constant, uniform, input, texture, unset, computed };

    Kind kind = Kind::computed;
    Location where;
    /// A clause to follow the word "where", such as "normalize() is given (0, 0, 0)".
    std::string cause;
    std::string advice; ///< What to try, or empty.
    std::string name;   ///< The name of the uniform, input or sampler.
    /// A variable between the origin and the result that was 0 in every invocation, and multiplied the rest.
    std::string factor;
};

/// Finds where the bad final value of `output` came from. `invocations` are invocations of one stage that all
/// have such a value. The first is followed, and the others show whether a factor is 0 everywhere or only
/// there.
std::optional<Origin> find_origin(std::span<const Witness> invocations, Index output, Components components,
                                  Flaw bad_value);

/// Where the 0 came from, if gl_Position is a matrix times a point of which these components are 0.
std::optional<Origin> find_origin_in_point(const Witness& invocation, Components components);

/// The place of the last write to a variable; nowhere if there was none.
Location last_write(const Witness& invocation, Index variable);

/// "'vST.s < 2.' is true, with vST.s from 0.1 to 0.9", for the condition nearest around a statement. The text
/// is empty if there is no such condition.
std::string describe_guard(std::span<const Witness> invocations, Index statement);

/// The uniform that the nearest condition around a statement tests, if it tests nothing else.
std::string deciding_uniform(const Shader& shader, Index statement);

/// Describes the condition that kept an invocation from reaching a statement, with the values that it
/// compared.
std::string describe_obstacle(const Witness& invocation, Index statement);

} // namespace glibview::glsl
