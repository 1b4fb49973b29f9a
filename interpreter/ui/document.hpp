#pragma once

#include "tuning/unsaved_values.hpp"
#include "tuning/user_overrides.hpp"
#include "ui/diagnosis.hpp"
#include "ui/inspector/inspection.hpp"
#include "ui/live_picture.hpp"

#include <set>

namespace glibview::ui {

/// The size of the scene's picture in the window, and the pointer's position in it.
struct ViewportSettings {
    glm::ivec2 size{1};
    int samples = 1;
    float density = 1;
    std::optional<glm::vec2> pointer;     ///< The value of u_mouse, once the pointer has been in the view.
    std::optional<glm::vec2> first_press; ///< The position from --mouse, until the user presses a button.
    glm::dvec4 drag{0};                   ///< The value of Shadertoy's iMouse; see FrameParams::drag.
};

/// The texts of the scene's MessageBox commands, and the window's own notices.
struct MessageBoxes {
    std::vector<std::string> visible; ///< The texts that the user has not dismissed yet.
    std::set<std::string> seen;
};

/// An open scene: its files and its engine, what the user has done to it, and its picture.
///
/// In each frame of the window, call adopt_shown_version(), let the panels edit `overrides`,
/// and then call refresh_picture().
struct Document {
    Document(Path file, std::optional<Path> example, const load::LoadOptions& options,
             const std::function<void()>& wake);

    LiveScene live;
    bool is_example = false; ///< The scene is a bundled example that was chosen in the window.
    /// The version that `overrides` and the panels refer to. Null until the first load has ended.
    std::shared_ptr<const SceneVersion> version;

    tuning::UserOverrides overrides;
    bool stores_unsaved = true;
    std::optional<tuning::UnsavedValues> unsaved;
    std::optional<scene::View>
        initial_view; ///< The view to start with, which waits until the first load has ended.
    std::optional<std::string> preset; ///< The name from --preset, which waits until the scene has no errors.
    /// The settings from --set. Each waits until the scene has its uniform.
    std::vector<std::string> settings;

    ViewportSettings viewport;
    LivePicture picture;
    PictureDiagnoser diagnosis;
    engine::Pending<engine::PickResult> picking;
    std::vector<tuning::Gesture>
        gestures; ///< Gestures that wait for `picking`, which decides what they move.
    InspectorState inspection;
    MessageBoxes messages;

    const load::SceneSummary& summary() const { return *version->summary; }
    const scene::Scene& scene() const { return summary().scene; }
    render::FrameParams frame() const;
};

struct ReloadResult {
    Diagnostics warnings;     ///< Problems with the options, or with the stored unsaved values.
    std::size_t restored = 0; ///< How many unsaved values were restored from the last run.
};

/// Carries the user's values and view over to the version that `live` now shows.
ReloadResult adopt_shown_version(Document& document);

/// Whether the scene moves and the clock is playing, so that frames must be drawn one after another.
bool is_animating(const Document& document);

void refresh_picture(Document& document);

/// The value that a control shows: the user's, else the file's, else the shader's own.
scene::Value current_value(const Document& document, std::size_t program, const load::Control& control);
/// The value that the shader itself gives the uniform. Empty if the .glib sets the uniform.
scene::Value initial_value(const Document& document, const load::Control& control);

void step_clock(Document& document, int frames);
void rewind_clock(Document& document);

} // namespace glibview::ui
