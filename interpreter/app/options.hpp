#pragma once

#include "load/loader.hpp"
#include "scene/view.hpp"

#include <optional>

namespace glibview::app {

/// How much the user can do besides looking at the picture, from the most to the least.
enum class Chrome {
    full,
    viewer, ///< The panels of an exported page, with nothing that changes a file or opens another.
    none,   ///< The picture alone, which can be turned.
};

/// The first scene, and how it starts. The values, the view and the time don't apply to later scenes.
struct StartOptions {
    std::optional<Path> scene;
    std::optional<Path> fallback; ///< A bundled example, shown until `scene` exists.
    load::LoadOptions load;
    std::optional<double> seconds;  ///< --time: the clock starts there, paused.
    std::optional<glm::ivec2> size; ///< --size: the size of the scene's view, in pixels.
    std::optional<glm::vec2> mouse; ///< --mouse: where u_mouse starts.
    std::optional<int> samples;
    std::optional<scene::View> view;
    bool plays = false;       ///< The clock plays on from `seconds`, and does not start paused.
    bool as_rendered = false; ///< The picture is the one that `render --time` gives at its size.
    /// The user's unsaved values win over `load.settings`, as they do over those of an exported page.
    bool prefers_unsaved = false;
    /// The scene was open a moment ago, so its unsaved values come back with no notice and no step to undo.
    bool is_resumed = false;
};

/// What stays the same for as long as the application runs.
struct Environment {
    Chrome chrome = Chrome::full;
    bool has_command_key = false; ///< The keyboard is a Mac's, so shortcuts are written with Cmd.
    Path unsaved_folder;          ///< The folder for unsaved values. If it is empty, they are not stored.
    Path recent_list;             ///< The file that lists recent scenes. If it is empty, there is no list.
    /// The engine draws straight to the screen, and Pictures::scene stays null. See render::Screen.
    bool has_screen = false;
};

/// Tells the user that an example is shown in place of `scene`.
std::string fallback_notice(const Path& scene);

} // namespace glibview::app
