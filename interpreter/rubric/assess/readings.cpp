#include "rubric/assess/readings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace glibview::rubric {
namespace {

constexpr float no_reading = std::numeric_limits<float>::quiet_NaN();

} // namespace

float total_count(std::span<const debug::PipelineStatistics> shapes, const Measure& measure) {
    float sum = 0;
    for (const debug::PipelineStatistics& shape : shapes)
        sum += static_cast<float>((shape.*measure.of_pipeline).value_or(0));
    return shapes.empty() ? no_reading : sum;
}

float probed_value(const debug::Probe& probe, const MeasureCall& call) {
    if (!probe.listing || probe.listing->files.empty())
        return no_reading;
    float last = no_reading;
    for (const glsl::AnnotatedLine& line : probe.listing->files.front().lines) {
        for (const glsl::WatchedValue& value : line.values) {
            if (value.name == call.variable && call.component < value.numbers.size())
                last = static_cast<float>(value.numbers[call.component]);
        }
    }
    return last;
}

std::string reading_text(float reading) {
    if (std::isnan(reading))
        return "unknown";
    constexpr float rounding_error = 1e-6F;
    return std::abs(reading) >= 100 || std::abs(reading) < rounding_error
               ? fmt::format("{:.0f}", std::round(reading) + 0.F)
               : fmt::format("{:.3g}", reading);
}

} // namespace glibview::rubric
