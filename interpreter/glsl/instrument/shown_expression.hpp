#pragma once

#include "glsl/instrument/watch_selector.hpp"

#include <variant>

// Paints an expression that the shader doesn't compute, such as `length(vToLight)`. A statement that gives
// the expression to a new variable is put into a copy of the shader, and that variable is painted.
namespace glibview::glsl {

struct ShownExpression {
    std::shared_ptr<const ShaderProgram> program; ///< The copy. The original must outlive it.
    ResolvedWatch resolved;                       ///< Its sites are those of the copy.
};

/// Why an expression doesn't fit one stage.
struct ExpressionFailure {
    Failure failure; ///< Its place is in a file called "expression", which holds the expression's text.
    /// The names that the stage doesn't know. The stage with the fewest is the one that the user meant.
    std::size_t unknown_names = 0;
};

/// With a line, the expression is computed after the last statement on that line that can see its variables.
/// With none, it is computed at the end of main(), or else of the outermost block that has its variables.
std::variant<ShownExpression, ExpressionFailure> show_expression(const ShaderProgram& program,
                                                                 const ShaderVariant& variant,
                                                                 scene::Stage stage,
                                                                 const WatchSelector& selector);

} // namespace glibview::glsl
