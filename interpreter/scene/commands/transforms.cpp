#include "base/limits.hpp"
#include "scene/builder.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace glibview::commands {

namespace {

void set_matrix(Builder& builder, const glib::Command& command, const glm::mat4& matrix) {
    const glm::vec4 row_sums = matrix * glm::vec4(1);
    if (glm::any(glm::isinf(row_sums)) || glm::any(glm::isnan(row_sums)))
        builder.diagnostics.error("bad-transform"_code, command.where,
                                  "this makes the transformation too large for a float");
    else
        builder.matrices().top = matrix;
}

} // namespace

void Translate(Builder& builder, const glib::Command& command) {
    set_matrix(builder, command, glm::translate(builder.matrices().top, vector_at(command, 0)));
}

void Rotate(Builder& builder, const glib::Command& command) {
    const glm::vec3 axis = vector_at(command, 1);
    if (glm::length(axis) > 0)
        builder.matrices().top = glm::rotate(builder.matrices().top, glm::radians(command.number(0)), axis);
    else if (command.number(0) != 0)
        builder.diagnostics.warning("bad-transform"_code, command.where,
                                    "Rotate's axis is 0 0 0, so it is skipped; write 'Rotate degrees x y z'");
}

void Scale(Builder& builder, const glib::Command& command) {
    const glm::vec3 factors =
        command.numbers.size() == 1 ? glm::vec3(command.number(0)) : vector_at(command, 0);
    if (factors == glm::vec3(0))
        builder.diagnostics.warning("bad-transform"_code, command.where,
                                    "a Scale of 0 shrinks what follows to a point; 1 leaves it as it is");
    set_matrix(builder, command, glm::scale(builder.matrices().top, factors));
}

void PushMatrix(Builder& builder, const glib::Command& command) {
    MatrixStack& stack = builder.matrices();
    if (stack.saved.size() == limits::matrix_depth)
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("the matrix stack is deeper than the limit of {}", limits::matrix_depth));
    stack.saved.push_back(stack.top);
}

void PopMatrix(Builder& builder, const glib::Command& command) {
    MatrixStack& stack = builder.matrices();
    if (stack.saved.empty()) {
        builder.diagnostics.warning(
            "unmatched-command"_code, command.where,
            "the matrix stack is empty: no PushMatrix matches this, so it is skipped");
        return;
    }
    stack.top = stack.saved.back();
    stack.saved.pop_back();
}

void TextureMatrix(Builder& builder, const glib::Command& /*command*/) {
    builder.editing_texture_matrix = true;
}

void ModelViewMatrix(Builder& builder, const glib::Command& /*command*/) {
    builder.editing_texture_matrix = false;
}

} // namespace glibview::commands
