#include "rubric/measures/planes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace glibview::rubric {
namespace {

struct FittedPlane {
    double mean = 0;
    glm::dvec2 gradient{0};
    double error = 0; ///< The root mean square.
};

/// Sums up samples of a value at points (x, y), for a least-squares fit.
class PlaneFitter {
public:
    void add(double x, double y, std::uint8_t level) {
        const double v = level / 255.;
        count_ += 1;
        x_ += x, y_ += y, v_ += v;
        xx_ += x * x, xy_ += x * y, yy_ += y * y;
        xv_ += x * v, yv_ += y * v, vv_ += v * v;
    }

    double count() const { return count_; }

    /// The result has NaNs if the points are too few to span a plane.
    FittedPlane fit() const {
        const auto covariance = [&](double products, double a, double b) {
            return (products - a * b / count_) / count_;
        };
        const double across = covariance(xy_, x_, y_);
        const glm::dmat2 spread(covariance(xx_, x_, x_), across, across, covariance(yy_, y_, y_));
        const glm::dvec2 with_value(covariance(xv_, x_, v_), covariance(yv_, y_, v_));
        const glm::dvec2 gradient = glm::inverse(spread) * with_value;
        return {v_ / count_, gradient,
                std::sqrt(std::abs(covariance(vv_, v_, v_) - glm::dot(gradient, with_value)))};
    }

private:
    double count_ = 0, x_ = 0, y_ = 0, v_ = 0, xx_ = 0, xy_ = 0, yy_ = 0, xv_ = 0, yv_ = 0, vv_ = 0;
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
