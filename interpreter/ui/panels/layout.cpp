#include "system/environment.hpp"
#include "ui/inspector/views.hpp"
#include "ui/panels/panels.hpp"

#include <algorithm>
#include <array>

namespace glibview::ui {
namespace {

constexpr float toolbar_height = 38;
constexpr float status_bar_height = 36;

struct Tab {
    const char* name;
    void (*draw)(Workspace&);
};

constexpr std::array tabs{Tab{"Controls", draw_controls_tab}, Tab{"View", draw_view_tab},
                          Tab{"Textures", draw_textures_tab}, Tab{"Pipeline", draw_pipeline_tab}};

/// Whether the window is in portrait format, in which the panel goes under the picture.
bool is_portrait() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    return system::this_system == system::System::browser && size.y > (is_narrow() ? 0.8F : 1) * size.x;
}

void draw_tab_strip(Workspace& workspace) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = ImGui::GetWindowPos().x;
    const float bottom = ImGui::GetWindowPos().y + dp(36);
    list.AddRectFilled({left, bottom - dp(1)}, {left + ImGui::GetWindowWidth(), bottom},
                       draw_color(colors::line));
    ImGui::SetCursorPos({dp(6), 0});
    for (int index = 0; const Tab& tab : tabs) {
        if (index > 0)
            ImGui::SameLine(0, 0);
        if (ImGui::InvisibleButton(tab.name, {text_width(tab.name) + dp(24), dp(36)}))
            workspace.tab = index;
        const ScreenRect area = item_rect();
        const bool is_chosen = workspace.tab == index++;
        list.AddText(im(glm::round(area.centre() - 0.5F * vec(ImGui::CalcTextSize(tab.name)))),
                     draw_color(is_chosen || ImGui::IsItemHovered() ? colors::text : colors::dim), tab.name);
        if (is_chosen)
            list.AddRectFilled({area.min.x + dp(8), bottom - dp(2)}, {area.max.x - dp(8), bottom},
                               draw_color(colors::accent));
    }
}

void draw_panel_grip(Workspace& workspace, const ScreenRect& panel) {
    ImGui::SetCursorScreenPos(im(panel.min));
    ImGui::InvisibleButton("grip", {dp(6), panel.size().y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive())
        workspace.panel_width = (panel.max.x - ImGui::GetIO().MousePos.x + dp(3)) / display_scale().zoom;
}

void draw_side_panel(Workspace& workspace, const ScreenRect& area) {
    begin_pane("panel", area, colors::panel, {0, 0});
    draw_tab_strip(workspace);
    if (!is_portrait())
        draw_panel_grip(workspace, area);
    const Tab& tab = tabs[static_cast<std::size_t>(workspace.tab)];
    ImGui::SetCursorPos({dp(14), dp(44)});
    begin_scrolling(tab.name, {-dp(2), -dp(6)});
    if (tab.draw != draw_textures_tab)
        draw_preset_list(workspace);
    tab.draw(workspace);
    ImGui::EndChild();
    ImGui::End();
}

/// The list of problems takes room from a good picture, but lies over a stale one, so that a stale picture
/// stays where it was. `uncovered` is what the inspector leaves of `area`.
void draw_scene_and_problems(Workspace& workspace, const ScreenRect& area, ScreenRect uncovered) {
    const bool listed = workspace.show_problems && !workspace.problems.all().empty();
    const float share = workspace.problems.has_errors() ? 0.4F : 0.25F;
    const float one_problem = std::min(dp(100), uncovered.size().y / 2);
    const float most = std::floor(std::max({share * uncovered.size().y, one_problem, dp(60) + 1}));
    const float height = listed ? std::clamp(workspace.problems_height, dp(60), most) : 0;
    if (!listed || (!workspace.document->live.is_stale() && !workspace.document->inspection.is_open))
        workspace.problems_room = height;

    ScreenRect view = area;
    view.cut_bottom(workspace.problems_room);
    if (listed)
        draw_problems(workspace,
                      uncovered.cut_bottom(std::max(height, std::min(workspace.problems_room, most))));
    draw_scene_view(workspace, view, uncovered);
    draw_notices(workspace, uncovered);
    draw_toast(workspace, uncovered);
}

/// The inspector lies over the picture, so that opening it moves no pixel. At the bottom it also takes room
/// from the side panel, for its long lines.
void draw_document(Workspace& workspace, const ScreenRect& area) {
    const InspectorState& inspection = workspace.document->inspection;
    const float height = inspector_height(inspection, area.size().y);
    ScreenRect above = area;
    ScreenRect inspector = above.cut_bottom(inspection.is_at_top ? 0 : height);
    if (workspace.show_panel) {
        const float widest = area.size().x / display_scale().zoom - 240;
        workspace.panel_width = std::max(std::min(workspace.panel_width, widest), 300.0F);
        draw_side_panel(workspace, above.cut_right(dp(workspace.panel_width)));
    }
    const ScreenRect scene{above.min, {above.max.x, area.max.y}};
    if (inspection.is_at_top)
        inspector = above.cut_top(height);
    draw_scene_and_problems(workspace, scene, above);
    draw_inspector(workspace, inspector);
}

/// The inspector takes the panel's place, as there is no room for both.
void draw_portrait_document(Workspace& workspace, ScreenRect area) {
    const bool inspects = workspace.document->inspection.is_open;
    const float height = std::min(std::floor(0.45F * area.size().y), dp(320));
    const ScreenRect below = area.cut_bottom(workspace.show_panel || inspects ? height : 0);
    if (workspace.show_panel && !inspects)
        draw_side_panel(workspace, below);
    draw_scene_and_problems(workspace, area, area);
    if (inspects)
        draw_inspector(workspace, below);
}

/// Draws an embedded page's picture. A scene with errors is covered, since a part of it would mislead, and
/// the page lists the errors there.
void draw_picture_alone(Workspace& workspace, const ScreenRect& area) {
    draw_scene_view(workspace, area, area);
    if (!workspace.problems.has_errors())
        return;
    begin_pane("cover", area, colors::panel, {0, 0}, true);
    ImGui::End();
}

} // namespace

bool is_narrow() {
    return system::this_system == system::System::browser && ImGui::GetIO().DisplaySize.x < dp(720);
}

glm::vec2 chrome_size(const Workspace& workspace) {
    return {workspace.show_panel ? dp(workspace.panel_width) : 0, dp(toolbar_height) + dp(status_bar_height)};
}

void draw_workspace(Workspace& workspace) {
    ScreenRect area{{0, 0}, vec(ImGui::GetIO().DisplaySize)};
    if (workspace.start_screen) {
        draw_start_screen(workspace, area);
        draw_toast(workspace, area);
    } else if (!workspace.has_scene()) {
        if (workspace.document)
            draw_notices(workspace, area);
    } else if (workspace.options.chrome == Chrome::none) {
        draw_picture_alone(workspace, area);
    } else {
        draw_toolbar(workspace, area.cut_top(dp(toolbar_height)));
        draw_status_bar(workspace, area.cut_bottom(dp(status_bar_height)));
        if (is_portrait())
            draw_portrait_document(workspace, area);
        else
            draw_document(workspace, area);
        draw_hardcopy_dialog(workspace);
        draw_preset_dialog(workspace);
    }
    draw_code_dialog(workspace);
    draw_keys_dialog(workspace);
}

} // namespace glibview::ui
