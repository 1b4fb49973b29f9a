#include "ui/widgets/widgets.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "ui/widgets/keyboard_focus.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace glibview::ui {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                          ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse |
                                          ImGuiWindowFlags_NoSavedSettings;

/// The text that is being typed in each field. One field can take the keyboard a frame before another learns
/// that it has lost it.
std::map<ImGuiID, std::string> being_typed;
float grip_offset = 0; ///< How far the pointer is from the knob of the slider that is held.

std::string number_that_fits(double value, float width) {
    std::string text;
    for (int digits = 7; digits >= 2 && (text.empty() || text_width(text) > width); --digits)
        text = fmt::format("{:.{}g}", value, digits);
    return text;
}

/// Outlines the last widget, and puts any `advice` under it.
void mark_as_wrong(const char* advice) {
    const ScreenRect area = item_rect();
    ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), draw_color(colors::error), dp(4));
    if (*advice == 0)
        return;
    ImGui::SetNextWindowPos({area.max.x, area.max.y + dp(4)}, ImGuiCond_Always, {1, 0});
    ImGui::BeginTooltip();
    label(advice);
    ImGui::EndTooltip();
}

bool colored_button(const char* text, ImVec4 color, ImVec4 hovered, ImVec2 size = {0, 0}) {
    ImGui::PushStyleColor(ImGuiCol_Button, color);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, hovered);
    const bool pressed = ImGui::Button(text, size);
    ImGui::PopStyleColor(2);
    return pressed;
}

/// Reads the keys for the slider that has the keyboard, which is the last widget.
SliderInput read_slider_keys() {
    const ImGuiID id = ImGui::GetItemID();
    const auto presses = [id](ImGuiKey key) {
        ImGui::SetKeyOwner(key, id); // The key would otherwise move the focus.
        return ImGui::IsKeyPressed(key) ? 1 : 0;
    };
    SliderInput input{.steps = presses(ImGuiKey_RightArrow) - presses(ImGuiKey_LeftArrow) +
                               10 * (presses(ImGuiKey_PageUp) - presses(ImGuiKey_PageDown))};
    if (const int end = presses(ImGuiKey_End) - presses(ImGuiKey_Home); end != 0)
        input.fraction = std::max(end, 0);
    return input;
}

} // namespace

ScreenRect ScreenRect::cut_top(float height) {
    const ScreenRect strip{min, {max.x, min.y + height}};
    min.y += height;
    return strip;
}

ScreenRect ScreenRect::cut_bottom(float height) {
    const ScreenRect strip{{min.x, max.y - height}, max};
    max.y -= height;
    return strip;
}

ScreenRect ScreenRect::cut_right(float width) {
    const ScreenRect strip{{max.x - width, min.y}, max};
    max.x -= width;
    return strip;
}

glm::vec2 PicturePlacement::position_of(glm::vec2 point) const {
    // A pointer is at the top left corner of its pixel, and must not be rounded into a neighbour.
    const glm::vec2 from_top = (point - area.min + 0.01F) * glm::vec2(pixels) / area.size();
    return {from_top.x, static_cast<float>(pixels.y) - from_top.y};
}

glm::vec2 PicturePlacement::point_at(glm::vec2 position) const {
    return glm::vec2(area.min.x, area.max.y) +
           glm::vec2(position.x, -position.y) * area.size() / glm::vec2(pixels);
}

ScreenRect item_rect() {
    return {vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
}

bool is_near_view(ImVec2 size) {
    return ImGui::IsRectVisible(size) || GImGui->NavAnyRequest;
}

void keep_in_sight(const ScreenRect& area, float margin) {
    const ImRect& visible = ImGui::GetCurrentWindow()->InnerRect;
    const float up = std::max(visible.Min.y + margin - area.min.y, 0.0F);
    const float down = std::max(area.max.y + margin - visible.Max.y, 0.0F);
    if (up != down)
        ImGui::SetScrollY(std::max(ImGui::GetScrollY() + down - up, 0.0F));
}

void begin_pane(const char* id, const ScreenRect& area, colors::Rgb color, glm::vec2 padding, bool in_front) {
    ImGui::SetNextWindowPos(im(area.min));
    ImGui::SetNextWindowSize(im(glm::max(area.size(), 1.0F)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(padding.x), dp(padding.y)));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_imvec(color, color == colors::backdrop ? 0 : 1));
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoFocusOnAppearing |
                     (in_front ? 0 : ImGuiWindowFlags_NoBringToFrontOnFocus));
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(3);
}

