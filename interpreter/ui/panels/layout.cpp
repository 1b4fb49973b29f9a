#include "ui/inspector/views.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <algorithm>
#include <array>

namespace glibview::ui {
namespace {

constexpr float toolbar_height = 38;
constexpr float status_bar_height = 36;

struct Tab {
    const char* name;
    void (*draw)(Context&);
};

constexpr std::array tabs{Tab{"Controls", draw_controls_tab}, Tab{"View", draw_view_tab},
                          Tab{"Textures", draw_textures_tab}, Tab{"Pipeline", draw_pipeline_tab},
                          Tab{"Check", draw_check_tab}};

/// The last tab is there only with a rubric, and comes to the front when the user asks for a check.
std::span<const Tab> update_tabs(Context& context) {
    const std::optional<app::WorkCheckModel>& check = context.models.work_check;
    const auto shown = std::span(tabs).first(check ? tabs.size() : tabs.size() - 1);
    Layout& layout = context.layout;
    if (check && std::exchange(layout.check_serial, check->serial) < check->serial)
        layout.tab = static_cast<int>(shown.size()) - 1;
    if (layout.tab >= std::ssize(shown))
        layout.tab = 0;
    return shown;
}

void draw_tab_strip(Context& context, std::span<const Tab> shown) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float left = ImGui::GetWindowPos().x;
    const float bottom = ImGui::GetWindowPos().y + dp(36);
    list.AddRectFilled({left, bottom - dp(1)}, {left + ImGui::GetWindowWidth(), bottom},
                       draw_color(colors::line));
    ImGui::SetCursorPos({dp(6), 0});
    float spare_width = ImGui::GetWindowWidth() - dp(12);
    for (const Tab& tab : shown)
        spare_width -= text_width(tab.name);
    const float padding = std::min(dp(24), std::floor(spare_width / static_cast<float>(shown.size())));
    for (int index = 0; const Tab& tab : shown) {
        if (index > 0)
            ImGui::SameLine(0, 0);
        if (invisible_button(tab.name, {text_width(tab.name) + padding, dp(36)}))
            context.layout.tab = index;
        const ScreenRect area = item_rect();
        const bool is_chosen = context.layout.tab == index++;
        list.AddText(im(glm::round(area.centre() - 0.5F * vec(ImGui::CalcTextSize(tab.name)))),
                     draw_color(is_chosen || ImGui::IsItemHovered() ? colors::text : colors::dim), tab.name);
        if (is_chosen)
            list.AddRectFilled({area.min.x + dp(8), bottom - dp(2)}, {area.max.x - dp(8), bottom},
                               draw_color(colors::accent));
    }
}

void draw_panel_grip(Context& context, const ScreenRect& panel) {
    ImGui::SetCursorScreenPos(im(panel.min));
    ImGui::InvisibleButton("grip", {dp(6), panel.size().y});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (ImGui::IsItemActive())
        context.layout.panel_width = (panel.max.x - ImGui::GetIO().MousePos.x + dp(3)) / display_scale().zoom;
}

void draw_side_panel(Context& context, const ScreenRect& area) {
    begin_pane(main_pane, area, colors::panel, {0, 0});
    draw_tab_strip(context, update_tabs(context));
    draw_panel_grip(context, area);
    const Tab& tab = tabs[static_cast<std::size_t>(context.layout.tab)];
    ImGui::SetCursorPos({dp(14), dp(44)});
    begin_scrolling(tab.name, {-dp(2), -dp(6)});
    if (tab.draw != draw_textures_tab && tab.draw != draw_check_tab)
        draw_preset_list(context);
    tab.draw(context);
    ImGui::EndChild();
    ImGui::End();
}

/// The list of problems takes room from a good picture, but lies over a stale one, so that a stale picture
/// stays where it was. `uncovered` is what the inspector leaves of `area`.
void draw_scene_and_problems(Context& context, const ScreenRect& area, ScreenRect uncovered) {
    const bool listed = context.models.scene.shows_problems;
    const bool has_errors = listed && context.models.problems->items.front().severity == Severity::error;
    const float share = has_errors ? 0.4F : 0.25F;
    const float one_problem = std::min(dp(100), uncovered.size().y / 2);
    const float most = std::floor(std::max({share * uncovered.size().y, one_problem, dp(60) + 1}));
    const float height = listed ? std::clamp(context.layout.problems_height, dp(60), most) : 0;
    if (!listed || (!context.models.picture.is_stale && !context.models.inspector))
        context.layout.problems_room = height;

    ScreenRect view = area;
    view.cut_bottom(context.layout.problems_room);
    if (listed)
        draw_problems(context,
                      uncovered.cut_bottom(std::max(height, std::min(context.layout.problems_room, most))));
    draw_scene_view(context, view, uncovered);
    draw_notices(context, uncovered);
    draw_toast(context, uncovered);
}

/// The inspector lies over the picture, so that opening it moves no pixel. At the bottom it also takes room
/// from the side panel, for its long lines.
void draw_document(Context& context, const ScreenRect& area) {
    const float height = inspector_height(context, area.size().y);
    ScreenRect above = area;
    ScreenRect inspector = above.cut_bottom(context.layout.is_inspector_at_top ? 0 : height);
    if (context.models.scene.shows_panel) {
        const float widest = area.size().x / display_scale().zoom - 240;
        context.layout.panel_width = std::max(std::min(context.layout.panel_width, widest), 300.0F);
        draw_side_panel(context, above.cut_right(dp(context.layout.panel_width)));
    }
    const ScreenRect scene{above.min, {above.max.x, area.max.y}};
    if (context.layout.is_inspector_at_top)
        inspector = above.cut_top(height);
    draw_scene_and_problems(context, scene, above);
    draw_inspector(context, inspector);
}

} // namespace

glm::vec2 chrome_size(const Layout& layout, bool shows_panel) {
    return {shows_panel ? dp(layout.panel_width) : 0, dp(toolbar_height) + dp(status_bar_height)};
}

void draw_window(Context& context) {
    ScreenRect area{{0, 0}, vec(ImGui::GetIO().DisplaySize)};
    if (context.models.start_screen) {
        draw_start_screen(context, *context.models.start_screen, area);
        draw_toast(context, area);
    } else if (context.models.scene.is_shown) {
        context.layout.shown_folder.clear();
        draw_toolbar(context, area.cut_top(dp(toolbar_height)));
        draw_status_bar(context, area.cut_bottom(dp(status_bar_height)));
        draw_document(context, area);
    } else {
        draw_notices(context, area);
    }
    draw_hardcopy_dialog(context);
    draw_preset_dialog(context);
    draw_code_dialog(context);
    draw_keys_dialog(context);
}

} // namespace glibview::ui
