#include "ui/widgets/theme.hpp"

#include "ui/widgets/gui.hpp"

#include <cmath>
#include <initializer_list>

namespace glibview::ui {
namespace {

void set_theme_colors(ImGuiStyle& style) {
    const auto set = [&](std::initializer_list<ImGuiCol> parts, colors::Rgb color, float alpha = 1) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = to_imvec(color, alpha);
    };
    set({ImGuiCol_Text}, colors::text);
    set({ImGuiCol_TextDisabled}, colors::dim);
    set({ImGuiCol_WindowBg}, colors::panel);
    set({ImGuiCol_PopupBg}, colors::raised);
    set({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight}, colors::line);
    set({ImGuiCol_FrameBg, ImGuiCol_Button}, colors::field);
    set({ImGuiCol_Header}, colors::raised);
    set({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
         ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab},
        colors::hovered);
    set({ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg}, colors::chosen);
    set({ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
         ImGuiCol_NavCursor},
        colors::accent);
    set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, colors::dim);
    set({ImGuiCol_ScrollbarBg, ImGuiCol_ChildBg}, colors::panel, 0);
    set({ImGuiCol_ModalWindowDimBg}, colors::backdrop, 0.6F);
}

} // namespace

void apply_theme(float zoom) {
    ImGuiStyle style;
    ImGui::StyleColorsDark(&style);
    set_theme_colors(style);
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {8, 2};
    style.FrameRounding = style.GrabRounding = 4;
    style.PopupRounding = style.WindowRounding = style.ScrollbarRounding = 6;
    style.ScrollbarSize = 11;
    style.WindowMinSize = {8, 8};
    style.DisabledAlpha = 0.4F;
    style.ScaleAllSizes(zoom);
    ImGui::GetStyle() = style;
}

glm::vec3 to_rgb(colors::Rgb color) {
    return glm::vec3((color >> 16U) & 0xFFU, (color >> 8U) & 0xFFU, color & 0xFFU) / 255.0F;
}

ImVec4 to_imvec(colors::Rgb color, float alpha) {
    const glm::vec3 rgb = to_rgb(color);
    return {rgb.r, rgb.g, rgb.b, alpha};
}

ImU32 draw_color(colors::Rgb color, float alpha) {
    return ImGui::GetColorU32(to_imvec(color, alpha));
}

float dp(float length) {
    return std::round(length * display_scale().zoom);
}

} // namespace glibview::ui
