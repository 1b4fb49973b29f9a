#include "rubric/measures/spots.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

// Spots are split as in a watershed. Each pixel gets its depth: its distance from the other tone. The deep
// pixels form one core in each spot, since a neck is shallow. Then the cores grow until they meet.
namespace glibview::rubric {
namespace {

/// The fraction of a blob's greatest depth at which a core starts.
constexpr float core_depth_fraction = 0.7F;
constexpr std::size_t smallest_spot_pixels = 30;

/// Pixels, by their indices in a mask.
using PixelList = std::vector<int>;

/// How many times wider than tall the pattern's parts are. A wide spot has more edge above and below it than
/// at its sides.
float aspect_ratio(const ToneMask& mask) {
    float at_sides = 1;
    float above = 1;
    const std::uint8_t* tone = mask.tones.data();
    for (int y = 0; y < mask.size.y; ++y) {
        for (int x = 0; x < mask.size.x; ++x, ++tone) {
            at_sides += x > 0 && *tone != tone[-1] ? 1 : 0;
            above += y > 0 && *tone != tone[-mask.size.x] ? 1 : 0;
        }
    }
    return above / at_sides;
}

/// A chamfer distance transform, in a metric in which the spots are round. Without that, a long spot would be
/// no deeper than the neck along its side.
std::vector<float> depths_in(const ToneMask& mask) {
    const float tall_step = aspect_ratio(mask);
    const float diagonal_step = std::hypot(1.F, tall_step);
    const int width = mask.size.x;
    std::vector<float> depths(mask.tones.size(), std::numeric_limits<float>::max());
    // The second sweep goes backwards, and looks at the other four neighbours.
    for (const int forwards : {1, -1}) {
        const std::size_t first = forwards > 0 ? 0 : depths.size() - 1;
        const std::uint8_t* tone = &mask.tones[first];
        float* depth = &depths[first];
        for (int y = 0, at = 0; y < mask.size.y; ++y) {
            for (int x = 0; x < width; ++x, at += forwards) {
                const auto relax = [&](int behind, float step) {
                    const int other = at - forwards * behind;
                    depth[at] = std::min(depth[at], step + (tone[other] == tone[at] ? depth[other] : 0));
                };
                if (x > 0)
                    relax(1, 1);
                if (y > 0)
                    relax(width, tall_step);
                if (y > 0 && x > 0)
                    relax(width + 1, diagonal_step);
                if (y > 0 && x + 1 < width)
                    relax(width - 1, diagonal_step);
            }
        }
    }
    return depths;
}

/// A breadth-first flood. It calls `joins(pixel, from)` for each neighbour of each pixel in the list, and
/// adds the neighbour if that returns true.
template <class Joins>
void flood(PixelList& pixels, glm::ivec2 size, const Joins& joins) {
    for (std::size_t next = 0; next < pixels.size(); ++next) {
        const int from = pixels[next];
        const int x = from % size.x;
        for (const int pixel :
             {x > 0 ? from - 1 : -1, x + 1 < size.x ? from + 1 : -1, from - size.x, from + size.x}) {
            if (pixel >= 0 && pixel < size.x * size.y && joins(pixel, from))
                pixels.push_back(pixel);
        }
    }
}

/// The connected sets of pixels that have one value. Those whose value is negative are left out.
std::vector<PixelList> connected_parts(std::vector<int> values, glm::ivec2 size) {
    std::vector<PixelList> parts;
    for (int start = 0; start < std::ssize(values); ++start) {
        const int value = std::exchange(values[start], -1);
        if (value < 0)
            continue;
        flood(parts.emplace_back(1, start), size, [&](int pixel, int /*from*/) {
            const bool joins = values[pixel] == value;
            values[pixel] = joins ? -1 : values[pixel];
            return joins;
        });
    }
    return parts;
}

/// Divides both tones into spots.
std::vector<PixelList> split_at_necks(const ToneMask& mask) {
    const std::vector<float> depths = depths_in(mask);
    std::vector<int> core_tones(mask.tones.size(), -1);
    for (const PixelList& blob : connected_parts({mask.tones.begin(), mask.tones.end()}, mask.size)) {
        float deepest = 0;
        for (const int pixel : blob)
            deepest = std::max(deepest, depths[pixel]);
        for (const int pixel : blob)
            core_tones[pixel] = depths[pixel] >= core_depth_fraction * deepest ? mask.tones[pixel] : -1;
    }

    std::vector<PixelList> spots = connected_parts(std::move(core_tones), mask.size);
    std::vector<int> owners(mask.tones.size(), -1);
    PixelList front;
    for (int spot = 0; spot < std::ssize(spots); ++spot) {
        for (const int pixel : spots[spot])
            owners[front.emplace_back(pixel)] = spot;
    }
    flood(front, mask.size, [&](int pixel, int from) {
        if (owners[pixel] >= 0 || mask.tones[pixel] != mask.tones[from])
            return false;
        owners[pixel] = owners[from];
        spots[owners[pixel]].push_back(pixel);
        return true;
    });
    return spots;
}

/// Measures one spot by its moments. There is no result for a speck, or for a spot at the picture's edge.
std::optional<Spots> measure_spot(const PixelList& spot, glm::ivec2 size) {
    if (spot.size() < smallest_spot_pixels)
        return std::nullopt;
    const auto area = static_cast<double>(spot.size());
    double mean_x = 0, mean_y = 0, xx = 0, xy = 0, yy = 0;
    for (const int pixel : spot) {
        const int x = pixel % size.x;
        const int y = pixel / size.x;
        if (x == 0 || y == 0 || x + 1 == size.x || y + 1 == size.y)
            return std::nullopt;
        mean_x += x / area;
        mean_y += y / area;
        xx += x * x / area;
        xy += x * y / area;
        yy += y * y / area;
    }
    constexpr double pixel_variance = 1. / 12;
    xx += pixel_variance - mean_x * mean_x;
    xy -= mean_x * mean_y;
    yy += pixel_variance - mean_y * mean_y;

    // The ellipse has the spot's area, so as much of it is outside the spot as the other way round.
    const double edge_level = area * std::sqrt(xx * yy - xy * xy) / std::numbers::pi;
    const auto outside = std::ranges::count_if(spot, [&](int pixel) {
        const int row = pixel / size.x;
        const double x = pixel % size.x - mean_x;
        const double y = row - mean_y;
        return yy * x * x - 2 * xy * x * y + xx * y * y > edge_level;
    });
    return Spots{1, static_cast<float>(4 * std::sqrt(xx) / size.x),
                 static_cast<float>(4 * std::sqrt(yy) / size.y),
                 static_cast<float>(2 * static_cast<double>(outside) / area)};
}

Spots median_spot(std::vector<Spots> spots) {
    Spots median{static_cast<int>(spots.size())};
    if (spots.empty())
        return median;
    for (float Spots::*field : {&Spots::width, &Spots::height, &Spots::ellipse_error}) {
        const auto middle = spots.begin() + median.count / 2;
        std::ranges::nth_element(spots, middle, {}, field);
        median.*field = (*middle).*field;
    }
    return median;
}

} // namespace

Spots find_spots(const ToneMask& mask) {
    std::array<std::vector<Spots>, 2> by_tone;
    for (const PixelList& spot : split_at_necks(mask)) {
        if (const auto measured = measure_spot(spot, mask.size))
            by_tone[mask.tones[spot.front()]].push_back(*measured);
    }
    const Spots first = median_spot(std::move(by_tone[0]));
    const Spots second = median_spot(std::move(by_tone[1]));
    return first.count == 0 || second.ellipse_error < first.ellipse_error ? second : first;
}

} // namespace glibview::rubric
