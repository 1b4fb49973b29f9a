#include "base/limits.hpp"
#include "scene/builder.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

shape::Vertex vertex_at(const Builder& builder, glm::vec4 position) {
    shape::Vertex vertex = builder.vertex;
    vertex.position = position;
    vertex.color = builder.state.color.value_or(glm::vec4(1));
    return vertex;
}

void draw_listed_points(Builder& builder, const glib::Command& command, Primitive primitive) {
    shape::VertexList list{primitive};
    for (std::size_t i = 0; i < command.numbers.size(); i += 3)
        list.vertices.push_back(vertex_at(builder, glm::vec4(vector_at(command, i), 1)));
    builder.add_draw(builder.make_draw(command.where, std::move(list)));
}

void end_list(Builder& builder, Draw draw) {
    draw.state.color = builder.state.color; // A glColor inside the list colours the material too.
    builder.add_draw(std::move(draw));
    builder.open_list.reset();
}

} // namespace

void close_open_list(Builder& builder) {
    if (!builder.open_list)
        return;
    builder.diagnostics.warning("unmatched-command"_code, builder.open_list->where,
                                "this glBegin has no glEnd");
    end_list(builder, std::move(*builder.open_list));
}

namespace commands {

void Triangles(Builder& builder, const glib::Command& command) {
    draw_listed_points(builder, command, Primitive::triangles);
}

void LinesAdjacency(Builder& builder, const glib::Command& command) {
    draw_listed_points(builder, command, Primitive::lines_adjacency);
}

void glBegin(Builder& builder, const glib::Command& command) {
    close_open_list(builder);
    // After a typo the list still opens, so that its vertices raise no more alarms.
    const Primitive primitive = read_primitive(builder, command.words[0]).value_or(Primitive::points);
    builder.open_list = builder.make_draw(command.where, shape::VertexList{primitive});
}

void glEnd(Builder& builder, const glib::Command& command) {
    if (builder.open_list)
        end_list(builder, std::move(*builder.open_list));
    else
        builder.diagnostics.warning("unmatched-command"_code, command.where, "this glEnd has no glBegin");
}

void glVertex(Builder& builder, const glib::Command& command) {
    if (builder.open_list)
        std::get<shape::VertexList>(builder.open_list->shape)
            .vertices.push_back(vertex_at(builder, glm::vec4(vector_at(command, 0), command.number(3))));
    else
        builder.diagnostics.warning("misplaced-command"_code, command.where,
                                    "glVertex is outside glBegin and glEnd, so it is skipped");
}

void glNormal(Builder& builder, const glib::Command& command) {
    builder.vertex.normal = vector_at(command, 0);
}

void glTexCoord(Builder& builder, const glib::Command& command) {
    builder.vertex.tex_coord = glm::vec4(vector_at(command, 0), command.number(3));
}

void NumPatchVertices(Builder& builder, const glib::Command& command) {
    if (command.whole(0) > limits::patch_vertices)
        builder.diagnostics.error(
            "limit"_code, command.numbers[0].where,
            fmt::format("a patch has more vertices than the limit of {}", limits::patch_vertices));
    else
        builder.state.patch_vertices = command.whole(0);
}

} // namespace commands
} // namespace glibview
