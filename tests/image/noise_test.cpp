#include "image/built_in_images.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace glibview::test {
namespace {

void expect_statistics(const image::Image& noise, std::array<double, 4> deviations) {
    const double count = static_cast<double>(noise.data.size()) / 4;
    for (std::size_t channel = 0; channel < 4; ++channel) {
        double sum = 0;
        double squares = 0;
        for (std::size_t i = channel; i < noise.data.size(); i += 4) {
            sum += noise.data[i];
            squares += std::pow(noise.data[i] - 127, 2);
        }
        EXPECT_NEAR(sum / count, 127, 0.5);
        EXPECT_NEAR(std::sqrt(squares / count) / 255 / deviations[channel], 1, 0.1) << "channel " << channel;
    }
}

TEST(Noise, HasGlmansStatistics) {
    for (const int side : {64, 100}) {
        expect_statistics(image::make_noise(3, side), {0.066, 0.032, 0.017, 0.0075});
        expect_statistics(image::make_noise(2, side), {0.074, 0.024, 0.014, 0.007});
    }
}

/// The largest change of red from the slice at `from` along an axis to the next, wrapping round.
int largest_step(const image::Image& noise, std::size_t stride, std::size_t from) {
    const auto side = static_cast<std::size_t>(noise.size.x);
    int largest = 0;
    for (std::size_t i = 0; i < noise.data.size() / 4; ++i) {
        if (i / stride % side != from)
            continue;
        const std::size_t next = i - from * stride + (from + 1) % side * stride;
        largest = std::max(largest, std::abs(noise.data[4 * i] - noise.data[4 * next]));
    }
    return largest;
}

TEST(Noise, IsAsSmoothAcrossItsEdgesAsInside) {
    for (const int dimensions : {2, 3}) {
        const image::Image noise = image::make_noise(dimensions, 64);
        for (std::size_t stride = 1; stride < noise.data.size() / 4; stride *= 64) {
            EXPECT_LE(largest_step(noise, stride, 31), 8);
            EXPECT_LE(largest_step(noise, stride, 63), 8);
            EXPECT_GT(largest_step(noise, stride, 63), 0);
        }
    }
}

TEST(Noise, HasTheSizeAskedFor) {
    EXPECT_EQ(image::make_noise(2, 400).size, glm::ivec3(400, 400, 1));
    EXPECT_EQ(image::make_noise(3, 5).data.size(), 4U * 5 * 5 * 5);
}

} // namespace
} // namespace glibview::test
