#include "scene/camera.hpp"
#include "base/fix.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene {
namespace {

Camera& edited_camera(SceneBuilder& builder) {
    if (builder.open_camera)
        builder.camera_states[builder.open_camera].last_command = builder.current_command;
    return builder.open_camera ? builder.scene.cameras[*builder.open_camera].camera : builder.scene.camera;
}

/// Finds a named camera, or adds one, which has no location until its CameraBegin.
/// Returns nothing after an error.
std::optional<std::size_t> camera_called(SceneBuilder& builder, const glib::Word& name) {
    std::vector<NamedCamera>& cameras = builder.scene.cameras;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(cameras, name.text, &NamedCamera::name) - cameras.begin());
    if (index == limits::cameras) {
        builder.diagnostics.error(
            "limit"_code, name.where,
            fmt::format("the scene has more cameras than the limit of {}", limits::cameras));
        return std::nullopt;
    }
    if (index == cameras.size())
        cameras.push_back({name.text});
    return index;
}

void close_open_camera(SceneBuilder& builder) {
    if (const auto camera = std::exchange(builder.open_camera, std::nullopt))
        builder.diagnostics.error(
            "unmatched-command"_code, builder.scene.cameras[*camera].where,
            "this CameraBegin has no CameraEnd",
            {line_insertion_below(builder.camera_states[camera].last_command, "CameraEnd")});
}

void set_background(SceneBuilder& builder, const glib::Command& command, const glib::Number& alpha) {
    const std::array numbers{command.numbers[0], command.numbers[1], command.numbers[2], alpha};
    builder.background = glm::vec4(vector_at(command, 0), alpha.value);
    builder.background_output = add_outputs_if_dynamic(builder, numbers);
}

} // namespace

void finish_cameras(SceneBuilder& builder) {
    close_open_camera(builder);
    Scene& scene = builder.scene;
    std::vector<std::string> names;
    for (const NamedCamera& named : scene.cameras) {
        if (named.where.file)
            names.push_back(named.name);
    }
    for (const auto& [index, notes] : builder.camera_states) {
        if (index && !scene.cameras[*index].where.file) {
            const std::string& name = scene.cameras[*index].name;
            const std::string advice = did_you_mean(name, names);
            builder.diagnostics.error("unknown-name"_code, notes.first_use,
                                      fmt::format("unknown camera '{}'{}", name,
                                                  advice.empty() ? "; no CameraBegin names it" : advice),
                                      spelling_fixes(notes.first_use, name, names));
        }
        // The projection may stand after the Clipping.
        Camera& camera = index ? scene.cameras[*index].camera : scene.camera;
        if (!camera.clipping || camera.dynamic.clipping)
            continue;
        if (const auto fault = clipping_error(*camera.clipping, camera.perspective)) {
            builder.diagnostics.error("bad-camera"_code, notes.clipping, *fault);
            camera.clipping.reset();
        }
    }
}