void begin_card(const char* id, glm::vec2 at, glm::vec2 pivot, colors::Rgb border) {
    ImGui::SetNextWindowPos(im(at), ImGuiCond_Always, im(pivot));
    ImGui::PushStyleColor(ImGuiCol_WindowBg, to_imvec(colors::bar));
    ImGui::PushStyleColor(ImGuiCol_Border, to_imvec(border));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(12), dp(7)));
    ImGui::Begin(id, nullptr,
                 fixed_window | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
}

void begin_scrolling(const char* id, glm::vec2 size) {
    ImGui::BeginChild(id, im(size), ImGuiChildFlags_NavFlattened);
    ImGuiWindow& window = *ImGui::GetCurrentWindow();
    const float right = window.Pos.x + window.Size.x - ImGui::GetStyle().ScrollbarSize - dp(3);
    window.WorkRect.Max.x = window.ContentRegionRect.Max.x = right;
}

bool begin_modal(const char* id, std::string_view title, bool is_open) {
    if (is_open && !ImGui::IsPopupOpen(id))
        ImGui::OpenPopup(id);
    ImGui::SetNextWindowPos(im(0.5F * vec(ImGui::GetIO().DisplaySize)), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(22), dp(18)));
    ImGui::PushStyleColor(ImGuiCol_PopupBg, to_imvec(colors::panel));
    ImGui::PushStyleColor(ImGuiCol_Border, to_imvec(colors::chosen));
    const bool shown = ImGui::BeginPopupModal(id, nullptr, fixed_window | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleColor(2);
    ImGui::PopStyleVar();
    if (!shown)
        return false;
    ImGui::GetCurrentContext()->DimBgRatio = 1; // Fading in would need frames.
    if (!is_open) {
        ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
        return false;
    }
    push_font(Font::heading);
    label(title);
    ImGui::PopFont();
    ImGui::Spacing();
    return true;
}

void label(std::string_view text, colors::Rgb color) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imvec(color));
    ImGui::TextUnformatted(text.empty() ? "" : text.data(),
                           text.empty() ? nullptr : text.data() + text.size());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, colors::Rgb color, float width) {
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    label(text, color);
    ImGui::PopTextWrapPos();
}

void fitted_label(std::string_view text, float width, colors::Rgb color) {
    ImGui::Dummy({width, ImGui::GetFrameHeight()});
    if (ImGui::IsItemVisible())
        ImGui::GetWindowDrawList()->AddText(
            im(item_rect().min + glm::vec2(0, ImGui::GetStyle().FramePadding.y)), draw_color(color),
            shortened(text, width).c_str());
}

void section_title(std::string_view text) {
    ImGui::Spacing();
    push_font(Font::caption);
    label(text, colors::dim);
    ImGui::PopFont();
}

float text_width(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

std::string shortened(std::string_view text, float width) {
    if (text_width(text) <= width)
        return std::string(text);
    constexpr std::size_t longest_bytes = 300;
    const float room = width - text_width("…");
    std::size_t kept_bytes = 0;
    while (kept_bytes < std::min(text.size(), longest_bytes)) {
        const std::size_t end = kept_bytes + first_character(text.substr(kept_bytes)).length_bytes;
        if (text_width(text.substr(0, end)) > room)
            break;
        kept_bytes = end;
    }
    return std::string(text.substr(0, kept_bytes)) + "…";
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
        return;
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(dp(8), dp(5)));
    ImGui::BeginTooltip();
    push_font(Font::caption);
    paragraph(text, colors::text, dp(360));
    ImGui::PopFont();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

void draw_image(const std::string& slot, const std::shared_ptr<const image::Image>& image,
                const ScreenRect& area) {
    ImGui::GetWindowDrawList()->AddImage(gui_texture(slot, image), im(area.min), im(area.max), {0, 1},
                                         {1, 0});
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(ImGui::GetContentRegionAvail().x - width, 0.0F));
}

