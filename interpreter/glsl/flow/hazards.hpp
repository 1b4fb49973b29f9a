#pragma once

#include "glsl/flow/flow.hpp"

// GLSL leaves some results undefined, such as sqrt(-1.) or a variable that was never written. A driver may
// give anything for them, so the shader can look right on one computer and wrong on the next. A hazard is a
// place where that could happen, as far as the text shows. Lowering gives some hazards a result, and
// instrument/hazard_taps.hpp finds out which of them really go wrong when the shader runs.
namespace glibview::glsl {

/// One way in which the arguments of a built-in function, or the operands of an operator, can be outside its
/// domain.
struct DomainRule {
    enum class Fault : std::uint8_t {
        negative_base,
        zero_power,
        negative,
        not_positive,
        beyond_one,
        below_one,
        zero_angle,
        zero_vector,
        singular_matrix,
        reversed_limits,
        reversed_edges,
        equal_edges,
        zero_by_zero,
        zero_divisor,
        negative_quotient,
        negative_remainder,
        long_shift,
        outside_bits,
        outside_texture,
    };

    std::string_view names; ///< The functions or operators, with spaces between them.
    std::size_t arguments = 1;
    Fault fault = Fault::negative;
    /// GLSL that is true outside the domain. It is tested for each component, with that component of the
    /// arguments in `v.x`, `v.y` and `v.z`.
    std::string_view condition;
    std::optional<bool> is_integer = false; ///< Whether the rule is for integers. Nothing means either kind.
    /// If set, the rule is tested once, and this is GLSL for `v` in terms of the whole arguments `a`, `b` and
    /// `c`.
    std::string_view whole_value;
};

struct Hazard {
    enum class Kind : std::uint8_t {
        domain,         ///< `node` is a call or an operator, to which `rule` applies.
        index,          ///< `node` is an element, whose index is computed. There are `size` elements.
        unset,          ///< `node` is a variable that may be used before it is written.
        stale_output,   ///< `node` is an output that may not be written again after EmitVertex().
        missing_return, ///< `node` is a function that may end without a `return`.
        derivative,     ///< `node` is a call that needs its neighbouring pixels to make it too.
        color,          ///< The fragment's colour may be NaN or infinite.
    };

    Kind kind = Kind::domain;
    scene::Stage stage = scene::Stage::fragment;
    Index node = none;
    const DomainRule* rule = nullptr;
    int size = 0;
    /// True if lowering gives the result that the author plainly meant, on every driver.
    bool is_made_safe = false;
    bool is_used = true; ///< False if the result can never reach the picture.
    int exponent = 0;    ///< The constant exponent of a pow() that is made safe.
};

/// The hazards in the code of one stage that main() can reach. Those of one call are next to each other.
std::vector<Hazard> find_hazards(const ShaderProgram& program, const Shader& shader);

/// The type to which an argument or an operand is converted before it is used.
const Type& type_as_used(const Expression& operand);

} // namespace glibview::glsl
