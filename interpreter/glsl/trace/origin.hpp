#pragma once

#include "glsl/trace/invocation_trace.hpp"

// Follows a bad value back to where it first arose: through operators, variables, functions and stages.
namespace glibview::glsl {

/// A colour component below this looks black: it is stored in a byte as 0 or 1.
inline constexpr float darkest_visible = 1.5F / 255;

/// A bit for each of x, y, z and w.
using ComponentMask = unsigned;
constexpr ComponentMask xyz_components = 7, w_component = 8, xyzw_components = 15;

enum class BadValueKind {
    zero,
    dark, ///< Too small to see, or negative.
    not_finite,
};

struct ValueOrigin {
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
    /// Set if the search stopped for lack of values: an expression that was not recorded, or a call whose
    /// function was not. SearchFocus::widen() takes it in, and the search can then go further.
    Index gap = none;
    scene::Stage gap_stage = scene::Stage::fragment;
};

/// Finds where the bad final value of `output` came from. `invocations` are invocations of one stage that all
/// have such a value. The first is followed, and the others show whether a factor
/// is 0 everywhere or only there.
std::optional<ValueOrigin> find_origin(std::span<const InvocationTrace> invocations, Index output,
                                       ComponentMask components, BadValueKind bad_value);

/// Where the 0 came from, if gl_Position is a matrix times a point of which these components are 0.
std::optional<ValueOrigin> find_origin_in_point(const InvocationTrace& invocation, ComponentMask components);

/// The place of the last write to a variable; nowhere if there was none.
Location last_write(const InvocationTrace& invocation, Index variable);

/// "'vST.s < 2.' is true, with vST.s from 0.1 to 0.9", for the condition nearest around a statement. The text
/// is empty if there is no such condition.
std::string describe_enclosing_condition(std::span<const InvocationTrace> invocations, Index statement);

/// The uniform that the nearest condition around a statement tests, if it tests nothing else.
std::string deciding_uniform(const Shader& shader, Index statement);

/// Describes the condition that kept an invocation from reaching a statement,
/// with the values that it compared.
std::string describe_skipping_condition(const InvocationTrace& invocation, Index statement);

} // namespace glibview::glsl
