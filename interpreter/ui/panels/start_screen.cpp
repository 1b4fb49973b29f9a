#include "ui/panels/panels.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace glibview::ui {
namespace {

using app::CatalogEntry;

/// Returns whether the entry was clicked.
bool draw_entry(const CatalogEntry& entry) {
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0F);
    ImGui::PushID(to_utf8(entry.path).c_str());
    const bool clicked = invisible_button("entry", {width, dp(entry.detail.empty() ? 28 : 46)});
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

void draw_entries(Context& context, const std::vector<CatalogEntry>& entries, std::string_view if_none) {
    ImGui::BeginChild("entries", {0, 0}, ImGuiChildFlags_NavFlattened);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(0, 0));
    for (const CatalogEntry& entry : entries) {
        // A double click on a folder must not also open what then lies under the pointer.
        if (draw_entry(entry) &&
            (widgets_have_keyboard() || ImGui::GetIO().MouseClickedLastCount[ImGuiMouseButton_Left] == 1))
            context.send(command::OpenPath{entry.path});
    }
    ImGui::PopStyleVar();
    if (entries.empty()) {
        ImGui::SetCursorPos({dp(8), dp(6)});
        paragraph(if_none, colors::dim);
    }
    ImGui::EndChild();
}

void begin_column(const char* title, const ScreenRect& area) {
    begin_pane(title, area, colors::panel, {10, 10});
    ImGui::SetCursorPosX(dp(18));
    label(title, colors::dim);
}

void draw_browser(Context& context, const app::StartScreenModel& screen) {
    Layout& layout = context.layout;
    if (layout.shown_folder != screen.folder_name) {
        layout.path_wants_focus =
            layout.path_wants_focus || (layout.shown_folder.empty() && screen.can_close);
        layout.typed_path = layout.shown_folder = screen.folder_name;
    }
    if (icon_button("up", Icon::up, "The folder above"))
        context.send(command::OpenPath{screen.parent_folder});
    ImGui::SameLine(0, dp(4));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (std::exchange(layout.path_wants_focus, false))
        ImGui::SetKeyboardFocusHere();
    if (ImGui::InputText("##path", &layout.typed_path,
                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
        context.send(command::OpenTypedPath{layout.typed_path});
        layout.path_wants_focus = true;
    }
    tooltip("Type a folder or a file, and press Enter");

    ImGui::PushID(screen.folder_name.c_str()); // Each folder has a scroll position of its own.
    draw_entries(context, screen.entries, screen.if_no_entries);
    ImGui::PopID();
}

void draw_welcome(Context& context, bool can_close, const ScreenRect& area) {
    begin_pane("welcome", area, colors::backdrop, {2, 0});
    push_font(Font::heading);
    label("glibview");
    ImGui::PopFont();
    if (can_close) {
        align_right(dp(150));
        if (ImGui::Button("Back to the scene", {dp(150), 0}) ||
            (!context.models.dialogs.is_any_open() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)))
            context.send(command::CloseStartScreen());
    }
    paragraph(
        "Open a .glib scene, a shader or a model, or drop one on this window. It is drawn again whenever you "
        "save. F1 lists the keys.",
        colors::dim);
    ImGui::End();
}

} // namespace

void draw_start_screen(Context& context, const app::StartScreenModel& screen, const ScreenRect& area) {
    const glm::vec2 margin =
        glm::max(glm::floor((area.size() - glm::vec2(dp(1160), dp(720))) / 2.0F), dp(24));
    ScreenRect page{area.min + margin, area.max - margin};
    draw_welcome(context, screen.can_close, page.cut_top(dp(72)));

    const float column_width = std::floor((page.size().x - 2 * dp(12)) * 0.27F);
    const ScreenRect browser = page.cut_right(column_width);
    page.cut_right(dp(12));
    const ScreenRect recent = page.cut_right(column_width);
    page.cut_right(dp(12));
    begin_column("Examples", page);
    draw_entries(context, screen.examples, "The examples are not installed.");
    ImGui::End();
    begin_column("Recent", recent);
    draw_entries(context, screen.recent, "The scenes that you open are listed here.");
    ImGui::End();
    begin_column("Browse", browser);
    draw_browser(context, screen);
    ImGui::End();
}

} // namespace glibview::ui
