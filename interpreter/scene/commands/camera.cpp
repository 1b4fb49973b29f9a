#include "scene/camera.hpp"
#include "base/limits.hpp"
#include "scene/builder.hpp"

#include <fmt/format.h>

namespace glibview::commands {

void Perspective(Builder& builder, const glib::Command& command) {
    const float degrees = command.number(0);
    if (degrees <= 0 || degrees >= 180) {
        builder.diagnostics.error("bad-camera"_code, command.numbers[0].where,
                                  "the field of view must be between 0 and 180 degrees");
        return;
    }
    builder.scene.camera.perspective = true;
    builder.scene.camera.field_of_view = degrees;
}

void Ortho(Builder& builder, const glib::Command& command) {
    const glm::vec4 sides = command.numbers.empty() ? default_ortho
                                                    : glm::vec4(command.number(0), command.number(1),
                                                                command.number(2), command.number(3));
    if (is_degenerate_ortho(sides))
        builder.diagnostics.warning("bad-camera"_code, command.where,
                                    "Ortho's left must differ from its right, and its bottom "
                                    "from its top; as in glman, there is no projection");
    builder.scene.camera.perspective = false;
    builder.scene.camera.ortho = sides;
}

void LookAt(Builder& builder, const glib::Command& command) {
    glibview::LookAt look{vector_at(command, 0), vector_at(command, 3), vector_at(command, 6)};
    if (look.eye == look.target) {
        builder.diagnostics.error("bad-camera"_code, command.where,
                                  "LookAt's eye is at its target, so it faces nowhere");
        return;
    }
    const glm::dvec3 sight = glm::dvec3(look.target) - glm::dvec3(look.eye);
    const auto is_along_sight = [&](glm::dvec3 up) {
        return glm::length(glm::cross(sight, up)) <= 1e-9 * glm::length(sight) * glm::length(up);
    };
    if (is_along_sight(look.up)) {
        look.up = is_along_sight({0, 1, 0}) ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0);
        builder.diagnostics.warning(
            "bad-camera"_code, spanning(command.numbers[6].where, command.numbers[8].where),
            fmt::format(
                "LookAt's up direction must not be zero, or along the line of sight; {} {} {} is used",
                look.up.x, look.up.y, look.up.z));
    }
    builder.scene.camera.look_at = look;
}

void WindowSize(Builder& builder, const glib::Command& command) {
    if (std::max(command.whole(0), command.whole(1)) > limits::picture_side)
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("WindowSize is past the limit of {} pixels a side", limits::picture_side));
    else
        builder.scene.window_size = {command.whole(0), command.whole(1)};
}

void Background(Builder& builder, const glib::Command& command) {
    builder.background = glm::vec4(vector_at(command, 0), 1);
}

void Timer(Builder& builder, const glib::Command& command) {
    if (command.number(0) <= 0) {
        builder.diagnostics.error("bad-argument"_code, command.numbers[0].where,
                                  "the Timer's period must be more than 0 seconds");
        return;
    }
    builder.scene.timer_period = command.numbers[0].value;
    builder.scene.timer_where = command.where;
}

} // namespace glibview::commands
