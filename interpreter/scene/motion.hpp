#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

// The numbers of a scene that depend on the frame. Pose works them out.
namespace glibview {

using TermIndex = std::uint32_t;
using LinkIndex = std::uint32_t;

/// One step in working out a number. It reads only earlier terms.
struct Term {
    enum class Kind : std::uint8_t {
        constant,
        timer,
        seconds,
        variable,  ///< Its operands are the term that the file gives it, the Variable and the component.
        operation, ///< One of glib::operations().
        result,    ///< Its operand, as a command gets it: finite, and beside the command's other numbers.
    };

    Kind kind = Kind::constant;
    std::uint8_t operation = 0;
    std::array<TermIndex, 3> operands{};
    float value = 0;                      ///< At rest.
    std::uint32_t offset = 0, length = 0; ///< Of its text.
};

/// The first of a command's results, if any of its numbers can change.
using Results = std::optional<TermIndex>;

enum class TransformKind : std::uint8_t { translate, rotate, scale, scale_evenly };

/// A transform whose numbers can change, or which follows one.
struct Link {
    std::optional<LinkIndex> earlier;
    glm::mat4 start{1}; ///< What it multiplies, if there is no earlier one.
    TransformKind kind = TransformKind::translate;
    TermIndex numbers = 0;
};

struct Motion {
    std::vector<Term> terms;
    std::vector<Link> links;
    Results background;
};

/// What takes the place of a draw's own fields, in each frame.
struct DrawMotion {
    std::optional<LinkIndex> model, texture_matrix;
    Results color, line_width, point_size;
    std::vector<Results> vertex_colors; ///< Of a list of vertices; empty if none can change.
    /// A Program in a loop has new results each time round, this far beyond its first.
    TermIndex uniform_shift = 0;
};

struct CameraMotion {
    Results field_of_view, ortho, look_at, clipping;
};

} // namespace glibview
