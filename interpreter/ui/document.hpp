#pragma once

#include "render/renderer.hpp"
#include "ui/carry_over.hpp"
#include "ui/clock.hpp"
#include "ui/inspector/inspection.hpp"
#include "ui/live_loader.hpp"
#include "ui/navigation.hpp"

#include <set>

namespace glibview::ui {

/// An open scene: what is on show, and all that the user has done to it, which outlasts reloads.
///
/// Life cycle, each frame: take_reload(); the panels edit `frame` and `clock`; refresh_picture().
struct Document {
    Document(Path file, std::optional<Path> example, const LoadOptions& options, std::function<void()> wake);

    Path path;
    std::optional<Path> fallback; ///< The bundled example that is on show because `path` doesn't exist yet.
    bool is_example = false;      ///< `path` is a bundled one, chosen in the window.
    LiveLoader loader;
    /// What Save last wrote over the text of `loaded`. While a shader is broken, no reload takes it up.
    std::optional<std::string> saved_text;

    /// The last load without errors or, until there is one, the newest. Null until the first has ended.
    std::shared_ptr<const LoadedScene> loaded;
    std::shared_ptr<GpuScene> gpu;
    bool loaded_is_good = false;
    /// The last load that drew something and had no errors. A file is often empty for a moment as it is
    /// saved.
    std::shared_ptr<const LoadedScene> last_good;
    std::shared_ptr<GpuScene> last_good_gpu;
    bool stale = false; ///< A newer load than `loaded` has errors.

    std::shared_ptr<const LoadedScene> newest;
    Diagnostics problems; ///< Of the newest load.

    Frame frame;
    std::optional<glm::vec2> pointer; ///< u_mouse, once the pointer has been in the view.
    Clock clock;
    Navigation navigation;
    ValueHistory history;
    ObjectHistory objects;
    std::vector<std::string> settings; ///< From --set; each waits until the scene has its uniform.

    std::vector<std::string> messages; ///< On show until dismissed.
    std::set<std::string> messages_seen;

    Inspection inspection;
    std::size_t pictures_drawn = 0; ///< What the inspector has found holds until this changes.

    std::shared_ptr<Canvas> canvas;
    std::optional<Frame> drawn; ///< What `canvas` holds. Reset it to have the scene drawn again.
    Status draw_status;
    bool drawn_only_once = false; ///< Since the load.
};

/// Adopts the loader's newest scene, if there is one. Returns whether there was.
bool take_reload(Document& document, const Driver& driver);

/// Whether frames must follow one another.
bool is_animating(const Document& document);

/// Draws the scene into the canvas, unless that already holds this frame.
void refresh_picture(Document& document);

/// The value that a control shows: the user's, else the file's, else the shader's own.
Value current_value(const Document& document, std::size_t program, const Control& control);

/// Whether the user has set any uniform of the scene on show.
bool has_set_values(const Document& document);

void step_clock(Document& document, int frames);
void rewind_clock(Document& document);
/// Leaving Object lets go of the picked one.
void choose_handle(Document& document, Handle handle);
void frame_scene(Document& document);
void reset_view(Document& document);

} // namespace glibview::ui