bool icon_button(const char* id, Icon icon, std::string_view tip) {
    ImGui::PushID(id);
    const float side = ImGui::GetFrameHeight();
    const bool pressed = colored_button("##icon", {}, to_imvec(colors::hovered), {side, side});
    ImGui::PopID();
    draw_icon(icon, item_rect().centre(), colors::text);
    tooltip(tip);
    return pressed;
}

bool icon_text_button(const char* text, Icon icon) {
    ImGui::PushID(text);
    const bool pressed = ImGui::Button("##button", {text_width(text) + dp(38), 0});
    ImGui::PopID();
    const ScreenRect area = item_rect();
    draw_icon(icon, {area.min.x + dp(15), area.centre().y}, colors::accent);
    ImGui::GetWindowDrawList()->AddText(im(area.min + glm::vec2(dp(28), ImGui::GetStyle().FramePadding.y)),
                                        draw_color(colors::text), text);
    return pressed;
}

bool section_header(std::string_view text, bool starts_open) {
    const ImGuiID key = ImGui::GetID("open");
    ImGuiStorage& storage = *ImGui::GetStateStorage();
    if (colored_button("##header", to_imvec(colors::raised), to_imvec(colors::hovered), {-FLT_MIN, 0}))
        storage.SetBool(key, !storage.GetBool(key, starts_open));
    const bool open = storage.GetBool(key, starts_open);
    const ScreenRect area = item_rect();
    draw_icon(open ? Icon::expanded : Icon::step_forward, {area.min.x + dp(13), area.centre().y},
              colors::dim);
    ImGui::GetWindowDrawList()->AddText(im(area.min + glm::vec2(dp(27), ImGui::GetStyle().FramePadding.y)),
                                        draw_color(colors::text),
                                        shortened(text, area.size().x - dp(35)).c_str());
    return open;
}

bool flat_button(const char* text) {
    return colored_button(text, {}, to_imvec(colors::hovered));
}

bool primary_button(const char* text) {
    return colored_button(text, to_imvec(colors::chosen), to_imvec(colors::accent, 0.7F));
}

bool link_button(const char* id, std::string_view text) {
    const bool clicked = invisible_button(id, {std::max(text_width(text), 1.0F), ImGui::GetTextLineHeight()});
    const ScreenRect area = item_rect();
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const ImU32 color = draw_color(is_hovered ? colors::text : colors::link);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(im(area.min), color, text.data(), text.data() + text.size());
    list.AddRectFilled({area.min.x, area.max.y - dp(1)}, im(area.max), color);
    return clicked;
}

