#include "tuning/clock.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::tuning {

void AnimationClock::tick(double now, bool moves) {
    if (!playing_ || !moves) {
        last_tick_.reset();
        return;
    }
    seconds_ += now - last_tick_.value_or(now);
    last_tick_ = now;
}

void AnimationClock::play(bool playing) {
    playing_ = playing;
    last_tick_.reset();
}

void AnimationClock::set(double seconds) {
    seconds_ = std::max(seconds, 0.0);
    last_tick_.reset();
}

void AnimationClock::step(int frames) {
    play(false);
    set(seconds_ + frames * step_seconds);
}

void AnimationClock::scrub(double seconds, double period) {
    // The time stays just inside both ends, or rounding could carry it into a neighbouring period.
    const double start = std::floor(seconds_ / period) * period;
    set(start + std::clamp(seconds, start * 1e-12, period * (1 - 1e-6)));
}

} // namespace glibview::tuning
