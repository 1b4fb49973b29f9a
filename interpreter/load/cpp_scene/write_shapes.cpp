#include "load/cpp_scene/write_shapes.hpp"

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "load/load_context.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace glibview::load {
namespace {

using TransformKind = cpp::Transform::Kind;

struct TransformCommand {
    std::string_view name;
    std::array<double, 9> defaults; ///< The values for arguments that could not be read.
    double reach;                   ///< How far such an argument's slider goes each way.
};

/// These are in the order of cpp::Transform::Kind.
constexpr auto transform_commands = std::to_array<TransformCommand>({
    {"Translate", {}, 5},
    {"Rotate", {0, 0, 1, 0}, 180},
    {"Scale", {1, 1, 1}, 1},
    {"LookAt", {0, 0, 3, 0, 0, 0, 0, 1, 0}, 10},
    {"Perspective", {70, 1, .1, 1000}, 60},
    {"Ortho", {-2, 2, -2, 2, .1, 1000}, 2},
});

/// The first `count` arguments of a transform, as a command.
std::string transform_command(SceneWriter& writer, const cpp::Transform& transform, std::size_t count) {
    const TransformCommand& command = transform_commands[static_cast<std::size_t>(transform.kind)];
    std::string text(command.name);
    for (std::size_t i = 0; i < count; ++i) {
        const double usual = command.defaults[i];
        text += ' ';
        text += transform.arguments[i].is_known
                    ? writer.argument(transform.arguments[i])
                    : writer.slider_argument(
                          fmt::format("{}{}", command.name, i + 1),
                          fmt::format("<{} {} {}>", usual - command.reach, usual, usual + command.reach),
                          transform.where);
    }
    return text + '\n';
}

const cpp::Transform* last_of(const cpp::Matrix& matrix, std::initializer_list<TransformKind> kinds) {
    const auto found = std::find_if(matrix.rbegin(), matrix.rend(), [&](const auto& factor) {
        return std::ranges::count(kinds, factor->kind) > 0;
    });
    return found == matrix.rend() ? nullptr : found->get();
}

std::string vector_text(std::span<const float> components) {
    return fmt::format("{:.6g}", fmt::join(components, " "));
}

std::string vertex_commands(const cpp::VertexList& list) {
    std::string text = fmt::format("glBegin {}\n", lower_case(list.primitive));
    const scene::shape::Vertex* last = nullptr;
    const auto add = [&](std::string_view command, glm::vec4 value, std::size_t count) {
        const std::array components{value.x, value.y, value.z, value.w};
        text += fmt::format("    {} {}\n", command, vector_text(std::span(components).first(count)));
    };
    for (const scene::shape::Vertex& vertex : list.vertices) {
        if (list.has_colors && (last == nullptr || last->color != vertex.color))
            add("Color", vertex.color, 4);
        if (last == nullptr || last->normal != vertex.normal)
            add("glNormal", glm::vec4(vertex.normal, 0), 3);
        if (last == nullptr || last->tex_coord != vertex.tex_coord)
            add("glTexCoord", vertex.tex_coord, vertex.tex_coord.p == 0 ? 2 : 3);
        add("glVertex", vertex.position, vertex.position.w == 1 ? 3 : 4);
        last = &vertex;
    }
    return text + "glEnd\n";
}

/// GLIB has no cone with its tip cut off, so this one is given vertex by vertex.
std::string cut_cone_commands(float base_radius, float top_radius, float height, int slices, int stacks) {
    const auto vertex_at = [&](int slice, int stack) {
        const glm::vec2 st = glm::vec2(slice, stack) / glm::vec2(slices, stacks);
        const float angle = 2 * std::numbers::pi_v<float> * st.s;
        const glm::vec3 outward(-std::cos(angle), 0, std::sin(angle));
        const glm::vec3 up(0, 1, 0);
        const glm::vec3 normal = height * outward + (base_radius - top_radius) * up;
        return scene::shape::Vertex{
            {glm::mix(base_radius, top_radius, st.t) * outward + st.t * height * up, 1},
            glm::normalize(normal),
            glm::vec4(1),
            {st, 0, 1}};
    };
    std::string text;
    for (int stack = 0; stack < stacks; ++stack) {
        cpp::VertexList band{"GL_TRIANGLE_STRIP"};
        for (int slice = 0; slice <= slices; ++slice)
            band.vertices.insert(band.vertices.end(), {vertex_at(slice, stack), vertex_at(slice, stack + 1)});
        text += vertex_commands(band);
    }
    for (const int stack : {0, stacks}) {
        cpp::VertexList cap{"GL_POLYGON"};
        for (int slice = 0; slice < slices; ++slice) {
            cap.vertices.push_back(vertex_at(stack == 0 ? slices - slice : slice, stack));
            cap.vertices.back().normal = {0, stack == 0 ? -1 : 1, 0};
        }
        text += vertex_commands(cap);
    }
    return text;
}

std::string library_shape_commands(const cpp::LibraryShape& shape) {
    const auto argument = [&](std::size_t i) {
        return shape.arguments[std::min(i, shape.arguments.size() - 1)];
    };
    const auto size = [&](std::size_t i) { return number_text(std::abs(argument(i))); };
    const auto count = [&](std::size_t i) { return static_cast<int>(std::clamp(argument(i), 4., 1000.)); };
    const std::string& name = shape.function;
    const bool is_gluts = name.starts_with("glut");
    const char* wire = name.starts_with("glutWire") ? "Wire" : "";
    // GLUT's shapes go round the Z axis, and GLIB's go round the Y axis.
    const char* turn = is_gluts ? "Rotate 90 1 0 0\n" : "";
    if (name.ends_with("Sphere"))
        return fmt::format("{}Sphere {} {} {}\n", wire, size(0), count(1) + 1, count(2) + 1);
    if (name.ends_with("Torus"))
        return fmt::format("{}{}Torus {} {} {} {}\n", turn, wire, size(1), size(0), count(2), count(3));
    if (name.ends_with("Teapot"))
        return fmt::format("Scale {}\nRotate -90 1 0 0\n{}Teapot\n", size(0), wire);
    if (name.ends_with("Cylinder"))
        return fmt::format("Cylinder {} {} {} {}\n", size(0), size(1), count(2), count(3));
    if (!name.ends_with("Cone"))
        return fmt::format("{}Box {} {} {}\n", wire, size(0), size(1), size(2));
    if (is_gluts || argument(1) == 0)
        return fmt::format("{}Cone {} {}\n", turn, size(0), size(is_gluts ? 1 : 2));
    if (argument(0) == argument(1))
        return fmt::format("Cylinder {} {} {} {}\n", size(0), size(2), count(3), count(4));
    constexpr int most_slices = 48;
    constexpr int most_stacks = 8;
    return cut_cone_commands(static_cast<float>(argument(0)), static_cast<float>(argument(1)),
                             static_cast<float>(argument(2)), std::min(count(3), most_slices),
                             std::min(count(4), most_stacks));
}

const cpp::VertexList* as_strip(const cpp::Draw& draw) {
    const auto* list = std::get_if<cpp::VertexList>(&draw.shape);
    const bool is_strip =
        list != nullptr && (list->primitive == "GL_QUAD_STRIP" || list->primitive == "GL_TRIANGLE_STRIP");
    return is_strip && !list->has_colors && list->vertices.size() >= 4 && list->vertices.size() % 2 == 0
               ? list
               : nullptr;
}

/// The course gives a loop of strips in place of QuadXY. Returns the number of draws that make such a square,
/// or 0 if they make none.
std::size_t rows_of_square(std::span<const cpp::Draw> draws) {
    const cpp::VertexList* first = as_strip(draws.front());
    if (first == nullptr || first->vertices[1].tex_coord.t * static_cast<float>(draws.size() + 1) <= 1)
        return 0;
    const auto rows = static_cast<std::size_t>(std::lround(1 / first->vertices[1].tex_coord.t));
    const std::size_t count = first->vertices.size();
    const glm::vec4 corner = first->vertices.front().position;
    if (rows > draws.size() || corner.x >= 0 || corner.z < 0)
        return 0;
    for (std::size_t row = 0; row < rows; ++row) {
        const cpp::VertexList* strip = as_strip(draws[row]);
        if (strip == nullptr || strip->vertices.size() != count || draws[row].matrix != draws.front().matrix)
            return 0;
        for (std::size_t i = 0; i < count; ++i) {
            const scene::shape::Vertex& vertex = strip->vertices[i];
            const glm::vec2 st = glm::vec2(i / 2, row + i % 2) / glm::vec2(count / 2 - 1, rows);
            const glm::vec4 position(corner.x * (1.F - 2.F * st), corner.z, 1);
            constexpr float tolerance = 1e-4F;
            if (glm::distance(vertex.position, position) > tolerance * -corner.x ||
                glm::distance(glm::vec2(vertex.tex_coord), st) > tolerance ||
                vertex.normal != glm::vec3(0, 0, 1))
                return 0;
        }
    }
    return rows;
}

std::string shape_commands(const cpp::Shape& shape) {
    return std::visit(Overloaded{
                          [](std::monostate) { return std::string("Sphere\n"); },
                          [](const cpp::LibraryShape& solid) { return library_shape_commands(solid); },
                          [](const cpp::VertexList& list) { return vertex_commands(list); },
                          [](const scene::FileName& model) {
                              return fmt::format("Obj {}\n", quoted_if_needed(model.name));
                          },
                      },
                      shape);
}

} // namespace

