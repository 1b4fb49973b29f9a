#include "app/panels/dialogs.hpp"

#include "app/handlers.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "tuning/presets.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

/// A browser gives each download a name that is free.
constexpr bool saves_downloads = system::this_system == system::System::browser;

Path hardcopy_path(const HardcopyForm& form) {
    Path path = system::resolve_typed_path(form.name, form.folder);
    // The end of a name such as "tol-0.5" is not an extension.
    const bool names_format =
        lower_case_extension(path).find_first_not_of(".0123456789") != std::string::npos;
    if (!names_format && !system::disk().stamp(path).exists)
        path += ".png";
    return path;
}

Status check_hardcopy(const Document& document, const Path& path, glm::ivec2 size) {
    const int largest = std::min(limits::picture_side, document.version->prepared.driver.max_texture_size);
    if (!output::is_picture_name(path))
        return Failure{"The name must end in .png or .bmp."};
    if (largest == 0)
        return Failure{"The scene can't be drawn."};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest)
        return Failure{fmt::format("Each side must be from 1 to {} pixels.", largest)};
    return {};
}

HardcopyModel hardcopy_model(const HardcopyForm& form, const Document& document) {
    const glm::ivec2 shown = document.viewport.size;
    const bool shows_target = document.inspection.is_open && inspected_surface(document);
    const char* verb = form.asks_to_replace ? "Replace" : "Save";
    return {form.name,
            "A .png or a .bmp, in " + (saves_downloads
                                           ? "your downloads"
                                           : system::display_path(hardcopy_path(form).parent_path())),
            form.options,
            {{"As shown", shown}, {"Twice", 2 * shown}, {"4 times", 4 * shown}},
            shows_target ? "That of the render target on show" : "",
            form.failure,
            form.asks_to_replace ? "That file is already there. Replace it, or give another name." : "",
            form.in_progress ? "Drawing…" : verb,
            form.in_progress.has_value()};
}

bool is_preset_taken(const Document& document, std::string_view name) {
    return scene::find_preset(document.scene(), trimmed(name)) != nullptr;
}

PresetModel preset_model(const PresetForm& form, const Document& document) {
    const bool is_taken = is_preset_taken(document, form.name);
    return {form.name,
            "The view and the values go into the .glib under this name, in lines that glman ignores.",
            form.failure, is_taken ? "There is a preset of that name. Replace it, or give another name." : "",
            is_taken ? "Replace" : "Save"};
}

KeysModel keys_model(const Workspace& workspace) {
    const char* modifier = workspace.environment.has_command_key ? "Cmd" : "Ctrl";
    KeysModel model{
        .gestures = {
            {"Turn", "Drag, or press Shift and an arrow"},
            {"Pan",
             fmt::format(
                 "Drag with the right button, drag or scroll with Shift, or press {}+Shift and an arrow",
                 modifier)},
            {"Zoom",
             fmt::format("Scroll, drag with the middle button or with {}, or press + or -", modifier)},
            {"Pick",
             fmt::format("Click, or press Enter. {} and an arrow move the inspector's pin", modifier)},
            {"Step", "F10 steps over a statement, F9 back, F7 into a function, and Shift+F7 out of it"}}};
    for (const ActionModel& action : *workspace.actions) {
        if (action.action >= Action::turn_left) // The gestures name these keys.
            continue;
        for (const Shortcut& shortcut : action.shortcuts)
            (shortcut.label.size() == 1 ? model.letters : model.commands)
                .push_back({shortcut.label, action.description});
    }
    return model;
}

} // namespace

DialogsModel dialogs_model(const Workspace& workspace) {
    switch (workspace.dialog) {
    case Dialog::hardcopy: return {.hardcopy = hardcopy_model(workspace.hardcopy, *workspace.document)};
    case Dialog::preset: return {.preset = preset_model(workspace.preset_form, *workspace.document)};
    case Dialog::code: return {.code = workspace.code_entry};
    case Dialog::keys: return {.keys = keys_model(workspace)};
    case Dialog::none: break;
    }
    return {};
}

void show_hardcopy_form(Workspace& workspace) {
    const Document& document = *workspace.document;
    const Path folder = output_folder(document);
    workspace.dialog = Dialog::hardcopy;
    workspace.hardcopy = {
        .folder = folder,
        .name = to_utf8(unused_path(folder / document.live.path().filename(), ".png").filename()),
        .options = {document.viewport.size, workspace.show_labels || workspace.hardcopy.options.labels,
                    workspace.hardcopy.options.axes}};
}

void show_preset_form(Workspace& workspace) {
    int number = 1;
    while (is_preset_taken(*workspace.document, fmt::format("View {}", number)))
        ++number;
    workspace.dialog = Dialog::preset;
    workspace.preset_form = {fmt::format("View {}", number)};
}

void poll_hardcopy(Workspace& workspace) {
    HardcopyForm& form = workspace.hardcopy;
    const auto size = form.in_progress ? form.in_progress->poll() : std::nullopt;
    if (!size)
        return;
    const Path path = form.in_progress->path();
    form.in_progress.reset();
    workspace.has_changed = true;
    if (!*size) {
        form.failure = size->error();
        return print_if_failed(size->failure());
    }
    workspace.dialog = Dialog::none;
    show_file_toast(workspace,
                    fmt::format("Saved {}, {} × {}", to_utf8(path.filename()), (*size)->x, (*size)->y), path);
}

void handle(Workspace& workspace, const command::ExplainCode& explain) {
    workspace.dialog = Dialog::code;
    workspace.code_entry = find_code_entry(explain.code).value_or(CodeEntry{.code = explain.code});
}

void handle(Workspace& workspace, const command::EditHardcopy& edit) {
    HardcopyForm& form = workspace.hardcopy;
    form.asks_to_replace = std::exchange(form.name, edit.name) == edit.name && form.asks_to_replace;
    form.options = edit.options;
}

void handle(Workspace& workspace, Document& document, const command::SaveHardcopy& save) {
    HardcopyForm& form = workspace.hardcopy;
    if (workspace.dialog != Dialog::hardcopy || form.in_progress)
        return;
    const Path path = hardcopy_path(form);
    const Status status = check_hardcopy(document, path, form.options.size);
    print_if_failed(status);
    form.failure = status ? "" : status.error();
    form.asks_to_replace =
        status && !save.may_replace && !saves_downloads && system::disk().stamp(path).exists;
    if (status && !form.asks_to_replace)
        form.in_progress.emplace(document, path, form.options);
}

void handle(Workspace& workspace, const command::EditPresetName& edit) {
    workspace.preset_form.name = edit.name;
}

void handle(Workspace& workspace, Document& document, const command::SavePreset& save) {
    const std::string name(trimmed(workspace.preset_form.name));
    if (workspace.dialog != Dialog::preset || (!save.may_replace && is_preset_taken(document, name)))
        return;
    Status saved = check_writable(document);
    if (saved)
        saved = tuning::save_preset(document.overrides, tuning::capture_preset(document.overrides, name));
    if (!saved) {
        workspace.preset_form.failure = "Not saved: " + saved.error() + ".";
        return print_if_failed(saved);
    }
    workspace.dialog = Dialog::none;
    show_toast(workspace,
               fmt::format("Saved the preset '{}' in {}", name, to_utf8(document.summary().path.filename())));
}

void handle(Workspace& workspace, const command::CloseDialog& /*close*/) {
    workspace.dialog = Dialog::none;
    workspace.hardcopy.in_progress.reset();
}

} // namespace glibview::app
