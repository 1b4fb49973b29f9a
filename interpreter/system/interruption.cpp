#include "system/interruption.hpp"

#include <atomic>
#include <csignal>
#include <ctime>

namespace glibview::system {
namespace {

std::atomic<int> deferred_signal = 0;
std::atomic<std::time_t> deferred_since = 0;

void defer_signal(int signal) {
    constexpr std::time_t cleanup_seconds = 5;
    if (deferred_signal == 0) {
        deferred_since = std::time(nullptr);
        deferred_signal = signal;
    }
    const bool is_overdue = std::time(nullptr) - deferred_since >= cleanup_seconds;
    std::signal(signal, is_overdue ? SIG_DFL : defer_signal); // Windows forgets a handler once it has run.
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
        if (std::signal(signal, defer_signal) == SIG_IGN)
            std::signal(signal, SIG_IGN); // An ignored signal stays ignored, as under nohup.
        else
            guarded_.push_back(signal);
    }
}

InterruptionGuard::~InterruptionGuard() {
    for (const int signal : guarded_)
        std::signal(signal, SIG_DFL);
    if (interrupted())
        std::raise(deferred_signal);
}

bool InterruptionGuard::interrupted() {
    return deferred_signal != 0;
}

} // namespace glibview::system
