#include "debug/inspect/probe_labels.hpp"
#include "load/controls/value_text.hpp"
#include "ui/inspector/views.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>
#include <glm/gtc/constants.hpp>

#include <cmath>

namespace glibview::ui {
namespace {

/// One pixel of the picture for each of the screen's, unless a `fixed` size is too large for that.
PicturePlacement place_picture(const ScreenRect& room, const std::optional<glm::ivec2>& fixed) {
    const float density = display_scale().pixels_per_point;
    const glm::vec2 room_size = glm::max(room.size(), 1.0F);
    const glm::ivec2 pixels = fixed.value_or(glm::ivec2(room_size * density));
    const glm::vec2 natural = glm::vec2(pixels) / density;
    const glm::vec2 size = natural * std::min({1.0F, room_size.x / natural.x, room_size.y / natural.y});
    const glm::vec2 corner = glm::round((room.min + (room_size - size) / 2.0F) * density) / density;
    return {{corner, corner + size}, pixels};
}

/// A trackpad has only the left button and scrolling, so keys stand in for the other two.
tuning::Gesture read_gesture(float side) {
    const ImGuiIO& io = ImGui::GetIO();
    tuning::Gesture gesture;
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        const glm::vec2 moved = glm::vec2(io.MouseDelta.x, -io.MouseDelta.y) / side;
        if (ImGui::IsMouseDown(ImGuiMouseButton_Right) || io.KeyShift)
            gesture.pan = moved;
        else if (ImGui::IsMouseDown(ImGuiMouseButton_Middle) || io.KeyCtrl)
            gesture.zoom = std::exp(2 * (moved.x + moved.y));
        else
            gesture.rotation_radians = moved * glm::pi<float>() * 1.25F;
    }
    if (ImGui::IsItemHovered() && io.KeyShift)
        gesture.pan += 0.03F * glm::vec2(io.MouseWheelH, -io.MouseWheel);
    else if (ImGui::IsItemHovered())
        gesture.zoom *= std::exp(0.08F * io.MouseWheel);
    if (ImGui::IsItemHovered()) {
        gesture.zoom *= gui_pinch().zoom;
        gesture.pan += gui_pinch().pan * glm::vec2(1, -1) / side;
    }
    return gesture;
}

/// Updates Shadertoy's iMouse: xy is where the button was last held, and zw is where it went down. z is
/// negative once the button is up, and w is negative after the first frame.
void update_drag_uniform(ViewportSettings& viewport, const PicturePlacement& placement) {
    const glm::ivec2 pixel =
        glm::clamp(placement.pixel_at(vec(ImGui::GetIO().MousePos)), glm::ivec2(0), placement.pixels - 1);
    const glm::dvec4 here = render::drag_from(glm::vec2(pixel) + 0.5F, placement.pixels);
    glm::dvec4& drag = viewport.drag;
    if (ImGui::IsItemActivated()) {
        viewport.first_press.reset();
        drag = here;
    } else if (ImGui::IsItemActive()) {
        drag = {here.x, here.y, drag.z, -std::abs(drag.w)};
    } else if (drag.z > 0) {
        drag = {drag.x, drag.y, -drag.z, -std::abs(drag.w)};
    }
}

/// Handles the pointer over the picture, which must be the last widget: u_mouse, picking and navigation.
void handle_picture_pointer(Document& document, const PicturePlacement& placement) {
    if (document.summary().reads_drag)
        update_drag_uniform(document.viewport, placement);
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive())
        return;
    const load::SceneSummary& loaded = document.summary();
    const glm::ivec2 pixel =
        glm::clamp(placement.pixel_at(vec(ImGui::GetIO().MousePos)), glm::ivec2(0), placement.pixels - 1);
    if (loaded.reads_mouse)
        document.viewport.pointer = glm::vec2(pixel) + 0.5F;
    if (loaded.scene.fills_view)
        return;
    if (document.overrides.navigation.target == tuning::DragTarget::object && was_clicked_in_place() &&
        document.live.accepts_requests())
        document.picking =
            document.live.ask(engine::PickDraw{{document.version->prepared.id, document.frame()}, pixel});
    const tuning::Gesture gesture = read_gesture(std::min(placement.area.size().x, placement.area.size().y));
    if (gesture != tuning::Gesture())
        document.gestures.push_back(gesture);
}

