#include "base/limits.hpp"
#include "scene/builder/scene_builder.hpp"
#include "scene/evaluated_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene::commands {

namespace {

bool has_constant_numbers(const glib::Command& command) {
    return std::ranges::none_of(command.numbers,
                                [](const glib::Number& number) { return number.node.has_value(); });
}

void transform(SceneBuilder& builder, const glib::Command& command, TransformKind kind) {
    MatrixStackEntry& top = builder.matrices().top;
    if (top.node || !has_constant_numbers(command)) {
        std::vector<TransformNode>& nodes = builder.scene.expressions.transforms;
        nodes.push_back({top.node, top.matrix, kind, add_outputs(builder, command.numbers)});
        top.node = static_cast<TransformNodeIndex>(nodes.size() - 1);
        return;
    }
    std::array<float, 4> numbers{};
    for (std::size_t i = 0; i < command.numbers.size(); ++i)
        numbers[i] = command.number(i);
    if (const glm::mat4 matrix = transformed(top.matrix, kind, numbers); is_finite(matrix))
        top.matrix = matrix;
    else
        builder.diagnostics.error("bad-transform"_code, command.where,
                                  "this makes the transformation too large for a float");
}

} // namespace

void Translate(SceneBuilder& builder, const glib::Command& command) {
    transform(builder, command, TransformKind::translate);
}

void Rotate(SceneBuilder& builder, const glib::Command& command) {
    const glm::vec3 axis = vector_at(command, 1);
    const auto is_fixed = [&](std::size_t index) { return !command.numbers[index].node; };
    if (glm::length(axis) > 0 || !is_fixed(1) || !is_fixed(2) || !is_fixed(3))
        transform(builder, command, TransformKind::rotate);
    else if (command.number(0) != 0 || !is_fixed(0))
        builder.diagnostics.warning("bad-transform"_code, command.where,
                                    "Rotate's axis is 0 0 0, so it is skipped; write 'Rotate degrees x y z'");
}

void Scale(SceneBuilder& builder, const glib::Command& command) {
    const glm::vec3 factors =
        command.numbers.size() == 1 ? glm::vec3(command.number(0)) : vector_at(command, 0);
    if (factors == glm::vec3(0) && !command.has_expressions())
        builder.diagnostics.warning(
            "bad-transform"_code, command.where,
            "a Scale of 0 shrinks what follows to a point; 1 leaves it as it is",
            {replacement(spanning(command.numbers.front().where, command.numbers.back().where),
                         command.numbers.size() == 1 ? "1" : "1 1 1")});
    transform(builder, command,
              command.numbers.size() == 1 ? TransformKind::uniform_scale : TransformKind::scale);
}

void PushMatrix(SceneBuilder& builder, const glib::Command& command) {
    MatrixStack& stack = builder.matrices();
    if (stack.saved.size() == limits::matrix_depth)
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("the matrix stack is deeper than the limit of {}", limits::matrix_depth));
    stack.saved.push_back(stack.top);
}

void PopMatrix(SceneBuilder& builder, const glib::Command& command) {
    MatrixStack& stack = builder.matrices();
    if (stack.saved.empty()) {
        builder.diagnostics.warning("unmatched-command"_code, command.where,
                                    "the matrix stack is empty: no PushMatrix matches this, so it is skipped",
                                    {removal(command.extent)});
        return;
    }
    stack.top = stack.saved.back();
    stack.saved.pop_back();
}

void TextureMatrix(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.editing_texture_matrix = true;
}

void ModelViewMatrix(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.editing_texture_matrix = false;
}

// The projection is the camera commands' alone,
// so a lesson's glLoadIdentity under GL_PROJECTION does no harm.
void glMatrixMode(SceneBuilder& builder, const glib::Command& command) {
    constexpr auto names = std::to_array<std::string_view>({"modelview", "projection", "texture"});
    if (const auto mode = read_gl_name(builder, command.words[0], names, "a matrix", names[0]))
        builder.editing_texture_matrix = names[*mode] == "texture";
}

void glLoadIdentity(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.matrices().top = {};
}

} // namespace glibview::scene::commands
