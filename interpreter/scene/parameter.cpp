#include "scene/parameter.hpp"

#include <algorithm>

namespace glibview::scene {
namespace {

double slope_at(std::span<const Keyframe> keys, std::size_t key, std::size_t component) {
    if (key == 0 || key + 1 == keys.size())
        return 0;
    const Keyframe& before = keys[key - 1];
    const Keyframe& after = keys[key + 1];
    return (after.value[component] - before.value[component]) / (after.seconds - before.seconds);
}

} // namespace

Value interpolate(std::span<const Keyframe> keys, double seconds) {
    const auto later = std::ranges::upper_bound(keys, seconds, {}, &Keyframe::seconds);
    if (later == keys.begin())
        return keys.front().value;
    if (later == keys.end())
        return keys.back().value;

    const auto to = static_cast<std::size_t>(later - keys.begin());
    const std::size_t from = to - 1;
    const double duration = keys[to].seconds - keys[from].seconds;
    const double t = (seconds - keys[from].seconds) / duration;
    Value value = keys[from].value;
    for (std::size_t i = 0; i < value.size(); ++i) {
        value[i] += (keys[to].value[i] - value[i]) * t * t * (3 - 2 * t);
        value[i] += duration * t * (1 - t) * ((1 - t) * slope_at(keys, from, i) - t * slope_at(keys, to, i));
    }
    return value;
}

} // namespace glibview::scene
