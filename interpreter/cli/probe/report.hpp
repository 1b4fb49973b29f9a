#pragma once

#include "render/inspect/inspector.hpp"

#include <cstdio>

namespace glibview {

constexpr PerStage<std::string_view> stage_words{
    {"vertex", "tess-control", "tess-evaluation", "geometry", "fragment"}};

/// The pixel's facts, then the annotated listing. `styled` adds a terminal's colours.
std::string probe_text(const Scene& scene, const ProbeRequest& request, const Probe& probe, bool styled);

/// The same as one JSON object, which docs/students/debugging.md describes.
std::string probe_json(const Scene& scene, const ProbeRequest& request, const Probe& probe);

/// Whether it is a terminal that takes colours, and NO_COLOR doesn't forbid them.
bool wants_color(std::FILE* stream);

} // namespace glibview
