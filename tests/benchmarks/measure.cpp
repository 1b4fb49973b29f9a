#include "measure.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <thread>

namespace glibview::bench {
namespace {

/// system/process.hpp can't tell a child's memory or processor time.
pid_t start(Command command) {
    std::vector<char*> arguments;
    std::ranges::transform(command, std::back_inserter(arguments),
                           [](std::string& word) { return word.data(); });
    arguments.push_back(nullptr);
    const pid_t child = fork();
    if (child == 0)
        _exit(execv(arguments[0], arguments.data()));
    return child;
}

Cost run(const Command& command) {
    int status = -1;
    rusage usage{};
    const double milliseconds = milliseconds_of([&] { wait4(start(command), &status, 0, &usage); });
    if (status != 0)
        throw std::runtime_error(command[0] + " failed");
    return {milliseconds, static_cast<double>(usage.ru_maxrss) / 1024};
}

Cost median_cost(const std::vector<Cost>& costs) {
    const auto of = [&](double Cost::*field) {
        std::vector<double> values;
        std::ranges::transform(costs, std::back_inserter(values), field);
        return median(values);
    };
    return {of(&Cost::milliseconds), of(&Cost::peak_megabytes)};
}

double processor_seconds(pid_t process) {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &time) != 0 ||
        waitpid(process, nullptr, WNOHANG) != 0)
        throw std::runtime_error("the window is not open");
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

} // namespace

std::pair<Cost, Cost> compare(benchmark::State& state, const Command& first, const Command& second) {
    run(first);
    run(second);
    std::vector<Cost> firsts;
    std::vector<Cost> seconds;
    while (state.KeepRunning()) {
        firsts.push_back(run(first));
        seconds.push_back(run(second));
    }
    return {median_cost(firsts), median_cost(seconds)};
}

double idle_share(const Command& command) {
    constexpr std::chrono::seconds watched(10);
    const pid_t child = start(command);
    std::this_thread::sleep_for(std::chrono::seconds(5));
    const double before = processor_seconds(child);
    std::this_thread::sleep_for(watched);
    const double used = processor_seconds(child) - before;
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    return used / watched.count();
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace glibview::bench

BENCHMARK_MAIN();
