#include "rubric/measures/planes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace glibview::rubric {
namespace {

struct FittedPlane {
    double mean = 0;
    glm::dvec2 gradient{0};
    double error = 0; ///< The root mean square.
};

/// Fits a plane to values at points (x, y), from the sums of their products.
class PlaneFitter {
public:
    void add(double x, double y, std::uint8_t level) {
        const std::array sample{1., x, y, level / 255.};
        for (std::size_t row = 0; row < sample.size(); ++row) {
            for (std::size_t column = row; column < sample.size(); ++column)
                sums_[row][column] += sample[row] * sample[column];
        }
    }

    double count() const { return sums_[0][0]; }

    /// The result has NaNs if the points are too few to span a plane.
    FittedPlane fit() const {
        enum Term { x = 1, y, value };
        const auto mean = [&](Term term) { return sums_[0][term] / count(); };
        const auto covariance = [&](Term a, Term b) { return sums_[a][b] / count() - mean(a) * mean(b); };
        const glm::dmat2 spread(covariance(x, x), covariance(x, y), covariance(x, y), covariance(y, y));
        const glm::dvec2 with_value(covariance(x, value), covariance(y, value));
        const glm::dvec2 gradient = glm::inverse(spread) * with_value;
        return {mean(value), gradient,
                std::sqrt(std::abs(covariance(value, value) - glm::dot(gradient, with_value)))};
    }

private:
    std::array<std::array<double, 4>, 4> sums_{};
};

} // namespace

float plane_error(const image::Picture& picture, const Region& region) {
    constexpr double fewest_samples = 16;
    std::array<PlaneFitter, 3> channels;
    for_each_pixel(picture.size, region, [&](std::size_t pixel, float x, float y) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
            if (const std::uint8_t level = picture.rgb[3 * pixel + channel]; level > 0 && level < 255)
                channels[channel].add(x, y, level);
        }
    });
    double worst = 0;
    for (const PlaneFitter& channel : channels)
        worst = channel.count() < fewest_samples ? worst : std::fmax(worst, channel.fit().error);
    return static_cast<float>(worst);
}

TextureLookups find_lookups(const image::Picture& picture, const Region& region) {
    // The ramp's blue is one half everywhere. Any other blue is a rim, a tint or the background.
    constexpr int blue_tolerance_levels = 6;
    PlaneFitter s_fitter;
    PlaneFitter t_fitter;
    double pixels = 0;
    for_each_pixel(picture.size, region, [&](std::size_t pixel, float x, float y) {
        const std::uint8_t* rgb = &picture.rgb[3 * pixel];
        pixels += 1;
        if (std::abs(rgb[2] - 128) <= blue_tolerance_levels) {
            s_fitter.add(x, y, rgb[0]);
            t_fitter.add(x, y, rgb[1]);
        }
    });
    if (constexpr float unknown = std::numeric_limits<float>::quiet_NaN(); s_fitter.count() <= pixels / 2)
        return {glm::vec2(unknown), unknown, unknown};

    const FittedPlane s = s_fitter.fit();
    const FittedPlane t = t_fitter.fit();
    // A region that shows one texel would have an infinite magnification.
    constexpr double least_area_ratio = 1e-6;
    const double area_ratio = std::abs(glm::determinant(glm::dmat2(s.gradient, t.gradient)));
    const double radians = std::atan2(s.gradient.y - t.gradient.x, s.gradient.x + t.gradient.y);
    return {glm::vec2(s.mean, t.mean),
            static_cast<float>(1 / std::sqrt(std::max(area_ratio, least_area_ratio))),
            static_cast<float>(glm::degrees(radians))};
}

} // namespace glibview::rubric
