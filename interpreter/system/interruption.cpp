#include "system/interruption.hpp"

#include <atomic>
#include <csignal>

namespace glibview {
namespace {

std::atomic<int> held_signal = 0;

void hold_signal(int signal) {
    held_signal = signal;
    std::signal(signal, SIG_DFL);
}

} // namespace

InterruptionGuard::InterruptionGuard() {
#ifdef SIGHUP
    const auto signals = {SIGINT, SIGTERM, SIGHUP};
#else
    const auto signals = {SIGINT, SIGTERM};
#endif
    for (const int signal : signals) {
        if (std::signal(signal, hold_signal) == SIG_IGN)
            std::signal(signal, SIG_IGN); // As under nohup.
        else
            guarded_.push_back(signal);
    }
}

InterruptionGuard::~InterruptionGuard() {
    for (const int signal : guarded_)
        std::signal(signal, SIG_DFL);
    if (interrupted())
        std::raise(held_signal);
}

bool InterruptionGuard::interrupted() {
    return held_signal != 0;
}

} // namespace glibview
