#include "ui/actions.hpp"

#include "system/environment.hpp"
#include "ui/platform/host.hpp"
#include "ui/sceneless.hpp"
#include "ui/widgets/gui.hpp"
#include "ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <array>

namespace glibview::ui {
namespace {

/// A page leaves the address bar, reloading, quitting and recording to the browser.
bool is_reserved_by_browser(const Shortcut& shortcut) {
    const ImGuiKey key = shortcut.key;
    return system::this_system == system::System::browser &&
           (shortcut.command ? key == ImGuiKey_L || key == ImGuiKey_R || key == ImGuiKey_Q
                             : key == ImGuiKey_V);
}

void toggle(bool& flag) {
    flag = !flag;
}

void save_values_to_file(Workspace& workspace) {
    Document& document = *workspace.document;
    if (document.summary().generated)
        return save_as_scene(workspace);
    const Result<std::string> report =
        document.live.fallback() || document.is_example
            ? Failure{"not saved: this is a bundled example, which cannot be changed; copy it to a folder of "
                      "your own"}
            : document.overrides.save_to_file();
    if (report)
        show_toast(workspace, *report);
    else
        toast_if_failed(workspace, report.failure());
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
void choose(Workspace& workspace) {
    workspace.document->overrides.set_drag_target(target);
}

} // namespace

namespace actions {

const Action open{{system::this_system == system::System::browser ? ImGuiKey_O : ImGuiKey_L, true},
                  "Open a scene",
                  ask_for_scene,
                  false,
                  true};
const Action open_alternative{
    {system::this_system == system::System::browser ? ImGuiKey_L : ImGuiKey_O, true},
    "Open a scene",
    ask_for_scene,
    false,
    true};
const Action reload{{ImGuiKey_R, true}, "Reload every file now", reload_scene};
const Action edit{{ImGuiKey_E, true}, "Open the .glib in your editor", [](Workspace& w) { edit_at(w, {}); }};
const Action save{{ImGuiKey_S, true}, "Save the values into the .glib", save_values_to_file, true, true};
const Action save_preset{
    {ImGuiKey_K}, "Save the view and the values as a preset", show_preset_form, true, true};
const Action undo{{ImGuiKey_Z, true}, "Undo a change of values or view", undo_step};
const Action redo{{ImGuiKey_Z, true, true}, "Redo a change", redo_step};
const Action redo_alternative{{ImGuiKey_Y, true}, "Redo a change", redo_step};
const Action hardcopy{{ImGuiKey_P, true}, "Save a picture", show_hardcopy_form};
const Action record{{ImGuiKey_V}, "Start or stop recording a video", toggle_recording};
const Action export_page{{ImGuiKey_D, true}, "Save the scene as a web page", start_export, true, true};
const Action quit{{ImGuiKey_Q, true}, "Quit", [](Workspace& w) { w.quitting = true; }, false};
const Action keys{{ImGuiKey_F1}, "List the keys", [](Workspace& w) { w.show_keys = true; }, false};

const Action play{{ImGuiKey_Space}, "Play or pause", [](Workspace& w) {
                      w.document->overrides.clock.play(!w.document->overrides.clock.playing());
                  }};
const Action step_back{
    {ImGuiKey_LeftArrow}, "One frame back", [](Workspace& w) { step_clock(*w.document, -1); }};
const Action step_forward{
    {ImGuiKey_RightArrow}, "One frame forward", [](Workspace& w) { step_clock(*w.document, 1); }};
const Action rewind{{ImGuiKey_Home}, "Back to the start", [](Workspace& w) { rewind_clock(*w.document); }};

const Action eye{{ImGuiKey_E}, "Drag the Eye transformation", choose<tuning::DragTarget::eye>};
const Action global{{ImGuiKey_G}, "Drag the Global transformation", choose<tuning::DragTarget::global>};
const Action texture{{ImGuiKey_T}, "Drag the Texture transformation", choose<tuning::DragTarget::texture>};
const Action object{{ImGuiKey_O}, "Pick an object, and drag it", choose<tuning::DragTarget::object>};
const Action frame{{ImGuiKey_F}, "Fit the whole scene in the view", [](Workspace& w) {
                       w.document->overrides.frame_scene();
                   }};
const Action reset_view{
    {ImGuiKey_R}, "Reset the view", [](Workspace& w) { w.document->overrides.reset_view(); }};

const Action axes{{ImGuiKey_A}, "Axes", [](Workspace& w) { toggle(w.document->overrides.view.axes); }};
const Action perspective{{ImGuiKey_P}, "Perspective", toggle_perspective};
const Action wireframe{
    {ImGuiKey_W}, "Wireframe", [](Workspace& w) { toggle(w.document->overrides.view.wireframe); }};
const Action labels{{ImGuiKey_L}, "Variable labels", [](Workspace& w) { toggle(w.show_labels); }};
const Action inspect{{ImGuiKey_I}, "Open or close the inspector", [](Workspace& w) {
                         toggle(w.document->inspection.is_open);
                     }};
const Action highlight_nan{{ImGuiKey_N}, "Highlight NaN and infinity", toggle_nan_highlight};
const Action panel{{ImGuiKey_B, true}, "Hide or show the panel", [](Workspace& w) { toggle(w.show_panel); }};
const Action problems{
    {ImGuiKey_J, true}, "Hide or show the problems", [](Workspace& w) { toggle(w.show_problems); }};

} // namespace actions

std::vector<const Action*> available_actions(const Workspace& workspace) {
    namespace a = actions;
    static constexpr std::array all{&a::open,         &a::open_alternative,
                                    &a::reload,       &a::edit,
                                    &a::save,         &a::undo,
                                    &a::redo,         &a::redo_alternative,
                                    &a::hardcopy,     &a::export_page,
                                    &a::panel,        &a::problems,
                                    &a::quit,         &a::keys,
                                    &a::play,         &a::step_back,
                                    &a::step_forward, &a::rewind,
                                    &a::eye,          &a::global,
                                    &a::texture,      &a::object,
                                    &a::frame,        &a::reset_view,
                                    &a::axes,         &a::perspective,
                                    &a::wireframe,    &a::labels,
                                    &a::inspect,      &a::highlight_nan,
                                    &a::record,       &a::save_preset};
    std::vector<const Action*> offered;
    const Chrome chrome = workspace.options.chrome;
    for (const Action* action : all) {
        if (chrome != Chrome::none && (chrome == Chrome::full || !action->needs_files) &&
            !is_reserved_by_browser(action->shortcut))
            offered.push_back(action);
    }
    return offered;
}

void run_pressed_shortcuts(Workspace& workspace) {
    const auto run = [&](const Action* action) {
        if (action && (workspace.has_scene() || !action->needs_scene))
            action->run(workspace);
    };
    run(std::exchange(workspace.after_typing, nullptr));
    const ImGuiIO& io = ImGui::GetIO();
    // AltGr, which types characters, arrives as Ctrl and Alt.
    if (io.KeyAlt || workspace.hardcopy.open || workspace.preset_form.open || workspace.code_dialog.open ||
        workspace.show_keys)
        return;
    for (const Action* action : available_actions(workspace)) {
        const auto [key, command, shift] = action->shortcut;
        if (!ImGui::IsKeyPressed(key, key == ImGuiKey_LeftArrow || key == ImGuiKey_RightArrow) ||
            command != io.KeyCtrl || (key == ImGuiKey_Z && shift != io.KeyShift))
            continue;
        if (!io.WantTextInput) {
            run(action);
        } else if ((command && key != ImGuiKey_Z && key != ImGuiKey_Y) ||
                   key == ImGuiKey_F1) { // A field has its own undo.
            finish_typing();
            workspace.after_typing = action;
        }
    }
}

std::string to_string(const Shortcut& shortcut) {
    const char* modifier = ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd+" : "Ctrl+";
    const std::string_view name = ImGui::GetKeyName(shortcut.key);
    return fmt::format("{}{}{}", shortcut.command ? modifier : "", shortcut.shift ? "Shift+" : "",
                       name.substr(0, name.find("Arrow")));
}

std::string action_tooltip(const Action& action) {
    if (is_reserved_by_browser(action.shortcut))
        return action.description;
    return fmt::format("{} ({})", action.description, to_string(action.shortcut));
}

} // namespace glibview::ui
