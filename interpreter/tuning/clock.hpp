#pragma once

#include <optional>

namespace glibview::tuning {

/// The animation time that Timer, u_time and Keytimes read. The time is never negative.
class AnimationClock {
public:
    static constexpr double step_seconds = 1.0 / 60;

    double seconds() const { return seconds_; }
    bool playing() const { return playing_; }

    /// Call once a frame with the wall clock. Time passes only between calls in which the scene `moves`.
    void tick(double now, bool moves);

    void play(bool playing);
    void set(double seconds);
    /// Pauses, and goes `frames` forwards or backwards.
    void step(int frames);
    /// Goes to `seconds` within the current period, so that u_time keeps its count of whole ones.
    void scrub(double seconds, double period);

private:
    double seconds_ = 0;
    bool playing_ = true;
    std::optional<double> last_tick_;
};

} // namespace glibview::tuning
