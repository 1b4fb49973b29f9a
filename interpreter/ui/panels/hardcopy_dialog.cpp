#include "base/limits.hpp"
#include "output/write_picture.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace glibview::ui {
namespace {

float hardcopy_form_width() {
    return std::min(dp(420), ImGui::GetIO().DisplaySize.x - dp(56));
}

Path hardcopy_path(const Workspace& workspace) {
    Path path = system::resolve_typed_path(workspace.hardcopy.name, workspace.hardcopy.folder);
    // The end of a name such as "tol-0.5" is not an extension.
    const bool names_format =
        lower_case_extension(path).find_first_not_of(".0123456789") != std::string::npos;
    if (!names_format && !system::disk().stamp(path).exists)
        path += ".png";
    return path;
}

Status check_hardcopy(const Workspace& workspace, const Path& path) {
    const int largest =
        std::min(limits::picture_side, workspace.document->version->prepared.driver.max_texture_size);
    const glm::ivec2 size = workspace.hardcopy.options.size;
    if (!output::is_picture_name(path))
        return Failure{"The name must end in .png or .bmp."};
    if (largest == 0)
        return Failure{"The scene can't be drawn."};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > largest)
        return Failure{fmt::format("Each side must be from 1 to {} pixels.", largest)};
    return {};
}

void submit_hardcopy(Workspace& workspace, bool may_replace) {
    HardcopyForm& form = workspace.hardcopy;
    const Path path = hardcopy_path(workspace);
    const Status status = check_hardcopy(workspace, path);
    print_if_failed(status);
    form.failure = status ? "" : status.error();
    form.asks_to_replace = status && !may_replace && system::this_system != system::System::browser &&
                           system::disk().stamp(path).exists;
    if (status && !form.asks_to_replace)
        form.in_progress.emplace(*workspace.document, path, form.options);
}

void finish_hardcopy(Workspace& workspace, Hardcopy& hardcopy) {
    HardcopyForm& form = workspace.hardcopy;
    const std::optional<Result<glm::ivec2>> size = hardcopy.poll();
    if (!size)
        return;
    if (*size) {
        form.open = false;
        show_file_toast(
            workspace,
            fmt::format("Saved {}, {} × {}", to_utf8(hardcopy.path().filename()), (*size)->x, (*size)->y),
            hardcopy.path());
    } else {
        print_if_failed(size->failure());
        form.failure = size->error();
    }
    form.in_progress.reset();
}

void begin_form_line(std::string_view name) {
    fitted_label(name, dp(44));
    ImGui::SameLine();
}

void edit_hardcopy_name(Workspace& workspace) {
    HardcopyForm& form = workspace.hardcopy;
    begin_form_line("File");
    ImGui::SetNextItemWidth(hardcopy_form_width() - dp(52));
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##name", &form.name, ImGuiInputTextFlags_AutoSelectAll))
        form.asks_to_replace = false;
    if (form.asks_to_replace)
        ImGui::GetWindowDrawList()->AddRect(im(item_rect().min), im(item_rect().max),
                                            draw_color(colors::warning), dp(4), 0, dp(2));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + dp(52));
    push_font(Font::caption);
    const std::string place = system::this_system == system::System::browser
                                  ? "your downloads"
                                  : system::display_path(hardcopy_path(workspace).parent_path());
    paragraph("A .png or a .bmp, in " + place, colors::dim, hardcopy_form_width() - dp(52));
    ImGui::PopFont();
}

void edit_hardcopy_side(const char* id, int& side) {
    if (double typed = side; number_field(id, typed, dp(68)))
        side = static_cast<int>(std::clamp(typed, 0.0, 1e9));
}

void edit_hardcopy_size(HardcopyForm& form, const Document& document) {
    begin_form_line("Size");
    if (document.inspection.is_open && inspected_surface(document)) {
        fitted_label("That of the render target on show", hardcopy_form_width() - dp(52), colors::dim);
        return;
    }
    edit_hardcopy_side("##width", form.options.size.x);
    ImGui::SameLine();
    label("×", colors::dim);
    ImGui::SameLine();
    edit_hardcopy_side("##height", form.options.size.y);
    for (const auto& [name, times] :
         {std::pair("As shown", 1), std::pair("Twice", 2), std::pair("4 times", 4)}) {
        if (times == 1 && hardcopy_form_width() < dp(420))
            begin_form_line("");
        else
            ImGui::SameLine(0, dp(times == 1 ? 12 : 0));
        if (flat_button(name))
            form.options.size = document.viewport.size * times;
    }
}

} // namespace

void draw_hardcopy_dialog(Workspace& workspace) {
    HardcopyForm& form = workspace.hardcopy;
    if (!form.open)
        form.in_progress.reset();
    if (form.in_progress)
        finish_hardcopy(workspace, *form.in_progress);
    if (!begin_dialog("Hardcopy", form.open))
        return;
    ImGui::BeginDisabled(form.in_progress.has_value());
    edit_hardcopy_name(workspace);
    edit_hardcopy_size(form, *workspace.document);
    begin_form_line("");
    ImGui::Checkbox("Print the variables' values on it", &form.options.labels);
    if (hardcopy_form_width() < dp(420))
        begin_form_line("");
    else
        ImGui::SameLine(0, dp(16));
    ImGui::Checkbox("Axes", &form.options.axes);
    ImGui::Spacing();
    if (!form.failure.empty())
        paragraph(form.failure, colors::error, hardcopy_form_width());
    if (form.asks_to_replace)
        paragraph("That file is already there. Replace it, or give another name.", colors::warning,
                  hardcopy_form_width());

    // Enter never replaces a file, since it is easily pressed twice.
    const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !form.in_progress;
    if (primary_button(form.in_progress ? "Drawing…" : form.asks_to_replace ? "Replace" : "Save") || entered)
        submit_hardcopy(workspace, form.asks_to_replace && !entered);
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Cancel"))
        form.open = false;
    ImGui::EndPopup();
}

} // namespace glibview::ui
