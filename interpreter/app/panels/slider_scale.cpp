#include "app/panels/slider_scale.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::app {
namespace {

/// Rounds to a power of ten that is a hundredth to a thousandth of `size`.
double rounded_within(double value, double size) {
    const double decimals = 3 - std::ceil(std::log10(std::abs(size)));
    const double power = std::pow(10, std::abs(decimals));
    return decimals >= 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

} // namespace

bool SliderScale::logarithmic() const {
    constexpr double two_decades = 99.999;
    return !integer && min * max > 0 && std::max(max / min, min / max) >= two_decades;
}

double SliderScale::fraction_of(double value) const {
    if (min == max || std::isnan(value))
        return 0;
    value = std::clamp(value, std::min(min, max), std::max(min, max));
    return logarithmic() ? std::log(value / min) / std::log(max / min) : (value - min) / (max - min);
}

double SliderScale::value_at(double fraction) const {
    double value = fraction <= 0 ? min : max;
    if (fraction > 0 && fraction < 1 && min != max) {
        value = logarithmic() ? min * std::pow(max / min, fraction) : std::lerp(min, max, fraction);
        value = std::clamp(rounded_within(value, logarithmic() ? value : max - min), std::min(min, max),
                           std::max(min, max));
    }
    return (integer ? std::round(value) : value) + 0.0; // Adding zero turns -0 into 0.
}

double SliderScale::stepped(double value, int steps) const {
    if (!integer)
        return value_at(fraction_of(value) + steps / 100.0);
    const double moved = value + (min <= max ? steps : -steps);
    return std::round(std::clamp(moved, std::min(min, max), std::max(min, max)));
}

SliderScale scale_around(double value, bool integer) {
    const double reach = std::abs(value) <= 1 ? 1 : 2 * std::abs(value);
    const double end = std::max(reach, integer ? 10.0 : 1.0);
    return {value < 0 ? -end : 0, end, integer};
}

} // namespace glibview::app
