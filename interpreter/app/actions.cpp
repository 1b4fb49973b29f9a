#include "app/actions.hpp"

#include "app/handlers.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

constexpr bool is_in_browser = system::this_system == system::System::browser;

struct ActionRow {
    Action action;
    std::vector<std::string_view> keys; ///< Each is written as in "Ctrl+Shift+ArrowLeft".
    const char* description;
    void (*run)(Workspace&);
    Chrome least_chrome = Chrome::viewer; ///< The action exists with this chrome, and with any fuller one.
    bool needs_scene = true;
};

void toggle(bool& flag) {
    flag = !flag;
}

void reload_scene(Workspace& workspace) {
    workspace.document->live.reload();
    show_toast(workspace, "Reloaded. The scene also reloads by itself when you save a file");
}

void undo_step(Workspace& workspace) {
    if (!workspace.document->overrides.undo())
        show_toast(workspace, "Nothing to undo");
}

void redo_step(Workspace& workspace) {
    if (!workspace.document->overrides.redo())
        show_toast(workspace, "Nothing to redo");
}

void toggle_playing(Workspace& workspace) {
    tuning::AnimationClock& clock = workspace.document->overrides.clock;
    clock.play(!clock.playing());
}

void toggle_perspective(Workspace& workspace) {
    std::optional<bool>& perspective = workspace.document->overrides.view.perspective;
    perspective = !perspective.value_or(workspace.document->scene().camera.perspective);
}

void toggle_nan_highlight(Workspace& workspace) {
    InspectorState& inspection = workspace.document->inspection;
    inspection.highlights_nan = !inspection.highlights_nan || !inspection.is_open;
    inspection.is_open = true;
}

template <tuning::DragTarget target>
void choose_target(Workspace& workspace) {
    workspace.document->overrides.set_drag_target(target);
}

template <int x, int y>
void turn_by_key(Workspace& workspace) {
    constexpr float step_radians = glm::radians(5.0F);
    nudge_view(workspace, {.rotation_radians = step_radians * glm::vec2(x, y)});
}

template <int x, int y>
void pan_by_key(Workspace& workspace) {
    nudge_view(workspace, {.pan = 0.02F * glm::vec2(x, y)});
}

template <int steps>
void zoom_by_key(Workspace& workspace) {
    nudge_view(workspace, {.zoom = std::exp(0.08F * steps)});
}

template <int x, int y>
void move_pin_by_key(Workspace& workspace) {
    move_pin(workspace, {x, y});
}

template <glsl::StepKind kind, glsl::Direction direction = glsl::Direction::forwards>
void step_by_key(Workspace& workspace) {
    step_debugger(workspace, kind, direction);
}

std::vector<ActionRow> window_actions() {
    using enum Action;
    return {
        {open, {"Ctrl+l", "Ctrl+o"}, "Open a scene", show_start_screen, Chrome::full, false},
        {reload, {"Ctrl+r"}, "Reload every file now", reload_scene},
        {edit, {"Ctrl+e"}, "Open the .glib in your editor", [](Workspace& w) { edit_at(w, {}); }},
        {save, {"Ctrl+s"}, "Save the values into the .glib", save_values, Chrome::full},
        {undo, {"Ctrl+z"}, "Undo a change of values or view", undo_step},
        {redo, {"Ctrl+Shift+z", "Ctrl+y"}, "Redo a change", redo_step},
        {hardcopy, {"Ctrl+p"}, "Save a picture", show_hardcopy_form},
        {export_page, {"Ctrl+d"}, "Save the scene as a web page", start_export, Chrome::full},
        {check_work, {"Ctrl+k"}, "Check my work, if there is a rubric", start_work_check},
        {panel, {"Ctrl+b"}, "Hide or show the panel", [](Workspace& w) { toggle(w.show_panel); }},
        {problems, {"Ctrl+j"}, "Hide or show the problems", [](Workspace& w) { toggle(w.show_problems); }},
        {quit, {"Ctrl+q"}, "Quit", [](Workspace& w) { w.quitting = true; }, Chrome::full, false},
        {keys, {"F1"}, "List the keys", [](Workspace& w) { w.dialog = Dialog::keys; }, Chrome::viewer, false},
        {play, {" "}, "Play or pause", toggle_playing, Chrome::none},
        {step_back, {"ArrowLeft"}, "One frame back", [](Workspace& w) { step_clock(*w.document, -1); }},
        {step_forward, {"ArrowRight"}, "One frame forward", [](Workspace& w) { step_clock(*w.document, 1); }},
        {rewind, {"Home"}, "Back to the start", [](Workspace& w) { rewind_clock(*w.document); }},
    };
}