void draw_caption(std::string_view text, glm::vec2 corner, glm::vec2 pivot) {
    const glm::vec2 margin(dp(8), dp(5));
    const glm::vec2 size = vec(ImGui::CalcTextSize(text.data(), text.data() + text.size())) + 2.0F * margin;
    corner -= pivot * size;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(corner), im(corner + size), draw_color(colors::backdrop, 0.8F), dp(4));
    list.AddText(im(corner + margin), draw_color(colors::text), text.data(), text.data() + text.size());
}

/// Says what a drag moves. Empty for the usual target, the Eye transformation.
std::string drag_target_caption(const Document& document) {
    const std::optional<std::size_t>& selected = document.overrides.view.selected;
    switch (document.overrides.navigation.target) {
    case tuning::DragTarget::eye: return "";
    case tuning::DragTarget::global: return "Dragging moves the Global transformation";
    case tuning::DragTarget::texture: return "Dragging moves the Texture transformation";
    case tuning::DragTarget::object: break;
    }
    if (!selected)
        return "Click an object to pick it";
    const scene::Draw& draw = document.scene().draws[*selected];
    if (document.summary().generated)
        return "Dragging moves the shape";
    return fmt::format("Dragging moves {}, from line {}", shortened(debug::command_text(draw), dp(260)),
                       draw.where.line());
}

void draw_captions(const Workspace& workspace, const ScreenRect& area) {
    const Document& document = *workspace.document;
    if (const std::string caption = drag_target_caption(document); !caption.empty())
        draw_caption(caption, {area.min.x + dp(10), area.max.y - dp(10)}, {0, 1});
    push_font(Font::code);
    std::string text;
    if (workspace.show_labels) {
        for (const std::string& line : load::value_labels(document.summary(), document.overrides.values(),
                                                          document.overrides.clock.seconds()))
            text += line + "\n";
    }
    for (const std::string& line : document.picture.printed())
        text += shortened(line, area.size().x - dp(40)) + "\n";
    if (!text.empty())
        draw_caption(text, area.min + dp(10), {0, 0});
    ImGui::PopFont();
}

/// A picture of another size stands in until the right one comes, with its scene as large as that will be.
void draw_picture(const Document& document, const ScreenRect& area) {
    const std::shared_ptr<const image::Image>& image = document.picture.image();
    if (!image)
        return;
    const glm::vec2 pixels(image->size);
    const glm::vec2 half =
        pixels * (std::min(area.size().x, area.size().y) / std::min(pixels.x, pixels.y) / 2);
    const bool fits = glm::ivec2(image->size) == document.viewport.size || document.scene().fills_view;
    ImGui::GetWindowDrawList()->PushClipRect(im(area.min), im(area.max), true);
    draw_image("scene", image, fits ? area : ScreenRect{area.centre() - half, area.centre() + half});
    ImGui::GetWindowDrawList()->PopClipRect();
}

} // namespace

void draw_scene_view(Workspace& workspace, const ScreenRect& area, const ScreenRect& uncovered) {
    Document& document = *workspace.document;
    const PicturePlacement placement =
        place_picture(area, workspace.recording ? workspace.recording->size : workspace.options.size);
    document.viewport.size = placement.pixels;
    // With --size, the picture is the one that `render` makes.
    document.viewport.density = workspace.options.size || workspace.options.as_rendered
                                    ? 1
                                    : display_scale().pixels_per_point * display_scale().zoom;

    begin_pane("scene", area, colors::backdrop, {0, 0});
    ImGui::SetCursorScreenPos(im(placement.area.min));
    ImGui::InvisibleButton("picture", im(placement.area.size()),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    handle_picture_pointer(document, placement);
    refresh_picture(document);
    if (document.picture.status()) {
        draw_picture(document, placement.area);
        draw_inspection(document, placement.area, uncovered);
        draw_captions(workspace, {glm::max(placement.area.min, uncovered.min),
                                  glm::min(placement.area.max, uncovered.max)});
    } else {
        draw_caption(document.picture.status().error(), area.centre(), {0.5F, 0.5F});
    }
    if (document.live.is_stale())
        ImGui::GetWindowDrawList()->AddRect(im(uncovered.min + dp(1)), im(uncovered.max - dp(1)),
                                            draw_color(colors::error), 0, 0, dp(3));
    ImGui::End();
}

} // namespace glibview::ui
