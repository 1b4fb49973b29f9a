#include "image/built_in_images.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <random>

namespace glibview::image {
namespace {

/// `color` takes a texel's s, t and p.
template <class Color>
Image generate_image(int dimensions, Color color) {
    const int side = dimensions == 3 ? 32 : 256;
    Image image{.size = {side, dimensions > 1 ? side : 1, dimensions > 2 ? side : 1}};
    const int count = image.size.x * image.size.y * image.size.z;
    image.data.reserve(4 * static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 texel(i % side, i / side % side, i / side / side);
        const glm::u8vec4 bytes = color((glm::vec3(texel) + .5F) / glm::vec3(image.size)) * 255.F + .5F;
        image.data.insert(image.data.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
    }
    return image;
}

bool is_dark_square(glm::vec2 place) {
    const glm::ivec2 square = glm::floor(place);
    return (square.x + square.y) % 2 == 0;
}

glm::vec4 test_picture_color(glm::vec3 stp) {
    const glm::vec3 hue = .15F + .85F * glm::vec3(stp.s, stp.t, 1 - stp.s * stp.p - stp.s / 2);
    const float from_centre = glm::distance(glm::vec2(stp), glm::vec2(.5F));
    const float ring = 1 - glm::smoothstep(.015F, .022F, std::abs(from_centre - .3F));
    const glm::vec3 squares = glm::max(hue, .15F) * (is_dark_square(8.F * glm::vec2(stp)) ? .6F : 1);
    return {glm::mix(squares, glm::vec3(1), ring), 1};
}

glm::vec4 bump_normal(glm::vec3 stp) {
    const glm::vec2 angle = 16 * std::numbers::pi_v<float> * glm::vec2(stp);
    const glm::vec2 slope = .6F * glm::cos(angle) * glm::sin(glm::vec2(angle.y, angle.x));
    return {.5F + .5F * glm::normalize(glm::vec3(-slope, 1)), 1};
}

glm::vec4 sky_color(glm::vec3 direction) {
    const glm::vec3 haze(.9F, .85F, .8F);
    const float height = std::abs(direction.y);
    if (direction.y > 0) {
        const float sun =
            glm::smoothstep(.97F, .99F, glm::dot(direction, glm::normalize(glm::vec3(1, 1, 1))));
        return {glm::mix(glm::mix(haze, glm::vec3(.15F, .35F, .8F), std::sqrt(height)), glm::vec3(1), sun),
                1};
    }
    const bool is_dark = is_dark_square(2.F * glm::vec2(direction.x, direction.z) / height);
    const glm::vec3 floor = is_dark ? glm::vec3(.35F, .2F, .15F) : glm::vec3(.75F, .55F, .35F);
    return {glm::mix(haze, floor, glm::smoothstep(0.F, .3F, height)), 1};
}

/// The direction of a texel of a cube map. The faces are in OpenGL's order, and are seen from inside.
glm::vec3 cube_direction(std::ptrdiff_t face, glm::vec3 stp) {
    const float right = 2 * stp.s - 1;
    const float up = 2 * stp.t - 1;
    const std::array<glm::vec3, 6> directions{{{1, up, -right},
                                               {-1, up, right},
                                               {right, 1, -up},
                                               {right, -1, up},
                                               {right, up, 1},
                                               {-right, up, -1}}};
    return glm::normalize(directions[static_cast<std::size_t>(face)]);
}

} // namespace

Result<Image> make_built_in_image(std::string_view name, int dimensions) {
    constexpr std::array<std::string_view, 6> faces{"+x", "-x", "+y", "-y", "+z", "-z"};
    if (name == "picture")
        return generate_image(dimensions, test_picture_color);
    if (name == "noise") {
        // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): the standard fixes its sequence, which is the point.
        return generate_image(dimensions, [random = std::mt19937()](glm::vec3 /*stp*/) mutable {
            const auto bits = static_cast<std::uint32_t>(random());
            return glm::vec4(glm::uvec4(bits, bits >> 8U, bits >> 16U, bits >> 24U) & 255U) / 255.F;
        });
    }
    if (name == "ramp" && dimensions == 2)
        return generate_image(dimensions, [](glm::vec3 stp) { return glm::vec4(stp.s, stp.t, .5F, 1); });
    if (name == "bumps" && dimensions == 2)
        return generate_image(dimensions, bump_normal);
    if (const auto face = std::ranges::find(faces, name) - faces.begin(); face < 6 && dimensions == 2)
        return generate_image(dimensions,
                              [&](glm::vec3 stp) { return sky_color(cube_direction(face, stp)); });
    return Failure{fmt::format(
        "there is no built-in {}D texture '{}'; there are builtin:picture{}", dimensions, name,
        dimensions == 2 ? ", builtin:noise, builtin:ramp, builtin:bumps, and builtin:+x to builtin:-z"
                        : " and builtin:noise")};
}

} // namespace glibview::image