std::vector<ActionRow> letter_actions() {
    using enum Action;
    using tuning::DragTarget;
    return {
        {eye, {"e"}, "Drag the Eye transformation", choose_target<DragTarget::eye>},
        {global, {"g"}, "Drag the Global transformation", choose_target<DragTarget::global>},
        {texture, {"t"}, "Drag the Texture transformation", choose_target<DragTarget::texture>},
        {object, {"o"}, "Pick an object, and drag it", choose_target<DragTarget::object>},
        {frame,
         {"f"},
         "Fit the whole scene in the view",
         [](Workspace& w) { w.document->overrides.frame_scene(); },
         Chrome::none},
        {reset_view,
         {"r"},
         "Reset the view",
         [](Workspace& w) { w.document->overrides.reset_view(); },
         Chrome::none},
        {axes, {"a"}, "Axes", [](Workspace& w) { toggle(w.document->overrides.view.axes); }},
        {perspective, {"p"}, "Perspective", toggle_perspective},
        {wireframe, {"w"}, "Wireframe", [](Workspace& w) { toggle(w.document->overrides.view.wireframe); }},
        {labels, {"l"}, "Variable labels", [](Workspace& w) { toggle(w.show_labels); }},
        {inspect,
         {"i"},
         "Open or close the inspector",
         [](Workspace& w) { toggle(w.document->inspection.is_open); }},
        {highlight_nan, {"n"}, "Highlight NaN and infinity", toggle_nan_highlight},
        {Action::debug, {"d"}, "Start or stop stepping through the shader", toggle_debugging},
        {record, {"v"}, "Start or stop recording a video", toggle_recording},
        {save_preset, {"k"}, "Save the view and the values as a preset", show_preset_form, Chrome::full},
    };
}

/// These do from the keyboard what the pointer does in the picture.
std::vector<ActionRow> pointer_actions() {
    using enum Action;
    return {
        {turn_left, {"Shift+ArrowLeft"}, "Turn left", turn_by_key<-1, 0>, Chrome::none},
        {turn_right, {"Shift+ArrowRight"}, "Turn right", turn_by_key<1, 0>, Chrome::none},
        {turn_up, {"Shift+ArrowUp"}, "Turn up", turn_by_key<0, 1>, Chrome::none},
        {turn_down, {"Shift+ArrowDown"}, "Turn down", turn_by_key<0, -1>, Chrome::none},
        {pan_left, {"Ctrl+Shift+ArrowLeft"}, "Pan left", pan_by_key<-1, 0>, Chrome::none},
        {pan_right, {"Ctrl+Shift+ArrowRight"}, "Pan right", pan_by_key<1, 0>, Chrome::none},
        {pan_up, {"Ctrl+Shift+ArrowUp"}, "Pan up", pan_by_key<0, 1>, Chrome::none},
        {pan_down, {"Ctrl+Shift+ArrowDown"}, "Pan down", pan_by_key<0, -1>, Chrome::none},
        {zoom_in, {"+", "="}, "Zoom in", zoom_by_key<1>, Chrome::none},
        {zoom_out, {"-"}, "Zoom out", zoom_by_key<-1>, Chrome::none},
        {pick, {"Enter"}, "Pick the pixel in the middle, or at the pin", pick_by_key},
        {pin_left, {"Ctrl+ArrowLeft"}, "Move the pin left", move_pin_by_key<-1, 0>},
        {pin_right, {"Ctrl+ArrowRight"}, "Move the pin right", move_pin_by_key<1, 0>},
        {pin_up, {"Ctrl+ArrowUp"}, "Move the pin up", move_pin_by_key<0, 1>},
        {pin_down, {"Ctrl+ArrowDown"}, "Move the pin down", move_pin_by_key<0, -1>},
    };
}

