#include "tuning/presets.hpp"

#include "base/text.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace glibview::ui {
namespace {

void submit_preset(Workspace& workspace, const std::string& name) {
    const Document& document = *workspace.document;
    const Status saved =
        document.live.fallback() || document.is_example
            ? Failure{"this is a bundled example, which cannot be changed; copy it to a folder of your own"}
            : tuning::save_preset(document.overrides, tuning::capture_preset(document.overrides, name));
    print_if_failed(saved);
    workspace.preset_form.failure = saved ? "" : "Not saved: " + saved.error() + ".";
    workspace.preset_form.open = !saved;
    if (saved)
        show_toast(workspace, fmt::format("Saved the preset '{}' in {}", name,
                                          to_utf8(document.summary().path.filename())));
}

void press_preset(Workspace& workspace, const scene::Preset& preset) {
    Diagnostics left_out;
    tuning::choose_preset(workspace.document->overrides, preset, left_out);
    if (!left_out.all().empty())
        toast_if_failed(workspace, Failure{left_out.all().front().message});
}

} // namespace

void draw_preset_list(Workspace& workspace) {
    const std::vector<scene::Preset>& presets = workspace.document->scene().presets;
    if (presets.empty())
        return;
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    const float padding = ImGui::GetStyle().FramePadding.x;
    fitted_label("Presets", text_width("Presets"), colors::dim);
    for (const scene::Preset& preset : presets) {
        const std::string name = shortened(preset.name, dp(240));
        const float width = text_width(name) + 2 * padding;
        if (item_rect().max.x + ImGui::GetStyle().ItemSpacing.x + width <= right)
            ImGui::SameLine();
        ImGui::PushID(preset.name.c_str());
        if (ImGui::Button("##preset", {width, 0}))
            press_preset(workspace, preset);
        ImGui::GetWindowDrawList()->AddText(im(item_rect().min + vec(ImGui::GetStyle().FramePadding)),
                                            draw_color(colors::text), name.c_str());
        ImGui::PopID();
    }
    ImGui::Spacing();
}

void draw_preset_dialog(Workspace& workspace) {
    PresetForm& form = workspace.preset_form;
    if (!begin_dialog("Save a preset", form.open))
        return;
    const float width = std::min(dp(360), ImGui::GetIO().DisplaySize.x - dp(56));
    paragraph("The view and the values go into the .glib under this name, in lines that glman ignores.",
              colors::dim, width);
    ImGui::SetNextItemWidth(width);
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    ImGui::InputText("##name", &form.name, ImGuiInputTextFlags_AutoSelectAll);
    const std::string name(trimmed(form.name));
    const bool is_taken = scene::find_preset(workspace.document->scene(), name) != nullptr;
    if (!form.failure.empty())
        paragraph(form.failure, colors::error, width);
    if (is_taken)
        paragraph("There is a preset of that name. Replace it, or give another name.", colors::warning,
                  width);

    // Enter never replaces a preset, since it is easily pressed twice.
    if (primary_button(is_taken ? "Replace" : "Save") ||
        (!is_taken && ImGui::IsKeyPressed(ImGuiKey_Enter, false)))
        submit_preset(workspace, name);
    ImGui::SameLine();
    if (ImGui::Button("Cancel"))
        form.open = false;
    ImGui::EndPopup();
}

} // namespace glibview::ui
