#pragma once

#include "glsl/flow/flow.hpp"

// GLSL has one type for a position, a normal and a colour, and lets any of them be added to any other. This
// pass recovers what the type leaves out. It starts from values whose meaning is certain: gl_Normal is a unit
// normal in model space, and gl_ModelViewMatrix takes model space to eye space. Each operation then has a
// rule, such as that a fixed point minus a point of the surface is a direction towards a light. A uniform
// such as a light's position has no space of its own, and takes that of whatever it is used with. Where no
// rule applies, the answer is `unknown`, and nothing is concluded from it.
namespace glibview::glsl::flow {

/// The first four are in the order that a vertex passes through them.
enum class Space : std::uint8_t { model, world, eye, clip, tangent, unknown };

std::string_view to_string(Space space);

/// The spaces that a vector may be in. There are several if paths disagree, or if the code mixes spaces.
class SpaceSet {
public:
    SpaceSet(Space space = Space::unknown)
        : bits_(space == Space::unknown ? 0 : 1U << static_cast<int>(space)) {}

    bool empty() const { return bits_ == 0; }
    bool contains(Space space) const { return (bits_ & SpaceSet(space).bits_) != 0; }
    std::vector<Space> list() const;
    /// The space if there is exactly one, and otherwise `unknown`.
    Space single() const;
    SpaceSet operator|(SpaceSet other) const {
        other.bits_ |= bits_;
        return other;
    }
    bool operator==(const SpaceSet&) const = default;

private:
    unsigned bits_;
};

enum class Role : std::uint8_t { unknown, point, direction, normal, tangent };

/// From the nearest to unit length to the farthest.
enum class Length : std::uint8_t {
    unit,
    interpolated, ///< It was 1 at the vertices, so it is a little less between them.
    unknown,
    arbitrary, ///< Nothing has made it 1, as for the difference of two points.
};

/// The line along which a direction lies.
enum class Heading : std::uint8_t {
    unknown,
    normal,
    light,
    eye,
    origin,    ///< The origin of a space in which the eye is not there.
    halfway,   ///< Between the light and the eye.
    reflected, ///< The reflection of another direction.
    refracted,
};

struct Geometry {
    SpaceSet spaces;
    Role role = Role::unknown;
    Length length = Length::unknown;
    /// For a fixed point, `eye` means that it is the eye.
    Heading heading = Heading::unknown;
    /// 1 if the direction leaves the surface, as one towards the light does; -1 if it is the opposite; else
    /// 0.
    int sense = 0;
    std::optional<float> w;  ///< The fourth component, if it is known.
    bool is_fixed = false;   ///< True for what is not tied to the surface, such as a light's position.
    bool is_texel = false;   ///< True for a picture's colour as it is read, from 0 to 1.
    bool is_divided = false; ///< True for clip coordinates that have been divided by w.

    // These apply only to a matrix.
    Space from = Space::unknown;
    Space to = Space::unknown;
    bool is_for_normals = false;  ///< True for an inverse transpose.
    bool is_named_camera = false; ///< True if the clip space is not that of the camera that draws.

    bool is_surface_point() const { return role == Role::point && !is_fixed; }
    bool operator==(const Geometry&) const = default;
};

/// What the scene says about a program. The defaults are for shaders that are read without one.
struct SceneFacts {
    /// The meanings of the uniforms that glibview supplies. For a sampler, it is that of its texels.
    std::map<std::string, Geometry, std::less<>> uniforms;
    bool scales_shapes = true;
    bool scales_unevenly = false;
    bool moves_shapes = false;       ///< True if model space is not world space for some shape.
    bool has_several_places = false; ///< True if the shapes have different model matrices, or a moving one.
    bool turns_camera = false;       ///< True if the axes of eye space are not those of world space.
};

/// The geometry of each of `flow.values`.
std::vector<Geometry> infer_geometry(const DataFlow& flow, const SceneFacts& facts);

/// The geometry of a uniform, by its full name.
Geometry uniform_geometry(std::string_view name, const SceneFacts& facts);

/// What is true of both. A fixed vector of which nothing is known, such as vec3(0.), adds no doubt.
Geometry joined(const Geometry& a, const Geometry& b);

/// How a vector looks where it is used as a direction. A point then stands for the line from the origin.
Geometry as_direction(Geometry vector);

/// The two operands of a matrix times a vector, or of a vector times a matrix.
struct Transformation {
    ValueId matrix = none;
    ValueId vector = none;
    bool is_transposed = false; ///< True if the vector is on the left.
};

std::optional<Transformation> transformation_of(const DataFlow& flow, const Value& value);

/// The matrix as it acts on the vector, which is its transpose if the vector is on the left.
Geometry acting_matrix(const Transformation& product, std::span<const Geometry> geometry);

/// The value that a vector is a plain copy of, in its first three components.
ValueId copied_from(const DataFlow& flow, ValueId vector);

/// Follows a direction back through copies, stages, normalize() and minus signs. Returns where it starts, and
/// -1 if it has been reversed on the way, or else 1.
std::pair<ValueId, int> direction_source(const DataFlow& flow, ValueId direction);

} // namespace glibview::glsl::flow