/// F11, with which many debuggers step into a call, is a browser's key for the full screen.
std::vector<ActionRow> step_actions() {
    using enum Action;
    using glsl::StepKind;
    return {
        {debug_back, {"F9"}, "Step back", step_by_key<StepKind::over, glsl::Direction::backwards>},
        {debug_over, {"F10"}, "Step over: run this statement", step_by_key<StepKind::over>},
        {debug_into, {"F7"}, "Step into the function that this statement calls", step_by_key<StepKind::into>},
        {debug_out, {"Shift+F7"}, "Step out of this function", step_by_key<StepKind::out>},
    };
}

/// The actions that there are in this environment.
std::vector<ActionRow> action_rows(const Environment& environment) {
    std::vector<ActionRow> rows;
    for (const auto group : {window_actions, letter_actions, pointer_actions, step_actions}) {
        std::ranges::copy_if(group(), std::back_inserter(rows), [&](const ActionRow& row) {
            return environment.chrome <= row.least_chrome && !(is_in_browser && row.action == Action::quit);
        });
    }
    return rows;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool has_prefix = text.starts_with(prefix);
    text.remove_prefix(has_prefix ? prefix.size() : 0);
    return has_prefix;
}

Shortcut parse_shortcut(std::string_view key, const Environment& environment) {
    const bool command = take_prefix(key, "Ctrl+");
    const bool shift = take_prefix(key, "Shift+");
    const bool is_letter = key.size() == 1 && key[0] >= 'a' && key[0] <= 'z';
    const bool is_sign = key.size() == 1 && !is_letter && key != " ";
    std::string_view name = key == " " ? "Space" : key;
    const bool is_arrow = take_prefix(name, "Arrow");

    Focus reach = is_letter || is_sign ? Focus::widget : Focus::scene;
    const bool is_function_key = key.size() > 1 && key[0] == 'F';
    if (is_function_key || (command && is_letter && key != "z" && key != "y"))
        reach = Focus::text;
    const char* modifier = environment.has_command_key ? "Cmd+" : "Ctrl+";
    return {
        std::string(key),
        command,
        is_sign ? std::nullopt : std::optional(shift),
        is_arrow || is_sign || (is_function_key && key != "F1"),
        reach,
        fmt::format("{}{}{}", command ? modifier : "", shift ? "Shift+" : "",
                    is_letter ? std::string(1, static_cast<char>(key[0] - 'a' + 'A')) : std::string(name))};
}

} // namespace

std::vector<ActionModel> available_actions(const Environment& environment) {
    std::vector<ActionModel> models;
    for (const ActionRow& row : action_rows(environment)) {
        ActionModel model{row.action, row.description, row.description};
        for (const std::string_view key : row.keys) {
            // A page leaves the address bar and reloading to the browser.
            if (!is_in_browser || (key != "Ctrl+l" && key != "Ctrl+r"))
                model.shortcuts.push_back(parse_shortcut(key, environment));
        }
        if (!model.shortcuts.empty())
            model.tooltip += fmt::format(" ({})", model.shortcuts[0].label);
        models.push_back(std::move(model));
    }
    return models;
}

const ActionModel* find_action(const std::vector<ActionModel>& actions, Action action) {
    const auto found = std::ranges::find(actions, action, &ActionModel::action);
    return found == actions.end() ? nullptr : &*found;
}

void handle(Workspace& workspace, const command::Run& run) {
    const std::vector<ActionRow> rows = action_rows(workspace.environment);
    const auto row = std::ranges::find(rows, run.action, &ActionRow::action);
    if (row == rows.end())
        return;
    if (run.action == Action::undo || run.action == Action::redo)
        end_step(workspace); // A host that keeps the history must first learn of the latest step.
    if (!workspace.host.take_over(run.action) && (workspace.has_scene() || !row->needs_scene))
        row->run(workspace);
}

} // namespace glibview::app
