#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// The numbers of a scene that can change between frames, as a graph of expressions. EvaluatedScene evaluates
// it.
namespace glibview {

using TermIndex = std::uint32_t;
using LinkIndex = std::uint32_t;

/// One node of the expression graph. Its operands are always earlier nodes, so one pass evaluates the graph.
struct Term {
    enum class Kind : std::uint8_t {
        constant,
        timer,
        seconds,
        /// A Variable's component. The operands are the node of the file's value, the Variable's index and
        /// the component's.
        variable,
        operation, ///< One of glib::operations().
        /// An argument of a command: a finite copy of its operand, next to the command's other arguments.
        result,
    };

    Kind kind = Kind::constant;
    std::uint8_t operation = 0;
    std::array<TermIndex, 3> operands{};
    float value = 0;                      ///< The value at 0 seconds.
    std::uint32_t offset = 0, length = 0; ///< The node's text in the scene's source.
};

/// The first of a command's consecutive output nodes. Unset if none of its numbers can change.
using Results = std::optional<TermIndex>;

enum class TransformKind : std::uint8_t { translate, rotate, scale, scale_evenly };

/// A transform whose numbers can change, or which comes after such a transform.
struct Link {
    std::optional<LinkIndex> earlier;
    glm::mat4 start{1}; ///< The matrix that this multiplies, if it has no parent.
    TransformKind kind = TransformKind::translate;
    TermIndex numbers = 0;
};

struct Motion {
    std::vector<Term> terms;
    std::vector<Link> links;
    Results background;
};

/// The nodes that replace a draw's own fields in each frame.
struct DrawMotion {
    std::optional<LinkIndex> model, texture_matrix;
    Results color, line_width, point_size;
    /// One for each vertex of a vertex list. Empty if no colour can change.
    std::vector<Results> vertex_colors;
    /// Each iteration of a For has its own copy of the Program's uniform expressions. Add this offset to a
    /// node's index to get this draw's copy.
    TermIndex uniform_shift = 0;
};

struct CameraMotion {
    Results field_of_view, ortho, look_at, clipping;
};

} // namespace glibview
