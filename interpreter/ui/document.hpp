#pragma once

#include "tuning/tuning.hpp"
#include "tuning/unsaved_values.hpp"
#include "ui/diagnosis.hpp"
#include "ui/inspector/inspection.hpp"
#include "ui/live_picture.hpp"

#include <set>

namespace glibview::ui {

/// How the window frames a scene.
struct Framing {
    glm::ivec2 size{1};
    int samples = 1;
    float density = 1;
    std::optional<glm::vec2> pointer;     ///< u_mouse, once the pointer has been in the view.
    std::optional<glm::vec2> first_press; ///< From --mouse, until there is a true one.
    glm::dvec4 drag{0};                   ///< As in Frame.
};

/// MessageBox's texts, and our own.
struct Messages {
    std::vector<std::string> on_show; ///< Until dismissed.
    std::set<std::string> seen;
};

/// An open scene: its files and its engine, what the user has done to it, and its picture.
///
/// Life cycle, each frame: follow_files(); the panels edit `tuning`; refresh_picture().
struct Document {
    Document(Path file, std::optional<Path> example, const LoadOptions& options,
             const std::function<void()>& wake);

    LiveScene live;
    bool is_example = false; ///< It is a bundled one, chosen in the window.
    /// The version that `tuning` and the panels go by. Null until the first load has ended.
    std::shared_ptr<const SceneVersion> version;

    Tuning tuning;
    bool keeps_unsaved = true;
    std::optional<UnsavedValues> unsaved;
    std::optional<View> first_view;    ///< Until the first load has ended.
    std::optional<std::string> preset; ///< From --preset; it waits until the scene has no errors.
    std::vector<std::string> settings; ///< From --set; each waits until the scene has its uniform.

    Framing framing;
    LivePicture picture;
    Diagnosis diagnosis;
    engine::Pending<engine::Picked> picking;
    std::vector<Gesture> gestures; ///< They wait for `picking`, which decides what they move.
    Inspection inspection;
    Messages messages;

    const SceneSummary& summary() const { return *version->summary; }
    const Scene& scene() const { return summary().scene; }
    Frame frame() const;
};

struct FileNews {
    Diagnostics remarks;      ///< On the settings, and on the unsaved values.
    std::size_t restored = 0; ///< Values, from the last run.
};

/// Takes the user's tuning on to the version that `live` now shows.
FileNews follow_files(Document& document);

/// Whether frames must follow one another.
bool is_animating(const Document& document);

void refresh_picture(Document& document);

/// The value that a control shows: the user's, else the file's, else the shader's own.
Value current_value(const Document& document, std::size_t program, const Control& control);
/// The shader's own. Empty if the file sets it.
Value initial_value(const Document& document, const Control& control);

void step_clock(Document& document, int frames);
void rewind_clock(Document& document);

} // namespace glibview::ui
