#pragma once

#include "base/result.hpp"
#include "load/loader.hpp"
#include "scene/view.hpp"

#include <optional>

namespace glibview::ui {

/// What there is round the picture.
enum class Chrome {
    full,
    viewer, ///< An exported page's: nothing that changes a file, or opens another.
    none,
};

struct WindowOptions {
    std::optional<Path> scene;    ///< Without one, the start screen.
    std::optional<Path> fallback; ///< A bundled example, shown until `scene` exists.
    LoadOptions load;
    std::optional<double> seconds;  ///< --time: the clock starts there, paused.
    std::optional<glm::ivec2> size; ///< --size: of the scene's view, in pixels.
    std::optional<glm::vec2> mouse; ///< --mouse: where u_mouse starts.
    std::optional<int> samples;
    std::optional<View> view;
    bool plays = false;       ///< From `seconds`, after all.
    bool as_rendered = false; ///< The picture is the one that `render --time` gives at its size.
    Chrome chrome = Chrome::full;
};

/// Returns when the user closes the window. Fails only if there is no display or no OpenGL.
Status run_window(const WindowOptions& options);

} // namespace glibview::ui
