#include "load/sceneless/stage_files.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

namespace glibview::ui {
namespace {

/// Returns whether the entry was clicked.
bool draw_entry(const CatalogEntry& entry) {
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::PushID(&entry);
    const bool clicked = ImGui::InvisibleButton("entry", {width, dp(entry.detail.empty() ? 28 : 46)});
    ImGui::PopID();
    if (!ImGui::IsItemVisible())
        return false;
    const ScreenRect area = item_rect();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (ImGui::IsItemHovered())
        list.AddRectFilled(im(area.min), im(area.max), draw_color(colors::field), dp(4));
    const float indent = dp(entry.is_folder ? 30 : 8);
    if (entry.is_folder)
        draw_icon(Icon::folder, {area.min.x + dp(15), area.centre().y}, colors::dim);
    list.AddText(im(area.min + glm::vec2(indent, dp(6))),
                 draw_color(entry.is_folder ? colors::text : colors::accent),
                 shortened(entry.name, width - indent - dp(8)).c_str());
    push_font(Font::caption);
    const std::string detail = shortened(entry.detail, width - dp(16));
    list.AddText(im(area.min + glm::vec2(indent, dp(25))), draw_color(colors::dim), detail.c_str());
    ImGui::PopFont();
    if (detail != entry.detail)
        tooltip(entry.detail);
    return clicked;
}

/// Returns the path of the entry that was clicked, if any.
std::optional<Path> draw_entries(const std::vector<CatalogEntry>& entries, std::string_view if_none) {
    std::optional<Path> chosen;
    ImGui::BeginChild("entries");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    for (const CatalogEntry& entry : entries) {
        // A double click on a folder must not also open what then lies under the pointer.
        if (draw_entry(entry) && ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1)
            chosen = entry.path;
    }
    ImGui::PopStyleVar();
    if (entries.empty()) {
        ImGui::SetCursorPos({dp(8), dp(6)});
        paragraph(if_none, colors::dim);
    }
    ImGui::EndChild();
    return chosen;
}

void begin_column(const char* title, const ScreenRect& area) {
    begin_pane(title, area, colors::panel, {10, 10});
    ImGui::SetCursorPosX(dp(18));
    label(title, colors::dim);
}

void refresh_listing(StartScreen& screen) {
    const FileStamp stamp = system::disk().stamp(screen.folder);
    if (!screen.listed)
        screen.typed = system::display_path(screen.folder);
    if (std::exchange(screen.listed, stamp) != stamp)
        screen.entries = list_folder(screen.folder);
}

std::optional<Path> draw_browser(StartScreen& screen) {
    refresh_listing(screen);
    std::optional<Path> chosen;
    if (icon_button("up", Icon::up, "The folder above"))
        chosen = screen.folder.parent_path();
    ImGui::SameLine(0, dp(4));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(screen.wants_focus, false))
        ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##path", &screen.typed,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        chosen = system::resolve_typed_path(screen.typed, screen.folder);
        screen.wants_focus = true;
    }
    tooltip("Type a folder or a file, and press Enter");

    ImGui::PushID(to_utf8(screen.folder).c_str()); // Each folder has a scroll position of its own.
    const auto clicked =
        screen.entries
            ? draw_entries(*screen.entries, "No scenes here. 'glibview new NAME' writes one to start from.")
            : draw_entries({}, screen.entries.error());
    ImGui::PopID();
    return chosen ? chosen : clicked;
}

void open_chosen_path(Workspace& workspace, StartScreen& screen, const Path& path) {
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        screen.folder = path;
        screen.listed.reset();
    } else if (load::can_be_opened(path)) {
        workspace.to_open = path;
    } else {
        toast_if_failed(workspace, Failure{fmt::format("'{}' is not a folder, a .glib, a shader or a model",
                                                       system::display_path(path))});
    }
}

/// Returns whether the user wants the open scene back.
bool draw_welcome(const Workspace& workspace, const ScreenRect& area) {
    begin_pane("welcome", area, colors::backdrop, {2, 0});
    push_font(Font::heading);
    label("glibview");
    ImGui::PopFont();
    bool back = false;
    if (workspace.document) {
        align_right(dp(150));
        back = ImGui::Button("Back to the scene", {dp(150), 0}) ||
               (!workspace.show_keys && ImGui::IsKeyPressed(ImGuiKey_Escape, false));
    }
    paragraph(
        "Open a .glib scene, a shader or a model, or drop one on this window. It is drawn again whenever you "
        "save. F1 lists the keys.",
        colors::dim);
    ImGui::End();
    return back;
}

} // namespace

void draw_start_screen(Workspace& workspace, const ScreenRect& area) {
    StartScreen& screen = workspace.start_screen.value();
    const glm::vec2 margin =
        glm::max(glm::floor((area.size() - glm::vec2(dp(1160), dp(720))) / 2.0F), dp(24));
    ScreenRect page{area.min + margin, area.max - margin};
    const bool back = draw_welcome(workspace, page.cut_top(dp(72)));

    const float column_width = std::floor((page.size().x - 2 * dp(12)) * 0.27F);
    begin_column("Browse", page.cut_right(column_width));
    const auto browsed = draw_browser(screen);
    ImGui::End();
    page.cut_right(dp(12));
    begin_column("Recent", page.cut_right(column_width));
    const auto recent = draw_entries(screen.recent, "The scenes that you open are listed here.");
    ImGui::End();
    page.cut_right(dp(12));
    begin_column("Examples", page);
    const auto example = draw_entries(screen.examples, "The examples are not installed.");
    ImGui::End();

    for (const auto& chosen : {browsed, recent, example}) {
        if (chosen)
            open_chosen_path(workspace, screen, *chosen);
    }
    if (back)
        workspace.start_screen.reset();
}

} // namespace glibview::ui
