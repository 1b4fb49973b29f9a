#pragma once

#include "process_family.hpp"

#include <benchmark/benchmark.h>

#include <chrono>
#include <functional>
#include <vector>

namespace glibview::bench {

struct Cost {
    double milliseconds = 0;
    double peak_megabytes = 0;
};

/// Runs two commands by turns for each of the benchmark's iterations, after once to warm the caches. Gives
/// the median time of each, and its memory in one more run. `before_each` is not timed.
std::pair<Cost, Cost> compare(
    benchmark::State& state, const Command& first, const Command& second,
    const std::function<void()>& before_each = [] {});

double median(std::vector<double> values);

template <class Work>
double milliseconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace glibview::bench
