#pragma once

#include "base/result.hpp"
#include "base/source.hpp"

#include <vector>

// The JSON file in which Shadertoy's site and its API give a shader with all of its tabs.
namespace glibview::glsl {

struct ShadertoyChannel {
    int number = 0;
    std::string kind; ///< "buffer", "texture", "keyboard", "cubemap", "music" and others.
    std::string tab;  ///< The tab that a buffer shows. Empty if the export lacks it.
    std::string file; ///< The name of a texture's picture, without the site's folders.
    bool clamps = false;
    bool is_nearest = false;
};

struct ShadertoyTab {
    std::string name; ///< "Image", or "Buffer A" and so on.
    Source code;      ///< The path is the export's, then '#' and the tab's name.
    std::vector<ShadertoyChannel> channels;
};

struct ShadertoyExport {
    std::vector<ShadertoyTab> tabs; ///< The tabs in the order of drawing, so Image is the last.
    Source common;                  ///< Null if there is no Common tab.
};

bool is_shadertoy_export(const Source& file);

/// Reads the tabs of an export. A failure has its own code and place.
Result<ShadertoyExport> read_shadertoy_export(const Source& file);

} // namespace glibview::glsl
