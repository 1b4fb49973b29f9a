#pragma once

#include "app/document/diagnosis.hpp"
#include "app/document/inspection.hpp"
#include "app/document/live_picture.hpp"
#include "app/document/picture_checks.hpp"
#include "app/document/work_check.hpp"
#include "tuning/unsaved_values.hpp"
#include "tuning/user_overrides.hpp"

#include <set>

namespace glibview::app {

/// The size of the scene's picture in the window, and the pointer's position in it.
struct ViewportSettings {
    glm::ivec2 size{1};
    int samples = 1;
    float density = 1;
    std::optional<glm::vec2> pointer;     ///< The value of u_mouse, once the pointer has been in the view.
    std::optional<glm::vec2> first_press; ///< The position from --mouse, until the user presses a button.
    glm::dvec4 drag{0};                   ///< The value of Shadertoy's iMouse; see FrameParams::drag.
};

/// The pointer in the picture. Positions are in pixels of what is on show, from the lower left.
struct PointerState {
    std::optional<glm::vec2> position;   ///< Unset while the pointer is elsewhere.
    std::optional<PointerButton> button; ///< The button that went down in the picture, until it is let go.
    glm::vec2 pressed_at{0};
    bool is_click = false; ///< The press has not become a drag.
};

/// The texts of the scene's MessageBox commands, and the window's own notices.
struct MessageBoxes {
    std::vector<std::string> visible; ///< The texts that the user has not dismissed yet.
    std::set<std::string> seen;
};

struct WorkScoreModel;

/// The runs of Check my work. Each of these may be null.
struct WorkChecks {
    std::unique_ptr<WorkCheck> running;
    std::unique_ptr<WorkCheck> finished;
    std::shared_ptr<const WorkScoreModel> score; ///< The result of `finished`.
};

/// An open scene: its files and its engine, what the user has done to it, and its picture.
struct Document {
    Document(Host& host, Path file, std::optional<Path> example, const load::LoadOptions& options);

    LiveScene live;
    bool is_example = false; ///< The scene is a bundled example that was chosen in the window.
    /// The version that `overrides` and the panels refer to. Null until the first load has ended.
    std::shared_ptr<const SceneVersion> version;

    tuning::UserOverrides overrides;
    Path unsaved_folder;
    std::optional<tuning::UnsavedValues> unsaved;
    std::optional<scene::View>
        initial_view; ///< The view to start with, which waits until the first load has ended.
    std::optional<std::string> preset; ///< The name from --preset, which waits until the scene has no errors.
    /// The settings from --set. Each waits until the scene has its uniform.
    std::vector<std::string> settings;
    bool prefers_unsaved = false; ///< See StartOptions.
    bool is_resumed = false;      ///< See StartOptions.
    /// These two wait until no load is under way.
    std::vector<tuning::Snapshot> snapshots_to_restore;
    bool reloads_values = false;
    glm::dvec3 typed_degrees{0}; ///< The angles that the user last gave a rotation.

    ViewportSettings viewport;
    PointerState pointer;
    LivePicture picture;
    PictureDiagnoser diagnosis;
    PictureChecker checks;
    engine::Pending<engine::PickResult> picking;
    std::vector<tuning::Gesture>
        gestures; ///< Gestures that wait for `picking`, which decides what they move.
    InspectorState inspection;
    MessageBoxes messages;
    WorkChecks work_checks;
    std::vector<std::string> nearby_models; ///< The models beside shaders that have no scene.
    std::optional<FileStamp> models_listed; ///< The folder's stamp when `nearby_models` was listed.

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

/// Moves the view by the gestures that have come, unless they wait for an object to be picked.
void apply_gestures(Document& document);

void step_clock(Document& document, int frames);
void rewind_clock(Document& document);

} // namespace glibview::app