namespace commands {

void Perspective(SceneBuilder& builder, const glib::Command& command) {
    const float degrees = command.number(0);
    const FirstOutput results = add_outputs_if_dynamic(builder, command.numbers);
    if (!results && (degrees <= 0 || degrees >= 180)) {
        builder.diagnostics.error("bad-camera"_code, command.numbers[0].where,
                                  "the field of view must be between 0 and 180 degrees");
        return;
    }
    Camera& camera = edited_camera(builder);
    camera.perspective = true;
    camera.field_of_view_degrees = degrees;
    camera.dynamic.field_of_view = results;
}

void Ortho(SceneBuilder& builder, const glib::Command& command) {
    const glm::vec4 sides = command.numbers.empty() ? default_ortho
                                                    : glm::vec4(command.number(0), command.number(1),
                                                                command.number(2), command.number(3));
    Camera& camera = edited_camera(builder);
    camera.dynamic.ortho = add_outputs_if_dynamic(builder, command.numbers);
    if (!camera.dynamic.ortho && is_degenerate_ortho(sides))
        builder.diagnostics.warning("bad-camera"_code, command.where,
                                    "Ortho's left must differ from its right, and its bottom "
                                    "from its top; as in glman, there is no projection");
    camera.perspective = false;
    camera.ortho = sides;
}

void LookAt(SceneBuilder& builder, const glib::Command& command) {
    scene::LookAt look{vector_at(command, 0), vector_at(command, 3), vector_at(command, 6)};
    const FirstOutput results = add_outputs_if_dynamic(builder, command.numbers);
    if (!results && look.eye == look.target) {
        builder.diagnostics.error("bad-camera"_code, command.where,
                                  "LookAt's eye is at its target, so the camera has no direction to look in");
        return;
    }
    if (!results && usable_up(look) != look.up) {
        look.up = usable_up(look);
        const Location written = spanning(command.numbers[6].where, command.numbers[8].where);
        const std::string used = fmt::format("{} {} {}", look.up.x, look.up.y, look.up.z);
        builder.diagnostics.warning(
            "bad-camera"_code, written,
            fmt::format("LookAt's up direction must not be zero, or along the line of sight; {} is used",
                        used),
            {replacement(written, used)});
    }
    edited_camera(builder).look_at = look;
    edited_camera(builder).look_at_where = command.where;
    edited_camera(builder).dynamic.look_at = results;
}

void Clipping(SceneBuilder& builder, const glib::Command& command) {
    Camera& camera = edited_camera(builder);
    camera.clipping = glm::vec2(command.number(0), command.number(1));
    camera.dynamic.clipping = add_outputs_if_dynamic(builder, command.numbers);
    builder.camera_states[builder.open_camera].clipping = command.where;
}

void CameraBegin(SceneBuilder& builder, const glib::Command& command) {
    close_open_camera(builder);
    const glib::Word& name = command.words[0];
    builder.open_camera = camera_called(builder, name);
    if (!builder.open_camera)
        return;
    builder.camera_states[builder.open_camera].last_command = command.extent;
    Location& where = builder.scene.cameras[*builder.open_camera].where;
    if (where.file && where.offset == name.where.offset)
        builder.diagnostics.error("misplaced-command"_code, command.where,
                                  "a camera is for the whole scene; move it out of the loop or the object");
    else if (where.file)
        builder.report_redefinition("a camera", name, where);
    where = name.where;
}

void CameraEnd(SceneBuilder& builder, const glib::Command& command) {
    if (!std::exchange(builder.open_camera, std::nullopt))
        builder.diagnostics.error("unmatched-command"_code, command.where,
                                  "this CameraEnd has no CameraBegin", {removal(command.extent)});
}

void UseCamera(SceneBuilder& builder, const glib::Command& command) {
    builder.state.camera = command.words.empty() ? std::nullopt : camera_called(builder, command.words[0]);
    if (Location& first = builder.camera_states[builder.state.camera].first_use;
        builder.state.camera && !first.file)
        first = command.words[0].where;
}

void WindowSize(SceneBuilder& builder, const glib::Command& command) {
    if (std::max(command.integer(0), command.integer(1)) > limits::picture_side)
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("WindowSize is past the limit of {} pixels a side", limits::picture_side));
    else
        builder.scene.window_size = {command.integer(0), command.integer(1)};
}

void Background(SceneBuilder& builder, const glib::Command& command) {
    set_background(builder, command, {1, command.where});
}

void glClearColor(SceneBuilder& builder, const glib::Command& command) {
    set_background(builder, command, command.numbers[3]);
}

void Timer(SceneBuilder& builder, const glib::Command& command) {
    if (command.number(0) <= 0) {
        builder.diagnostics.error("bad-argument"_code, command.numbers[0].where,
                                  "the Timer's period must be more than 0 seconds");
        return;
    }
    builder.scene.timer_period_seconds = command.numbers[0].value;
    builder.scene.timer_where = command.extent;
}

} // namespace commands
} // namespace glibview::scene
