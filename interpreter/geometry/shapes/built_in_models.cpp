#include "geometry/shapes/shapes.hpp"

#include <fmt/format.h>
#include <glm/gtc/constants.hpp>

#include <cmath>

namespace glibview::geometry {

std::string sphere_obj_text() {
    constexpr int slices = 16;
    constexpr int stacks = 8;
    std::string text;
    for (int stack = 0; stack <= stacks; ++stack) {
        const double t = 1. * stack / stacks;
        const double ring = stack % stacks == 0 ? 0 : std::sin(glm::pi<double>() * t);
        for (int slice = 0; slice <= slices; ++slice) {
            const double angle = glm::two_pi<double>() * (slice % slices) / slices;
            text += fmt::format("v {0:f} {1:f} {2:f}\nvn {0:f} {1:f} {2:f}\nvt {3:f} {4:f}\n",
                                0 - ring * std::sin(angle), -std::cos(glm::pi<double>() * t),
                                0 - ring * std::cos(angle), 1. * slice / slices, t);
        }
    }
    const auto add_face = [&](int a, int b, int c) {
        text += fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", a, b, c);
    };
    for (int stack = 0; stack < stacks; ++stack) {
        for (int slice = 0; slice < slices; ++slice) {
            const int low = 1 + stack * (slices + 1) + slice;
            const int high = low + slices + 1;
            if (stack > 0)
                add_face(low, low + 1, high + 1);
            if (stack + 1 < stacks)
                add_face(low, high + 1, high);
        }
    }
    return text;
}

} // namespace glibview::geometry