void write_camera(SceneWriter& writer, const cpp::Matrix& matrix) {
    constexpr auto section = SceneWriter::Section::camera;
    if (const cpp::Transform* projection =
            last_of(matrix, {TransformKind::perspective, TransformKind::ortho})) {
        writer.add(section,
                   transform_command(writer, *projection, projection->kind == TransformKind::ortho ? 4 : 1),
                   projection->where);
        const auto planes = std::span(projection->arguments).last(2);
        const bool are_usual = number_text(planes[0].value) == "0.1" && planes[1].value == 1000;
        if (planes[0].is_known && planes[1].is_known && !are_usual)
            writer.add(
                section,
                fmt::format("Clipping {} {}\n", writer.argument(planes[0]), writer.argument(planes[1])),
                projection->where);
    } else {
        writer.add(section, "Ortho -1 1 -1 1\nClipping -1 1\n");
    }
    if (const cpp::Transform* view = last_of(matrix, {TransformKind::look_at}))
        writer.add(section, transform_command(writer, *view, view->arguments.size()), view->where);
    else
        writer.add(section, "LookAt 0 0 0  0 0 -1  0 1 0\n");
}

bool have_same_camera(const cpp::Matrix& a, const cpp::Matrix& b) {
    const auto agree_on = [&](TransformKind kind) {
        const cpp::Transform* one = last_of(a, {kind});
        const cpp::Transform* other = last_of(b, {kind});
        return one == other || (one != nullptr && other != nullptr &&
                                std::ranges::equal(one->arguments, other->arguments, {}, &cpp::Number::value,
                                                   &cpp::Number::value));
    };
    return agree_on(TransformKind::perspective) && agree_on(TransformKind::ortho) &&
           agree_on(TransformKind::look_at);
}

