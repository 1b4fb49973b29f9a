#include "base/fix.hpp"
#include "base/limits.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

namespace glibview::scene {
namespace {

void add_vertex(const SceneBuilder& builder, Draw& draw, glm::vec4 position) {
    std::vector<shape::Vertex>& vertices = std::get<shape::VertexList>(draw.shape).vertices;
    shape::Vertex& vertex = vertices.emplace_back(builder.vertex);
    vertex.position = position;
    vertex.color = builder.state.color.value_or(glm::vec4(1));
    if (std::vector<FirstOutput>& colors = draw.dynamic.vertex_colors;
        builder.dynamic.color || !colors.empty()) {
        colors.resize(vertices.size());
        colors.back() = builder.dynamic.color;
    }
}

void draw_listed_points(SceneBuilder& builder, const glib::Command& command, Primitive primitive) {
    Draw draw = builder.make_draw(command.where, shape::VertexList{primitive});
    for (std::size_t i = 0; i < command.numbers.size(); i += 3)
        add_vertex(builder, draw, glm::vec4(vector_at(command, i), 1));
    builder.add_draw(std::move(draw));
}

void end_list(SceneBuilder& builder, Draw draw) {
    draw.state.color = builder.state.color; // A glColor inside the list colours the material too.
    draw.dynamic.color = builder.dynamic.color;
    builder.add_draw(std::move(draw));
    builder.open_list.reset();
}

} // namespace

void close_open_list(SceneBuilder& builder) {
    if (!builder.open_list)
        return;
    builder.diagnostics.warning("unmatched-command"_code, builder.open_list->where,
                                "this glBegin has no glEnd",
                                {line_insertion_below(builder.last_list_command, "glEnd")});
    end_list(builder, std::move(*builder.open_list));
}

namespace commands {

void Triangles(SceneBuilder& builder, const glib::Command& command) {
    draw_listed_points(builder, command, Primitive::triangles);
}

void LinesAdjacency(SceneBuilder& builder, const glib::Command& command) {
    draw_listed_points(builder, command, Primitive::lines_adjacency);
}

void ScreenQuad(SceneBuilder& builder, const glib::Command& command) {
    close_open_list(builder);
    Draw draw = builder.make_draw(command.where, shape::VertexList{Primitive::triangle_strip});
    for (const glm::vec2 corner : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
        add_vertex(builder, draw, glm::vec4(2.F * corner - 1.F, 0, 1));
        shape::Vertex& vertex = std::get<shape::VertexList>(draw.shape).vertices.back();
        vertex.normal = {0, 0, 1};
        vertex.tex_coord = {corner, 0, 1};
    }
    draw.state.covers_target = true;
    draw.state.raster.culling_enabled = false;
    draw.state.camera.reset();
    builder.add_draw(std::move(draw));
}

void glBegin(SceneBuilder& builder, const glib::Command& command) {
    close_open_list(builder);
    // After a misspelt primitive the list still opens, so that its vertices cause no more messages.
    const Primitive primitive = read_primitive(builder, command.words[0]).value_or(Primitive::points);
    builder.open_list = builder.make_draw(command.where, shape::VertexList{primitive});
    builder.last_list_command = command.extent;
}

void glEnd(SceneBuilder& builder, const glib::Command& command) {
    if (builder.open_list)
        end_list(builder, std::move(*builder.open_list));
    else
        builder.diagnostics.warning("unmatched-command"_code, command.where, "this glEnd has no glBegin",
                                    {removal(command.extent)});
}

void glVertex(SceneBuilder& builder, const glib::Command& command) {
    builder.last_list_command = command.extent;
    if (builder.open_list)
        add_vertex(builder, *builder.open_list, glm::vec4(vector_at(command, 0), command.number(3)));
    else
        builder.diagnostics.warning("misplaced-command"_code, command.where,
                                    "glVertex is outside glBegin and glEnd, so it is skipped");
}

void glNormal(SceneBuilder& builder, const glib::Command& command) {
    builder.vertex.normal = vector_at(command, 0);
}

void glTexCoord(SceneBuilder& builder, const glib::Command& command) {
    builder.vertex.tex_coord = glm::vec4(vector_at(command, 0), command.number(3));
}

void NumPatchVertices(SceneBuilder& builder, const glib::Command& command) {
    if (command.integer(0) > limits::patch_vertices)
        builder.diagnostics.error(
            "limit"_code, command.numbers[0].where,
            fmt::format("a patch has more vertices than the limit of {}", limits::patch_vertices));
    else
        builder.state.patch_vertices = command.integer(0);
}

} // namespace commands
} // namespace glibview::scene
