#include "system/interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace glibview {
namespace {

std::atomic<int> held_signal = 0;
std::atomic<std::time_t> held_since = 0;

void hold_signal(int signal) {
    constexpr std::time_t tidying_seconds = 5;
    if (held_signal == 0) {
        held_since = std::time(nullptr);
        held_signal = signal;
    }
    const bool is_overdue = std::time(nullptr) - held_since >= tidying_seconds;
    std::signal(signal, is_overdue ? SIG_DFL : hold_signal); // Windows forgets a handler once it has run.
    if (is_overdue)
        std::raise(signal);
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
