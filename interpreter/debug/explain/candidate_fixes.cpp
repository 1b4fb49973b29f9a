#include "debug/explain/candidate_fixes.hpp"

#include "load/uniforms/uniform_index.hpp"
#include "render/command_fixes.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/gtc/matrix_transform.hpp>

namespace glibview::debug {
namespace {

/// Drops the digits that are too small to matter beside `size`, so that the numbers are short to read.
glm::vec3 rounded_beside(glm::vec3 point, float size) {
    const double step = std::pow(10., std::floor(std::log10(size / 20.)));
    return glm::round(glm::dvec3(point) / step) * step + 0.; // Adding 0 turns -0 into 0.
}

std::string coordinates_text(glm::vec3 point) {
    return fmt::format("{} {} {}", point.x, point.y, point.z);
}

/// The View::eye with which `camera` sees what `wanted` does.
scene::Transform eye_transform_between(const scene::Camera& camera, const scene::Camera& wanted) {
    const glm::mat4 from = scene::look_at_matrix(camera);
    const glm::mat4 pivot = glm::translate(glm::mat4(1), glm::vec3(from[3]));
    const glm::mat4 change = glm::inverse(pivot) * scene::look_at_matrix(wanted) * glm::inverse(from) * pivot;
    return {glm::quat_cast(change), glm::vec3(change[3])};
}

std::optional<CandidateFix> change_value(const scene::Parameter& parameter, const scene::ParameterKey& key,
                                         render::FrameParams frame) {
    if (parameter.value_places.empty() || !parameter.keys.empty() || parameter.first_output)
        return std::nullopt;
    const double number =
        parameter.form == scene::ValueForm::slider
            ? std::clamp(1., std::min(parameter.min, parameter.max), std::max(parameter.min, parameter.max))
            : 1;
    Fix fix{fmt::format("Set '{}' to {}", parameter.name, number)};
    for (const Location& place : parameter.value_places)
        fix.edits.push_back({place, fmt::to_string(number)});
    frame.values[key] = scene::Value(parameter.value.size(), number);
    return CandidateFix{std::move(fix), std::move(frame)};
}

std::optional<CandidateFix> add_value(const scene::SceneProgram& program, const std::string& uniform,
                                      const glsl::Type& type, render::FrameParams frame) {
    if (program.where.text() != program.name || type.columns > 1 || type.array_size != 0)
        return std::nullopt;
    const scene::Value ones(static_cast<std::size_t>(type.rows), 1);
    const std::string value = ones.size() == 1 ? "1" : fmt::format("[{}]", fmt::join(ones, " "));
    frame.values[program.key(uniform)] = ones;
    return CandidateFix{insertion_after(program.where, fmt::format(" {} {}", uniform, value)),
                        std::move(frame)};
}

} // namespace

std::optional<CandidateFix> look_at_fix(const scene::Scene& scene, const render::FrameParams& frame,
                                        const scene::Bounds& world_bounds) {
    const scene::Camera& camera = scene.camera;
    const Location command = render::whole_command(camera.look_at_where);
    const glm::vec3 size = world_bounds.max - world_bounds.min;
    const float radius = std::max({size.x, size.y, size.z}) / 2;
    if (!command.file || !camera.look_at || !std::isnormal(radius) || radius < 0 ||
        frame.view.eye != scene::Transform() || frame.view.global != scene::Transform())
        return std::nullopt;

    const scene::LookAt& old = *camera.look_at;
    const float distance = distance_to_see(radius, camera);
    const glm::vec3 target = rounded_beside(world_bounds.centre(), radius);
    const glm::vec3 eye = rounded_beside(target + distance * glm::normalize(old.eye - old.target), radius);
    if (eye == target)
        return std::nullopt;
    scene::Camera aimed = camera;
    aimed.look_at = {eye, target, old.up};

    CandidateFix candidate{
        replacement(command, fmt::format("LookAt {}  {}  {}", coordinates_text(eye), coordinates_text(target),
                                         coordinates_text(old.up))),
        frame};
    candidate.frame.view.eye = eye_transform_between(camera, aimed);
    return candidate;
}

float distance_to_see(float radius, const scene::Camera& camera) {
    return 1.1F * radius / std::sin(glm::radians(camera.field_of_view_degrees) / 2);
}

std::optional<CandidateFix> uniform_value_fix(const load::LoadedScene& loaded,
                                              const render::FrameParams& frame, std::size_t program,
                                              const std::string& uniform) {
    const scene::SceneProgram& own = loaded.scene.programs[program];
    const bool is_variable =
        own.find(uniform) == nullptr && loaded.scene.programs[0].find(uniform) != nullptr;
    const scene::SceneProgram& owner = is_variable ? loaded.scene.programs[0] : own;
    const scene::ParameterKey key = is_variable ? scene::variable_key(uniform) : own.key(uniform);
    // A value from a control or from --set wins over the file, so an edit would change nothing.
    if (program == 0 || frame.values.contains(key))
        return std::nullopt;
    if (const scene::Parameter* parameter = owner.find(uniform))
        return change_value(*parameter, key, frame);
    return add_value(own, uniform, load::UniformIndex(loaded.shaders[program].get()).type_of(uniform), frame);
}

} // namespace glibview::debug