void ShapeWriter::write_if_changed(std::string_view command, const std::string& arguments) {
    if (!arguments.empty() && std::exchange(state_[command], arguments) != arguments)
        writer_.add(SceneWriter::Section::body, fmt::format("{} {}\n", command, arguments));
}

void ShapeWriter::write_state(const cpp::Draw& draw) {
    const cpp::DrawState& state = draw.state;
    write_if_changed("DepthTest", state.depth_test ? "on" : "off");
    write_if_changed("Blend", state.blend ? "on" : "off");
    write_if_changed("glBlendFunc", state.blend_factors);
    write_if_changed("CullFace", state.culls ? "back" : "off");
    write_if_changed("glShadeModel", state.flat ? "GL_FLAT" : "GL_SMOOTH");
    write_if_changed("LineWidth", number_text(state.line_width));
    write_if_changed("PointSize", number_text(state.point_size));
    write_if_changed("NumPatchVertices", std::to_string(state.patch_vertices));
    std::vector<std::string> color;
    for (const cpp::Number& component : draw.color)
        color.push_back(component.is_known ? writer_.argument(component) : "1");
    write_if_changed("Color", fmt::format("{}", fmt::join(color, " ")));
}

std::size_t ShapeWriter::write(std::span<const cpp::Draw> draws) {
    constexpr auto section = SceneWriter::Section::body;
    const cpp::Draw& draw = draws.front();
    write_state(draw);
    const std::size_t rows = rows_of_square(draws);
    const auto* list = std::get_if<cpp::VertexList>(&draw.shape);
    const std::string shape =
        rows == 0
            ? shape_commands(draw.shape)
            : fmt::format("QuadXY {} {} {} {}\n", number_text(list->vertices[0].position.z),
                          number_text(-list->vertices[0].position.x), list->vertices.size() / 2 - 1, rows);
    if (list != nullptr && list->has_colors)
        state_.erase("Color");

    const auto is_models = [](const auto& factor) { return factor->kind < TransformKind::look_at; };
    const auto* solid = std::get_if<cpp::LibraryShape>(&draw.shape);
    const bool is_moved = std::ranges::any_of(draw.matrix, is_models) ||
                          (solid != nullptr && solid->function.starts_with("glut"));
    if (is_moved)
        writer_.add(section, "PushMatrix\n");
    for (const auto& factor : draw.matrix) {
        if (is_models(factor))
            writer_.add(section, transform_command(writer_, *factor, factor->arguments.size()),
                        factor->where);
    }
    writer_.add(section, shape, draw.where);
    if (is_moved)
        writer_.add(section, "PopMatrix\n");
    return std::max<std::size_t>(rows, 1);
}

} // namespace glibview::load
