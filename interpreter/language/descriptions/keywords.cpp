#include "base/text.hpp"
#include "language/descriptions/descriptions.hpp"

#include <fmt/format.h>

namespace glibview::language {
namespace {

constexpr auto keyword_rows = std::to_array<DescriptionRow>({
    {"uniform", "A value that the scene sets. It is the same for every vertex and pixel of a shape."},
    {"in", "A value that comes from the stage before, or from the shape. For a parameter, a value that the "
           "function gets."},
    {"out", "A value that goes on to the next stage, or to the picture. For a parameter, a value that the "
            "function gives back."},
    {"inout", "A parameter that the function both reads and changes."},
    {"attribute",
     "The old word for an 'in' of a vertex shader: a value that the shape gives for each vertex."},
    {"varying", "The old word for a value that passes from the vertex shader to the fragment shader."},
    {"const", "A value that never changes."},
    {"flat", "The value is not blended across a triangle. Every pixel gets that of the last vertex."},
    {"smooth", "The value is blended across a triangle, with perspective. This is the default."},
    {"noperspective", "The value is blended evenly across the triangle's pixels, with no perspective."},
    {"centroid sample", "Chooses the point inside the pixel at which the value is taken."},
    {"patch", "One value for a whole patch, and not one for each of its vertices."},
    {"layout", "Gives details of a declaration, such as its location or the primitives that a stage takes."},
    {"discard", "Throws this pixel away, so that what is behind it shows."},
    {"buffer", "A block of memory that shaders can both read and write. The command Buffer makes it."},
    {"shared", "A variable that all the invocations of a work group share."},
    {"struct", "Defines a type that holds several named values."},
    {"precision lowp mediump highp",
     "Says how exact numbers must be on a phone or in a browser. A desktop driver ignores it."},
    {"invariant precise", "Asks for exactly the same result wherever the same calculation is written."},
});

} // namespace

std::string_view describe_keyword(std::string_view word) {
    return find_sentence(keyword_rows, word);
}

std::string describe_type(const glsl::Type& type) {
    if (is_matrix(type))
        return fmt::format("A matrix with {} columns and {} rows. m[0] is its first column.", type.columns,
                           type.rows);
    if (is_vector(type)) {
        const auto count = static_cast<std::size_t>(type.rows);
        return fmt::format("A vector of {0} {1}s. Their names are .{2:.{0}}, .{3:.{0}} or .{4:.{0}}.", count,
                           to_string(element_of(type)), "xyzw", "rgba", "stpq");
    }
    if (sampler_of(type))
        return "A texture to read from. It must be a uniform, and the scene's Program gives it a texture "
               "unit.";
    if (image_of(type))
        return "A texture whose texels a shader can both read and write.";
    switch (type.base) {
    case glsl::BaseType::void_: return "No value. A function of this type returns nothing.";
    case glsl::BaseType::boolean: return "Either true or false.";
    case glsl::BaseType::integer: return "A whole number. Dividing two of them drops the remainder.";
    case glsl::BaseType::unsigned_integer: return "A whole number that is never negative.";
    case glsl::BaseType::float_: return "A number with a point, which is exact to about 7 digits.";
    case glsl::BaseType::double_: return "A number with a point, which is exact to about 16 digits.";
    case glsl::BaseType::opaque: return "A counter that many invocations can change at the same time.";
    default: return "";
    }
}

std::vector<std::string_view> layout_words() {
    return split("location binding points lines lines_adjacency triangles triangles_adjacency line_strip "
                 "triangle_strip max_vertices invocations vertices quads isolines equal_spacing "
                 "fractional_even_spacing fractional_odd_spacing cw ccw point_mode local_size_x local_size_y "
                 "local_size_z std140 std430 rgba8 rgba32f r32i r32ui offset origin_upper_left "
                 "pixel_center_integer early_fragment_tests",
                 " ");
}

} // namespace glibview::language
