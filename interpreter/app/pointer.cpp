#include "app/pointer.hpp"

#include "app/handlers.hpp"

#include <glm/gtc/constants.hpp>

#include <cmath>

namespace glibview::app {
namespace {

/// A press that strays no farther than this is a click. The unit is the view's own, such as a CSS pixel.
constexpr float click_radius = 4;
/// How far one press of a key moves the pin, as a share of the picture's shorter side.
constexpr float pin_step = 0.02F;

float shorter_side(const Document& document) {
    const glm::ivec2 size = shown_size(document);
    return static_cast<float>(std::min(size.x, size.y));
}

/// The pixel of the window at a position of what is on show, which may be a render target.
glm::ivec2 window_pixel(const Document& document, glm::vec2 position) {
    const glm::ivec2 size = document.viewport.size;
    const glm::vec2 scaled = position * (glm::vec2(size) / glm::vec2(shown_size(document)));
    return glm::clamp(glm::floor(scaled), glm::vec2(0), glm::vec2(size - 1));
}

glm::dvec4 drag_at(const Document& document, glm::vec2 position) {
    return render::drag_from(glm::vec2(window_pixel(document, position)) + 0.5F, document.viewport.size);
}

void add_gesture(Document& document, const tuning::Gesture& gesture) {
    if (document.scene().fills_view || gesture == tuning::Gesture())
        return;
    document.gestures.push_back(gesture);
    apply_gestures(document);
}

/// A trackpad has only one button and scrolling, so keys stand in for the other two.
tuning::Gesture drag_gesture(glm::vec2 moved, PointerButton button, const command::MovePointer& move) {
    if (button == PointerButton::secondary || move.shift)
        return {.pan = moved};
    if (button == PointerButton::middle || move.command)
        return {.zoom = std::exp(2 * (moved.x + moved.y))};
    return {.rotation_radians = moved * glm::pi<float>() * 1.25F};
}

bool drags_objects(const Document& document) {
    return document.overrides.navigation.target == tuning::DragTarget::object && !document.scene().fills_view;
}

void pick_object(Document& document, glm::vec2 position) {
    if (document.live.accepts_requests())
        document.picking = document.live.ask(engine::PickDraw{
            {document.version->prepared.id, document.frame()}, window_pixel(document, position)});
}

glm::ivec2 pin_or_middle(const Document& document) {
    return pinned_pixel(document).value_or(shown_size(document) / 2);
}

} // namespace

std::optional<glm::ivec2> fixed_picture_size(const Workspace& workspace) {
    return workspace.recording ? workspace.recording->size : workspace.options.size;
}

void fit_viewport(const Workspace& workspace, Document& document, const Room& room) {
    document.viewport.size = fixed_picture_size(workspace).value_or(room.size_pixels);
    // With --size, the picture is the one that `render` makes.
    document.viewport.density = workspace.options.size || workspace.options.as_rendered ? 1 : room.density;
}

void nudge_view(Workspace& workspace, const tuning::Gesture& gesture) {
    add_gesture(*workspace.document, gesture);
    continue_step(workspace);
}

void pick_by_key(Workspace& workspace) {
    Document& document = *workspace.document;
    if (drags_objects(document))
        pick_object(document, glm::vec2(pin_or_middle(document)) + 0.5F);
    else if (!step_to_marked_pixel(document, pin_or_middle(document)))
        move_pin(workspace, {0, 0});
}

void move_pin(Workspace& workspace, glm::ivec2 direction) {
    Document& document = *workspace.document;
    document.inspection.is_open = true;
    const int step_pixels = std::max(static_cast<int>(pin_step * shorter_side(document)), 1);
    pin_pixel(document, pin_or_middle(document) + step_pixels * direction);
}

bool end_first_frame_of_press(Document& document) {
    glm::dvec4& drag = document.viewport.drag;
    const engine::FrameRequest* asked = document.picture.last_request();
    if (drag.w <= 0 || asked == nullptr || asked->frame.drag != drag)
        return false;
    drag.w = -drag.w;
    return true;
}

void handle(Workspace& workspace, const command::Resize& resize) {
    const Room& room = workspace.room.emplace(Room{glm::max(resize.room_pixels, 1), resize.density});
    if (workspace.document)
        fit_viewport(workspace, *workspace.document, room);
}

void handle(Workspace& workspace, Document& document, const command::MovePointer& move) {
    PointerState& pointer = document.pointer;
    const std::optional<glm::vec2> before = std::exchange(pointer.position, move.position);
    if (document.summary().reads_mouse)
        document.viewport.pointer = glm::vec2(window_pixel(document, move.position)) + 0.5F;
    if (!pointer.button || !before)
        return;
    if (document.summary().reads_drag) {
        glm::dvec4& drag = document.viewport.drag;
        drag = {glm::dvec2(drag_at(document, move.position)), drag.z, drag.w};
    }
    const float radius_pixels = click_radius * workspace.room.value_or(Room()).density;
    pointer.is_click = pointer.is_click && glm::distance(move.position, pointer.pressed_at) < radius_pixels;
    add_gesture(document,
                drag_gesture((move.position - *before) / shorter_side(document), *pointer.button, move));
}

void handle(Workspace& /*workspace*/, Document& document, const command::PressPointer& press) {
    PointerState& pointer = document.pointer;
    if (!pointer.position)
        return;
    pointer = {pointer.position, press.button, *pointer.position, press.button == PointerButton::primary};
    if (document.summary().reads_drag) {
        document.viewport.first_press.reset();
        document.viewport.drag = drag_at(document, pointer.pressed_at);
    }
}

void handle(Workspace& /*workspace*/, Document& document, const command::ReleasePointer& release) {
    PointerState& pointer = document.pointer;
    if (!std::exchange(pointer.button, std::nullopt))
        return;
    glm::dvec4& drag = document.viewport.drag;
    if (drag.z > 0)
        drag = {drag.x, drag.y, -drag.z, -std::abs(drag.w)};
    if (!pointer.is_click || release.is_cancelled)
        return;
    if (const auto pixel = hovered_pixel(document);
        pixel && document.inspection.is_open && !step_to_marked_pixel(document, *pixel))
        pin_pixel(document, *pixel);
    if (drags_objects(document))
        pick_object(document, pointer.pressed_at);
}

void handle(Workspace& /*workspace*/, Document& document, const command::LeavePicture& /*leave*/) {
    document.pointer.position.reset();
}

void handle(Workspace& workspace, Document& /*document*/, const command::Scroll& scroll) {
    nudge_view(workspace, scroll.shift ? tuning::Gesture{.pan = 0.03F * scroll.notches * glm::vec2(1, -1)}
                                       : tuning::Gesture{.zoom = std::exp(0.08F * scroll.notches.y)});
}

void handle(Workspace& workspace, Document& document, const command::Pinch& pinch) {
    nudge_view(workspace, {.pan = pinch.pan_pixels / shorter_side(document), .zoom = pinch.zoom});
}

} // namespace glibview::app
