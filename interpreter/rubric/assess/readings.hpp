#pragma once

#include "rubric/measures/measures.hpp"
#include "rubric/rubric.hpp"

// A reading is the number that a measure gives. It is NaN if there is nothing to measure.
namespace glibview::rubric {

/// The sum over all the shapes of the pipeline count that the measure names.
float total_count(std::span<const debug::PipelineStatistics> shapes, const Measure& measure);

/// The value of the call's variable, on the last line that gives it one.
float probed_value(const debug::Probe& probe, const MeasureCall& call);

/// Formats a reading as "0.125", "4096" or "unknown".
std::string reading_text(float reading);

} // namespace glibview::rubric
