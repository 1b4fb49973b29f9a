#pragma once

#include "support/program.hpp"

#include <fmt/format.h>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <gmock/gmock.h>

// Each expectation is worked out from the scene's own arithmetic, so that none depends on a driver's pixels.
namespace glibview::test::examples {

constexpr glm::ivec3 backdrop{18, 27, 33};

inline Pixels example(std::string_view name, int side, std::vector<std::string> options = {}) {
    options.insert(options.end(), {"--strict", "--size", fmt::format("{0}x{0}", side)});
    return render(project_file(fmt::format("scenes/{}.glib", name)), options);
}

/// `place` runs from -1 to 1 across the picture.
inline glm::ivec3 color_at(const Pixels& pixels, glm::vec2 place) {
    const glm::ivec2 pixel = (place + 1.F) / 2.F * glm::vec2(pixels.size);
    return pixels.at(pixel.x, pixel.y);
}

inline glm::vec2 projected(glm::vec3 point, const glm::mat4& view, float degrees) {
    const glm::vec3 eye_point = view * glm::vec4(point, 1);
    return glm::vec2(eye_point) / (-eye_point.z * std::tan(glm::radians(degrees / 2)));
}

template <class Predicate>
int count_where(const Pixels& pixels, Predicate holds) {
    int count = 0;
    for (int y = 0; y < pixels.size.y; ++y) {
        for (int x = 0; x < pixels.size.x; ++x)
            count += holds(pixels.at(x, y), glm::ivec2(x, y)) ? 1 : 0;
    }
    return count;
}

inline int count_like(const Pixels& pixels, glm::ivec3 wanted) {
    return count_where(pixels,
                       [&](glm::ivec3 color, glm::ivec2) { return color_distance(color, wanted) <= 2; });
}

inline int count_covered(const Pixels& pixels) {
    return pixels.size.x * pixels.size.y - count_like(pixels, backdrop);
}

inline int count_changed(const Pixels& a, const Pixels& b) {
    return count_where(
        a, [&](glm::ivec3 color, glm::ivec2 at) { return color_distance(color, b.at(at.x, at.y)) > 3; });
}

/// How far from the middle anything is drawn, along `axes`; 1 is the picture's edge.
inline float reach(const Pixels& pixels, glm::vec2 axes) {
    float farthest = 0;
    for (int y = 0; y < pixels.size.y; ++y) {
        for (int x = 0; x < pixels.size.x; ++x) {
            const glm::vec2 place = (glm::vec2(x, y) + .5F) / glm::vec2(pixels.size) * 2.F - 1.F;
            if (color_distance(pixels.at(x, y), backdrop) > 2)
                farthest = std::max(farthest, glm::length(axes * place));
        }
    }
    return farthest;
}

MATCHER_P2(IsColor, wanted, tolerance, fmt::format("is near {} {} {}", wanted.r, wanted.g, wanted.b)) {
    *result_listener << "which is " << arg.r << " " << arg.g << " " << arg.b;
    return color_distance(arg, wanted) <= tolerance;
}

} // namespace glibview::test::examples
