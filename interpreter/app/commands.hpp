#pragma once

#include "app/actions.hpp"
#include "scene/stage.hpp"
#include "tuning/navigation.hpp"
#include "tuning/snapshot.hpp"

#include <variant>

// All that a user can do. A command is plain data, so a web page can send one from another thread. By the
// time that it arrives, the scene may have changed. A command about something that no longer exists does
// nothing.
namespace glibview::app {

enum class SliderKind { uniform, scale, background, clock, slice };

/// Names a slider of any panel.
struct SliderId {
    SliderKind kind = SliderKind::uniform;
    scene::ParameterKey key; ///< The uniform, if `kind` is `uniform`.
};

/// Names a variable of a shader.
struct VariableId {
    std::string name;
    Path file;
    std::optional<int> line; ///< With no line, the variable's final value is meant.
};

enum class PointerButton { primary, secondary, middle };
enum class VideoFormat { mp4, gif };

struct ThumbnailWish {
    std::size_t texture = 0; ///< The value of TextureModel::texture.
    glm::ivec2 size_pixels{1};
};

struct HardcopyOptions {
    glm::ivec2 size{1};
    bool labels = false;
    bool axes = false;
};

namespace command {

struct Run {
    Action action = Action::keys;
};
/// Says whether a button or a finger is down, anywhere in the view. All that changes meanwhile is one step to
/// undo. Letting go ends the step at once.
struct Hold {
    bool is_held = false;
};
/// Goes back, or forward, to one side of a step. It waits for any load that is under way, and is no step
/// itself.
struct Restore {
    tuning::Snapshot snapshot;
};
/// Takes the unsaved values from their store again, since something else has changed them there.
struct ReloadValues {};

// The picture. Positions are in pixels of PictureModel::size, from the lower left, as gl_FragCoord counts.

/// Gives the room that there is for the picture. Nothing is drawn before the first of these.
struct Resize {
    glm::ivec2 room_pixels{1};
    float density = 1; ///< Pixels for each of the view's own units, such as a CSS pixel.
};
struct MovePointer {
    glm::vec2 position{0};
    bool shift = false;
    bool command = false; ///< Ctrl is held, or on a Mac, Cmd.
};
/// Presses a button where the pointer is.
struct PressPointer {
    PointerButton button = PointerButton::primary;
};
struct ReleasePointer {
    bool is_cancelled = false; ///< The press is no click, since it has become a pinch or a scroll.
};
struct LeavePicture {};
struct Scroll {
    glm::vec2 notches{0}; ///< Positive for scrolling left, or up.
    bool shift = false;
};
struct Pinch {
    float zoom = 1;
    glm::vec2 pan_pixels{0};
};

// Sliders and other controls.

/// Takes hold of a knob without moving it. That stops a slider which moves by itself.
struct GrabSlider {
    SliderId slider;
};
struct MoveSlider {
    SliderId slider;
    double fraction = 0; ///< The place along the track, from 0 to 1.
};
/// Moves a slider as an arrow key does: by hundredths of its track, or by whole numbers.
struct StepSlider {
    SliderId slider;
    int steps = 1;
};
/// Gives a slider a typed value, which may be outside its range.
struct SetSlider {
    SliderId slider;
    double value = 0;
};
/// Sets one number of a vector, a matrix or an array. A checkbox is 0 or 1.
struct SetNumber {
    scene::ParameterKey key;
    std::size_t index = 0;
    double number = 0;
};
struct SetColor {
    scene::ParameterKey key;
    glm::vec4 color{0, 0, 0, 1};
};
/// Goes back to the file's value.
struct ResetValue {
    scene::ParameterKey key;
};
struct ResetValues {
    std::optional<std::size_t>
        program; ///< The value of ProgramControls::program. If it is unset, all are reset.
};
struct ChoosePreset {
    std::string name;
};
/// Puts shaders that have no scene on another shape; see LoadOptions::shape.
struct ChooseShape {
    std::string shape;
};

// The View tab. The transformation is the one that dragging moves.

struct SetDragTarget {
    tuning::DragTarget target = tuning::DragTarget::eye;
};
struct SetRotation {
    glm::dvec3 degrees{0};
};
struct SetTranslation {
    glm::dvec3 translation{0};
};
struct ResetTransform {};
struct ResetBackground {};
struct SetSamples {
    int samples = 1;
};

// The inspector, and the Textures and Pipeline tabs.

/// Opens the inspector on the render target of a unit, or with no unit, on the window.
struct InspectUnit {
    std::optional<int> unit;
};
struct PinPixel {
    glm::ivec2 pixel{0};
};
/// Paints the scene with a variable, or with none, gives it its own colours again.
struct SetWatch {
    std::optional<VariableId> variable;
};
/// Paints the scene with an expression, which may end in ":LINE". Blank text gives it its own colours again.
struct PaintExpression {
    std::string text;
};
/// Paints how many statements each pixel runs.
struct PaintCost {};
struct SetWatchColumn {
    int column = 0;
};
struct SetWatchComponent {
    std::optional<int> component;
};
struct SetWatchRange {
    std::optional<glm::dvec2>
        range; ///< The low and the high end. If it is unset, the range follows the values.
};
struct ShowDiscarded {
    bool is_on = false;
};
struct SetStage {
    scene::Stage stage = scene::Stage::fragment;
};
struct SetInvocation {
    std::size_t index = 0;
};
struct SetArrows {
    std::optional<VariableId> variable;
};
struct SetArrowSpace {
    bool is_model_space = false;
};
/// Names the thumbnails that are in sight. No others are drawn.
struct ShowThumbnails {
    std::vector<ThumbnailWish> wishes;
};
struct SetTextureChannel {
    std::optional<int> channel; ///< From 0 for red to 3 for alpha. If it is unset, the colours are shown.
};
/// Says whether the Pipeline tab is in sight. Its counts are measured only while it is.
struct ShowPipeline {
    bool is_shown = false;
};

// The debugger. Actions start it, and take single steps.

struct GoToStop {
    std::size_t stop = 0;
};
struct GoToInvocation {
    std::size_t index = 0;
};
/// Goes to the next time that a line runs, or else the last. This starts the debugger if it is off.
struct RunToLine {
    Path file;
    int line = 1;
};
/// Shows the variables of a function of the call stack, counted from 0 for the innermost.
struct ChooseFrame {
    std::size_t index = 0;
};
/// Folds or unfolds a structure or an array.
struct ToggleVariable {
    std::string path;
};
/// Asks where a value of the trace came from, and goes to the statement that wrote it.
struct ShowOrigin {
    std::size_t invocation = 0;
    std::size_t step = 0;
};
/// Goes back to the place from which the last ShowOrigin was sent.
struct LeaveOrigin {};
struct ChooseLoop {
    std::size_t index = 0;
};
struct GoToIteration {
    std::size_t iteration = 0;
};
struct PlotColumn {
    std::size_t column = 0;
};
/// Marks the pixels of one of the checks' findings. With no index, it takes the marks away.
struct MarkProblem {
    std::optional<std::size_t> index;
};
struct StepToProblem {
    std::size_t index = 0;
};

// Files, notices and dialogs.

/// Opens the editor at a place in a file. If there is no such file, it opens the scene's own.
struct EditPlace {
    Path file;
    int line = 1;
    int column = 1;
};
/// Opens one of FilesModel::sources in the editor, even if it has not been written yet.
struct EditSource {
    Path file;
};
/// Opens the most suitable of the files, or puts shaders that have no scene on a model.
struct DropFiles {
    std::vector<Path> files;
};
/// Opens a file from the start screen, or goes to a folder there.
struct OpenPath {
    Path path;
};
/// Does what OpenPath does, with a path as the user typed it.
struct OpenTypedPath {
    std::string text;
};
struct CloseStartScreen {};
struct SetRecordingOptions {
    VideoFormat format = VideoFormat::mp4;
    bool labels = true;
};
struct DismissMessages {};
struct DismissToast {};
struct OpenToastFile {};
/// Takes the view that the reason for an empty picture suggests.
struct FollowReason {};
struct ExplainCode {
    std::string code;
};
struct EditHardcopy {
    std::string name;
    HardcopyOptions options;
};
struct SaveHardcopy {
    bool may_replace = false;
};
struct EditPresetName {
    std::string name;
};
struct SavePreset {
    bool may_replace = false;
};
struct CloseDialog {};
struct StopWorkCheck {};

using Command =
    std::variant<Run, Hold, Restore, ReloadValues, Resize, MovePointer, PressPointer, ReleasePointer,
                 LeavePicture, Scroll, Pinch, GrabSlider, MoveSlider, StepSlider, SetSlider, SetNumber,
                 SetColor, ResetValue, ResetValues, ChoosePreset, ChooseShape, SetDragTarget, SetRotation,
                 SetTranslation, ResetTransform, ResetBackground, SetSamples, InspectUnit, PinPixel, SetWatch,
                 PaintExpression, PaintCost, SetWatchColumn, SetWatchComponent, SetWatchRange, ShowDiscarded,
                 SetStage, SetInvocation, SetArrows, SetArrowSpace, ShowThumbnails, SetTextureChannel,
                 ShowPipeline, GoToStop, GoToInvocation, RunToLine, ChooseFrame, ToggleVariable, ShowOrigin,
                 LeaveOrigin, ChooseLoop, GoToIteration, PlotColumn, MarkProblem, StepToProblem, EditPlace,
                 EditSource, DropFiles, OpenPath, OpenTypedPath, CloseStartScreen, SetRecordingOptions,
                 DismissMessages, DismissToast, OpenToastFile, FollowReason, ExplainCode, EditHardcopy,
                 SaveHardcopy, EditPresetName, SavePreset, CloseDialog, StopWorkCheck>;

} // namespace command

using command::Command;

} // namespace glibview::app
