#include "measure.hpp"

#include <algorithm>

namespace glibview::bench {

std::pair<Cost, Cost> compare(benchmark::State& state, const Command& first, const Command& second,
                              const std::function<void()>& before_each) {
    const auto time_of = [&](const Command& command) {
        before_each();
        return milliseconds_of([&] { ProcessFamily(command).wait(); });
    };
    const auto memory_of = [&](const Command& command) {
        before_each();
        return ProcessFamily(command).peak_megabytes();
    };
    time_of(first);
    time_of(second);
    std::vector<double> firsts;
    std::vector<double> seconds;
    while (state.KeepRunning()) {
        firsts.push_back(time_of(first));
        seconds.push_back(time_of(second));
    }
    return {{median(firsts), memory_of(first)}, {median(seconds), memory_of(second)}};
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace glibview::bench

BENCHMARK_MAIN();
