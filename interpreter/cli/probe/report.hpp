#pragma once

#include "debug/inspector.hpp"

#include <cstdio>

namespace glibview::cli {

constexpr scene::PerStage<std::string_view> stage_words{
    {"vertex", "tess-control", "tess-evaluation", "geometry", "fragment"}};

/// Returns the pixel's colour, depth and draw, followed by the shaders annotated with their values. `styled`
/// adds a terminal's colours.
std::string probe_text(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe, bool styled);

/// Returns the probe as one JSON object, which docs/reference/command-line.md describes.
std::string probe_json(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe);

/// Whether the stream is a terminal that can show colours, and NO_COLOR is not set.
bool wants_color(std::FILE* stream);

} // namespace glibview::cli
