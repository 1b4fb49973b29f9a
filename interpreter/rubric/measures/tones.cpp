#include "rubric/measures/tones.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>
#include <numeric>
#include <span>

namespace glibview::rubric {
namespace {

/// A count for each value of color_distance().
using DistanceHistogram = std::array<int, 442>;

/// Colours that are closer than this can't be told apart from rounding and faint shading.
constexpr double least_contrast_levels = 5;

/// The first index at which the running sum reaches `fraction` of the whole sum.
int quantile(std::span<const int> histogram, double fraction) {
    double left = fraction * std::accumulate(histogram.begin(), histogram.end(), 0.);
    int index = 0;
    while (index + 1 < std::ssize(histogram) && (left -= histogram[index]) > 0)
        ++index;
    return index;
}

/// Colours are counted in the cells of a cube that has this many on a side.
constexpr int cells_per_channel = 32;
constexpr std::size_t color_cells = cells_per_channel * cells_per_channel * cells_per_channel;

int cell_of(const std::uint8_t* rgb) {
    constexpr int levels = 256 / cells_per_channel;
    return (rgb[0] / levels * cells_per_channel + rgb[1] / levels) * cells_per_channel + rgb[2] / levels;
}

const std::uint8_t* commonest_color(const image::Picture& picture) {
    std::vector<int> counts(color_cells);
    const std::uint8_t* commonest = picture.rgb.data();
    int most = 0;
    for (const std::uint8_t *rgb = commonest, *end = rgb + picture.rgb.size(); rgb != end; rgb += 3) {
        if (++counts[cell_of(rgb)] > most) {
            ++most;
            commonest = rgb;
        }
    }
    return commonest;
}

/// Otsu's method: the greatest distance of the nearer class, in the split with most variance between the two.
int otsu_threshold(const DistanceHistogram& counts) {
    double count = 0;
    double sum = 0;
    for (int distance = 0; distance < std::ssize(counts); ++distance) {
        count += counts[distance];
        sum += distance * counts[distance];
    }
    int threshold = std::numeric_limits<int>::max();
    double best_variance = 0;
    double lower_count = 0;
    double lower_sum = 0;
    for (int distance = 0; (lower_count += counts[distance]) < count; ++distance) {
        lower_sum += distance * counts[distance];
        const double gap = (sum - lower_sum) / (count - lower_count) - lower_sum / lower_count;
        const double variance = lower_count * (count - lower_count) * gap * gap;
        if (gap >= least_contrast_levels && variance > best_variance) {
            best_variance = variance;
            threshold = distance;
        }
    }
    return threshold;
}

/// Calls `visit` with the indices of each two pixels that share a side.
template <class Visit>
void for_each_neighbouring_pair(glm::ivec2 size, const Visit& visit) {
    for (int y = 0, index = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x, ++index) {
            if (x > 0)
                visit(index - 1, index);
            if (y > 0)
                visit(index - size.x, index);
        }
    }
}

/// The distance between the picture's extreme colours, leaving out a few stray pixels.
double contrast_levels(const image::Picture& picture) {
    constexpr double stray_fraction = 0.005;
    std::array<std::array<int, 256>, 3> counts{};
    for (std::size_t i = 0; i < picture.rgb.size(); i += 3) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            ++counts[channel][picture.rgb[i + channel]];
    }
    glm::dvec3 range;
    for (int channel = 0; channel < 3; ++channel)
        range[channel] =
            quantile(counts[channel], 1 - stray_fraction) - quantile(counts[channel], stray_fraction);
    return glm::length(range);
}

} // namespace

int color_distance(const std::uint8_t* a, const std::uint8_t* b) {
    const int red = a[0] - b[0];
    const int green = a[1] - b[1];
    const int blue = a[2] - b[2];
    const int squared = red * red + green * green + blue * blue;
    return static_cast<int>(std::sqrt(static_cast<float>(squared)));
}

ToneMask split_tones(const image::Picture& picture) {
    const std::uint8_t* commonest = commonest_color(picture);
    std::vector<int> distances(picture.rgb.size() / 3);
    DistanceHistogram counts{};
    for (std::size_t i = 0; i < distances.size(); ++i) {
        distances[i] = color_distance(&picture.rgb[3 * i], commonest);
        ++counts[distances[i]];
    }
    const int threshold = otsu_threshold(counts);
    ToneMask mask{picture.size, std::vector<std::uint8_t>(distances.size())};
    std::ranges::transform(distances, mask.tones.begin(), [&](int distance) { return distance > threshold; });
    return mask;
}

float outline_length(const ToneMask& mask) {
    int crossings = 0;
    for_each_neighbouring_pair(mask.size, [&](int a, int b) { crossings += mask.tones[a] ^ mask.tones[b]; });
    // On average over its directions, a staircase of pixels is 4/pi times as long as the line that it
    // follows.
    return std::numbers::pi_v<float> / 4 * static_cast<float>(crossings) / static_cast<float>(mask.size.x);
}

float tone_difference(const ToneMask& a, const ToneMask& b) {
    const int differing =
        std::inner_product(a.tones.begin(), a.tones.end(), b.tones.begin(), 0, std::plus(), std::bit_xor());
    const float fraction = static_cast<float>(differing) / static_cast<float>(a.tones.size());
    return std::min(fraction, 1 - fraction);
}

float new_color_fraction(const image::Picture& before, const image::Picture& after) {
    std::vector<std::uint8_t> is_seen(color_cells);
    for (std::size_t i = 0; i < before.rgb.size(); i += 3)
        is_seen[cell_of(&before.rgb[i])] = 1;
    std::size_t count = 0;
    for (std::size_t i = 0; i < after.rgb.size(); i += 3)
        count += 1 - is_seen[cell_of(&after.rgb[i])];
    return 3 * static_cast<float>(count) / static_cast<float>(after.rgb.size());
}

// The steepest step of all would find the seams between staggered rows of a right answer. The mean step would
// miss a blend that ends in a jump. So this is the step that a quarter of all the change in colour exceeds.
float edge_steepness(const image::Picture& picture) {
    const double contrast = contrast_levels(picture);
    if (contrast < least_contrast_levels)
        return std::numeric_limits<float>::quiet_NaN();
    DistanceHistogram change{};
    const std::uint8_t* rgb = picture.rgb.data();
    for_each_neighbouring_pair(picture.size, [&](int a, int b) {
        if (const int step = color_distance(rgb + 3 * a, rgb + 3 * b); step > 0)
            change[step] += step;
    });
    return static_cast<float>(std::min(quantile(change, 0.75) / contrast, 1.));
}

} // namespace glibview::rubric
