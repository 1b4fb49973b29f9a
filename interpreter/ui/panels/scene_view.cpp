#include "ui/inspector/views.hpp"
#include "ui/panels/panels.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

/// One pixel of the picture for each of the screen's, unless it has too many for that.
PicturePlacement place_picture(const ScreenRect& room, glm::ivec2 pixels) {
    const float density = display_scale().pixels_per_point;
    const glm::vec2 room_size = glm::max(room.size(), 1.0F);
    const glm::vec2 natural = glm::vec2(pixels) / density;
    const glm::vec2 size = natural * std::min({1.0F, room_size.x / natural.x, room_size.y / natural.y});
    const glm::vec2 corner = glm::round((room.min + (room_size - size) / 2.0F) * density) / density;
    return {{corner, corner + size}, pixels};
}

/// Fits a render target into `room`, and keeps its aspect ratio.
PicturePlacement place_render_target(const ScreenRect& room, glm::ivec2 pixels) {
    const glm::vec2 fit = glm::max(room.size(), 1.0F) / glm::vec2(pixels);
    const glm::vec2 half = glm::vec2(pixels) * std::min(fit.x, fit.y) / 2.0F;
    return {{room.centre() - half, room.centre() + half}, pixels};
}

/// Passes on what the pointer does over the picture, which must be the last widget.
void send_picture_pointer(Context& context, const PicturePlacement& placement) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool is_hovered = ImGui::IsItemHovered();
    if (is_hovered || ImGui::IsItemActive())
        context.send(command::MovePointer{placement.position_of(vec(io.MousePos)), io.KeyShift, io.KeyCtrl});
    if (ImGui::IsItemActivated()) {
        using enum app::PointerButton;
        const app::PointerButton other = ImGui::IsMouseDown(ImGuiMouseButton_Middle) ? middle : primary;
        context.send(command::PressPointer{ImGui::IsMouseDown(ImGuiMouseButton_Right) ? secondary : other});
    }
    if (!ImGui::IsItemActive())
        context.send(command::ReleasePointer());
    if (!is_hovered && !ImGui::IsItemActive())
        context.send(command::LeavePicture());
    if (is_hovered && (io.MouseWheel != 0 || io.MouseWheelH != 0))
        context.send(command::Scroll{{io.MouseWheelH, io.MouseWheel}, io.KeyShift});
}

void draw_caption(std::string_view text, glm::vec2 corner, glm::vec2 pivot) {
    if (text.empty())
        return;
    const glm::vec2 margin(dp(8), dp(5));
    const glm::vec2 size = vec(ImGui::CalcTextSize(text.data(), text.data() + text.size())) + 2.0F * margin;
    corner -= pivot * size;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), draw_color(colors::backdrop, 0.8F), dp(4));
    list.AddText(im(corner + margin), draw_color(colors::text), text.data(), text.data() + text.size());
}

void draw_captions(const app::PictureModel& picture, const ScreenRect& area) {
    draw_caption(picture.drag_caption, {area.min.x + dp(10), area.max.y - dp(10)}, {0, 1});
    push_font(Font::code);
    std::string text;
    for (const std::string& line : picture.labels)
        text += shortened(line, area.size().x - dp(40)) + "\n";
    draw_caption(text, area.min + dp(10), {0, 0});
    ImGui::PopFont();
}

/// A picture of another size stands in until the right one comes, with its scene as large as that will be.
void draw_picture(const std::shared_ptr<const image::Image>& image, const PicturePlacement& placement,
                  bool fills_view) {
    const ScreenRect& area = placement.area;
    const glm::vec2 pixels(image->size);
    const glm::vec2 half =
        pixels * (std::min(area.size().x, area.size().y) / std::min(pixels.x, pixels.y) / 2);
    const bool fits = glm::ivec2(image->size) == placement.pixels || fills_view;
    ImGui::GetWindowDrawList()->PushClipRect(im(area.min), im(area.max), true);
    draw_image("scene", image, fits ? area : ScreenRect{area.centre() - half, area.centre() + half});
    ImGui::GetWindowDrawList()->PopClipRect();
}

} // namespace

void draw_scene_view(Context& context, const ScreenRect& area, const ScreenRect& uncovered) {
    const app::PictureModel& picture = context.models.picture;
    const glm::ivec2 room_pixels = glm::max(area.size(), 1.0F) * display_scale().pixels_per_point;
    context.send(command::Resize{room_pixels, display_scale().pixels_per_point * display_scale().zoom});
    const PicturePlacement window = place_picture(area, picture.fixed_size.value_or(room_pixels));
    const PicturePlacement shown =
        picture.is_render_target ? place_render_target(uncovered, picture.size) : window;

    begin_pane("scene", area, colors::backdrop, {0, 0});
    ImGui::SetCursorScreenPos(im(window.area.min));
    ImGui::InvisibleButton("picture", im(window.area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    send_picture_pointer(context, shown);
    if (picture.failure.empty()) {
        const ScreenRect visible{glm::max(window.area.min, uncovered.min),
                                 glm::min(window.area.max, uncovered.max)};
        const app::Pictures pictures = context.application.pictures();
        if (pictures.scene && !picture.is_render_target)
            draw_picture(pictures.scene, window, picture.fills_view);
        if (pictures.overlay)
            draw_image("painting", pictures.overlay, shown.area);
        draw_overlay(context.models.overlay, shown, visible);
        draw_captions(picture, visible);
    } else {
        draw_caption(picture.failure, area.centre(), {0.5F, 0.5F});
    }
    if (picture.is_stale)
        ImGui::GetWindowDrawList()->AddRect(im(uncovered.min + dp(1)), im(uncovered.max - dp(1)),
                                            draw_color(colors::error), 0, 0, dp(3));
    ImGui::End();
}

} // namespace glibview::ui
