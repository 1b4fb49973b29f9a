#pragma once

#include "base/result.hpp"
#include "load/loader.hpp"
#include "scene/view.hpp"

#include <optional>

namespace glibview::ui {

/// Which bars and panels surround the picture.
enum class Chrome {
    full,
    viewer, ///< The panels of an exported page, with nothing that changes a file or opens another.
    none,
};

struct WindowOptions {
    std::optional<Path> scene;    ///< The file to open. Without one, the start screen is shown.
    std::optional<Path> fallback; ///< A bundled example, shown until `scene` exists.
    load::LoadOptions load;
    std::optional<double> seconds;  ///< --time: the clock starts there, paused.
    std::optional<glm::ivec2> size; ///< --size: the size of the scene's view, in pixels.
    std::optional<glm::vec2> mouse; ///< --mouse: where u_mouse starts.
    std::optional<int> samples;
    std::optional<scene::View> view;
    bool plays = false;       ///< The clock plays on from `seconds`, and does not start paused.
    bool as_rendered = false; ///< The picture is the one that `render --time` gives at its size.
    Chrome chrome = Chrome::full;
};

/// Returns when the user closes the window. Fails only if there is no display or no OpenGL.
Status run_window(const WindowOptions& options);

} // namespace glibview::ui
