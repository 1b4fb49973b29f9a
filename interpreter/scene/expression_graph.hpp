#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// The numbers of a scene that can change between frames, as a graph of expressions.
// EvaluatedScene evaluates it.
namespace glibview::scene {

using ExprNodeIndex = std::uint32_t;
using TransformNodeIndex = std::uint32_t;

/// One node of the expression graph. Its operands are always earlier nodes, so one pass evaluates the graph.
struct ExprNode {
    enum class Kind : std::uint8_t {
        constant,
        timer,
        seconds,
        /// A Variable's component. The operands are the node of the file's value, the Variable's index and
        /// the component's.
        variable,
        operation, ///< One of glib::operations().
        /// An argument of a command: a finite copy of its operand, next to the command's other arguments.
        output,
    };

    Kind kind = Kind::constant;
    std::uint8_t operation = 0;
    std::array<ExprNodeIndex, 3> operands{};
    float value = 0;                      ///< The value at 0 seconds.
    std::uint32_t offset = 0, length = 0; ///< The node's text in the scene's source.
};

/// The first of a command's consecutive output nodes. Unset if none of its numbers can change.
using FirstOutput = std::optional<ExprNodeIndex>;

enum class TransformKind : std::uint8_t { translate, rotate, scale, uniform_scale };

/// A transform whose numbers can change, or which comes after such a transform.
struct TransformNode {
    std::optional<TransformNodeIndex> parent;
    glm::mat4 start{1}; ///< The matrix that this multiplies, if it has no parent.
    TransformKind kind = TransformKind::translate;
    ExprNodeIndex first_argument = 0;
};

struct ExpressionGraph {
    std::vector<ExprNode> nodes;
    std::vector<TransformNode> transforms;
    FirstOutput background;
};

/// The nodes that replace a draw's own fields in each frame.
struct DynamicDrawState {
    std::optional<TransformNodeIndex> model, texture_matrix;
    FirstOutput color, line_width, point_size;
    /// One for each vertex of a vertex list. Empty if no colour can change.
    std::vector<FirstOutput> vertex_colors;
    /// Each iteration of a For has its own copy of the Program's uniform expressions. Add this offset to a
    /// node's index to get this draw's copy.
    ExprNodeIndex uniform_offset = 0;
};

struct DynamicCameraState {
    FirstOutput field_of_view, ortho, look_at, clipping;
};

} // namespace glibview::scene
