#include "debug/checks/scene_findings.hpp"

#include "glib/parser.hpp"
#include "glsl/lint/slips/slips.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <numbers>

namespace glibview::debug {
namespace {

std::optional<Diagnostic> diagnose_color(const glib::Command& command) {
    std::vector<double> numbers;
    std::vector<Location> places;
    for (const glib::Number& number : command.numbers) {
        numbers.push_back(number.value);
        places.push_back(number.where);
    }
    return glsl::slips::diagnose_written_color(numbers, places);
}

/// An angle such as 1.57 or 3.14 is a part of pi, which nobody means as degrees.
std::optional<Diagnostic> diagnose_radians(const glib::Command& command) {
    constexpr double tolerance_degrees = 0.25;
    const glib::Number& angle = command.numbers.at(0);
    const double degrees = angle.value * 180 / std::numbers::pi;
    const auto is_multiple_of = [&](double step) {
        return std::abs(std::remainder(degrees, step)) < tolerance_degrees;
    };
    if (!angle.where.file || std::abs(degrees) < 1 || std::abs(degrees) > 361 ||
        !(is_multiple_of(30) || is_multiple_of(45)))
        return std::nullopt;
    const std::string text = fmt::format("{:.0f}", degrees);
    return Diagnostic{fmt::format("{} looks like an angle in radians, but {} takes degrees; write '{}'",
                                  angle.where.text(), command.spec->name, text),
                      angle.where,
                      "angle-unit"_code,
                      Severity::warning,
                      {},
                      {replacement(angle.where, text)}};
}

/// A depth buffer spends most of its 24 bits just behind the near plane.
std::optional<Diagnostic> diagnose_near_plane(const load::LoadedScene& loaded, const glib::Command& command) {
    const scene::Camera& camera = loaded.scene.camera;
    if (!camera.perspective || camera.clipping != glm::vec2(command.number(0), command.number(1)) ||
        loaded.bounds.empty())
        return std::nullopt;
    constexpr float depth_steps = 1 << 24;
    const float distance =
        glm::length(glm::vec3(scene::look_at_matrix(camera) * glm::vec4(loaded.bounds.centre(), 1)));
    const float resolution = distance * distance / (command.number(0) * depth_steps);
    if (resolution < 1e-4F * distance)
        return std::nullopt;
    const Location& near_plane = command.numbers[0].where;
    const std::string text = fmt::format("{}", std::pow(10., std::floor(std::log10(distance / 20))));
    return Diagnostic{
        fmt::format("the near plane is so close to the eye that depths less than {:.1g} apart look equal, "
                    "and surfaces show through one another; write '{}'",
                    resolution, text),
        near_plane,
        "z-fighting"_code,
        Severity::warning,
        {},
        {replacement(near_plane, text)}};
}

} // namespace

std::vector<Finding> find_scene_slips(const load::LoadedScene& loaded) {
    // Each fix builds the scene again, which takes too long for a file that a program has written.
    constexpr std::size_t largest_file_bytes = 100'000;
    if (loaded.generated || loaded.scene.source->text().size() > largest_file_bytes)
        return {};
    std::vector<glib::Command> commands;
    Diagnostics reported_already;
    glib::parse(loaded.scene.source, reported_already,
                [&](const glib::Command& command) { commands.push_back(command); });
    std::vector<Finding> findings;
    for (const glib::Command& command : commands) {
        if (command.has_error || command.has_expressions())
            continue;
        const std::string_view name = command.spec->name;
        if (auto diagnostic = name == "Color" || name == "Background"     ? diagnose_color(command)
                              : name == "Rotate" || name == "Perspective" ? diagnose_radians(command)
                              : name == "Clipping" ? diagnose_near_plane(loaded, command)
                                                   : std::nullopt)
            findings.push_back({std::move(*diagnostic)});
    }
    find_depth_fights(loaded, commands, findings);
    return findings;
}

} // namespace glibview::debug
