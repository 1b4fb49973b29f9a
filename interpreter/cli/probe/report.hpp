#pragma once

#include "debug/inspector.hpp"

#include <cstdio>

namespace glibview {

constexpr PerStage<std::string_view> stage_words{
    {"vertex", "tess-control", "tess-evaluation", "geometry", "fragment"}};

/// Returns the pixel's colour, depth and draw, followed by the shaders annotated with their values. `styled`
/// adds a terminal's colours.
std::string probe_text(const Scene& scene, const ProbeRequest& request, const Probe& probe, bool styled);

/// Returns the probe as one JSON object, which docs/reference/command-line.md describes.
std::string probe_json(const Scene& scene, const ProbeRequest& request, const Probe& probe);

/// Whether the stream is a terminal that can show colours, and NO_COLOR is not set.
bool wants_color(std::FILE* stream);

} // namespace glibview
