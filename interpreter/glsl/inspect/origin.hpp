#pragma once

#include "glsl/inspect/history.hpp"

// Follows a bad value back to where it first arose: through operators, variables, functions and stages.
namespace glibview::glsl {

/// One run of one stage.
struct Witness {
    const Shader* shader = nullptr;
    /// Nothing, too, if it can't be asked.
    std::function<std::optional<Event>(Question question, int before)> recall;
    /// The runs of the stage before that gave it its inputs.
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
    /// From the least likely to be a slip.
    enum class Kind { constant, uniform, input, texture, unset, computed };

    Kind kind = Kind::computed;
    Location where;
    std::string cause;  ///< To follow "where": "normalize() is given (0, 0, 0)".
    std::string advice; ///< It may be empty.
    std::string name;   ///< Of a uniform, an input or a sampler.
    std::string factor; ///< A variable on the way there, that was 0 in every run and multiplied the rest.
};

/// Where the flaw in what `output` ends with arose. `runs` are of one stage, and all have the flaw: the first
/// is followed, and the others tell a factor that is 0 everywhere from one that is so only there.
std::optional<Origin> find_origin(std::span<const Witness> runs, Index output, Components components,
                                  Flaw flaw);

/// Where the 0 came from, if gl_Position is a matrix times a point of which these components are 0.
std::optional<Origin> find_origin_in_point(const Witness& run, Components components);

/// The place of the last write to a variable; nowhere if there was none.
Location last_write(const Witness& run, Index variable);

/// "'vST.s < 2.' is true, with vST.s from 0.1 to 0.9", for the condition nearest around a statement. Empty if
/// there is none.
std::string describe_guard(std::span<const Witness> runs, Index statement);

/// The uniform that such a condition tests, if it tests nothing else.
std::string deciding_uniform(const Shader& shader, Index statement);

/// As describe_guard(), for the first condition that kept a run from reaching a statement.
std::string describe_obstacle(const Witness& run, Index statement);

} // namespace glibview::glsl