bool pressable_label(const char* id, std::string_view text, colors::Rgb color) {
    label(text, color);
    const ImRect area(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    const ImGuiID key = ImGui::GetID(id);
    if (!ImGui::ItemAdd(area, key))
        return false;
    bool is_hovered = false;
    const bool is_pressed = ImGui::ButtonBehavior(area, key, &is_hovered, nullptr);
    ImGui::RenderNavCursor(area, key);
    if (is_hovered)
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    return is_pressed;
}

bool invisible_button(const char* id, glm::vec2 size) {
    return ImGui::InvisibleButton(id, im(size), ImGuiButtonFlags_EnableNav);
}

bool selectable(std::string_view text, bool is_chosen) {
    const bool is_clicked = ImGui::Selectable("##item", is_chosen);
    if (is_chosen)
        ImGui::SetItemDefaultFocus();
    ImGui::SameLine(0, 0);
    label(text);
    return is_clicked;
}

bool segment_button(const char* text, bool is_chosen, float width) {
    return colored_button(text, to_imvec(is_chosen ? colors::chosen : colors::field),
                          to_imvec(is_chosen ? colors::chosen : colors::hovered), {width, 0});
}

SliderInput slider(const char* id, double fraction, float width, std::optional<double> mark) {
    const float radius = dp(7);
    invisible_button(id, {std::max(width, 4 * radius), ImGui::GetFrameHeight()});
    const ScreenRect area = item_rect();
    const float left = area.min.x + radius;
    const float length = area.size().x - 2 * radius;
    const auto place_of = [&](double along) {
        return left + length * static_cast<float>(std::clamp(along, 0., 1.));
    };

    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    const ImGuiIO& io = ImGui::GetIO();
    SliderInput input =
        ImGui::IsItemFocused() && widgets_have_keyboard() ? read_slider_keys() : SliderInput();
    if (held && ImGui::IsItemActivated()) {
        // Taking hold of the knob leaves the value as it is; a press elsewhere brings the knob there.
        input.is_grabbed = true;
        grip_offset = io.MousePos.x - place_of(fraction);
        if (std::abs(grip_offset) > radius) {
            grip_offset = 0;
            input.fraction = (io.MousePos.x - left) / length;
        }
    } else if (held && io.MouseDelta.x != 0) {
        input.fraction = (io.MousePos.x - grip_offset - left) / length;
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float y = area.centre().y;
    list.AddRectFilled({left, y - dp(2)}, {left + length, y + dp(2)}, draw_color(colors::hovered), dp(2));
    list.AddRectFilled({left, y - dp(2)}, {place_of(fraction), y + dp(2)}, draw_color(colors::accent), dp(2));
    if (mark)
        list.AddRectFilled({place_of(*mark) - dp(1), y - dp(5)}, {place_of(*mark) + dp(1), y + dp(5)},
                           draw_color(colors::dim));
    list.AddCircleFilled({place_of(fraction), y}, held || ImGui::IsItemHovered() ? radius : radius - dp(1),
                         draw_color(colors::knob));
    return input;
}

bool number_field(const char* id, double& value, float width) {
    const ImGuiID key = ImGui::GetID(id);
    std::string text = number_that_fits(value, width - 2 * ImGui::GetStyle().FramePadding.x);
    ImGui::SetNextItemWidth(width);
    if (ImGui::InputText(id, &text, ImGuiInputTextFlags_AutoSelectAll) ||
        (ImGui::IsItemActive() && being_typed.contains(key)))
        being_typed[key] = text;
    const auto entry = being_typed.find(key);
    if (entry == being_typed.end())
        return false;
    const auto typed = parse_number(trimmed(entry->second));
    const bool is_valid = typed && std::abs(*typed) <= FLT_MAX;
    if (ImGui::IsItemActive()) {
        if (!is_valid)
            mark_as_wrong(entry->second.find(',') == std::string::npos ? "" : "Write decimals with a point");
        return false;
    }
    being_typed.erase(entry);
    if (!is_valid || ImGui::IsKeyPressed(ImGuiKey_Escape, false))
        return false;
    value = *typed;
    return true;
}

bool is_any_field_edited() {
    return !being_typed.empty();
}

void finish_typing() {
    ImGui::ClearActiveID();
}

void abandon_typing() {
    ImGui::ClearActiveID();
    being_typed.clear();
}

bool drag_fields(const char* id, std::span<double> values, float width, float speed, const char* format) {
    constexpr double lowest = -1e30;
    constexpr double highest = 1e30;
    // Older versions of ImGui drop a typed comma, which would make 15 of 1,5.
    if (ImGui::GetActiveID() != 0 && ImGui::TempInputIsActive(ImGui::GetActiveID()))
        std::ranges::replace(ImGui::GetIO().InputQueueCharacters, ImWchar{','}, ImWchar{'.'});
    ImGui::PushID(id);
    ImGui::SetNextItemWidth(width);
    const bool changed =
        ImGui::DragScalarN("##fields", ImGuiDataType_Double, values.data(), static_cast<int>(values.size()),
                           speed, &lowest, &highest, format, ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopID();
    return changed && std::ranges::all_of(values, [](double number) { return std::isfinite(number); });
}

} // namespace glibview::ui
