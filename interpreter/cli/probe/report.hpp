#pragma once

#include "debug/inspector.hpp"

#include <cstdio>

namespace glibview::cli {

constexpr scene::PerStage<std::string_view> stage_words{
    {"vertex", "tess-control", "tess-evaluation", "geometry", "fragment", "compute"}};

struct TextStyle {
    bool has_colors = false; ///< Use a terminal's colours.
    bool shows_cost = false; ///< Give each line's share of the statements that ran.
};

/// Where a trace stops that is not complete.
struct TraceCut {
    Location where;
    std::size_t steps = 0; ///< The steps that are printed.
};

std::optional<TraceCut> cut_of(const glsl::Trace& trace);

/// Returns the pixel's colour, depth and draw, followed by the shaders annotated with their values, each with
/// its trace if it has one.
std::string probe_text(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe, TextStyle style);

/// Returns the probe as one JSON object, which docs/reference/command-line.md describes.
std::string probe_json(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe);

/// Whether the stream is a terminal that can show colours, and NO_COLOR is not set.
bool wants_color(std::FILE* stream);

} // namespace glibview::cli
