#include "web/canvas_platform.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace glibview::web {
namespace {

bool has_apple_keyboard() {
    const auto name = val::global("navigator")["platform"].as<std::string>();
    return name.starts_with("Mac") || name.starts_with("iP");
}

/// A page that is not served securely has no clipboard. If the browser refuses, nothing is reported.
void write_clipboard(ImGuiContext* /*unused*/, const char* text) {
    static const val ignore = system::js_function([](const val&) {});
    if (const val clipboard = val::global("navigator")["clipboard"]; !clipboard.isUndefined())
        clipboard.call<val>("writeText", val::u8string(text)).call<void>("catch", ignore);
}

std::string_view cursor_name(ImGuiMouseCursor cursor) {
    switch (cursor) {
    case ImGuiMouseCursor_TextInput: return "text";
    case ImGuiMouseCursor_ResizeEW: return "ew-resize";
    case ImGuiMouseCursor_ResizeNS: return "ns-resize";
    case ImGuiMouseCursor_Hand: return "pointer";
    default: return "default";
    }
}

} // namespace

CanvasPlatform::CanvasPlatform(val canvas, std::unique_ptr<render::WebGlContext> context,
                               std::function<void()> wake)
    : canvas_(std::move(canvas)), context_(std::move(context)), wake_(std::move(wake)),
      input_(canvas_, events().input, [this] { request_redraw(); }) {
    const auto on_change = [this](const val&) { request_redraw(); };
    val::global("ResizeObserver").new_(system::js_function(on_change)).call<void>("observe", canvas_);
    // Zooming, or a move to another screen, may change only the density.
    system::listen(val::global(), "resize", on_change);
}

void CanvasPlatform::request_redraw() {
    events().needs_redraw = true;
    wake_();
}

bool CanvasPlatform::can_draw() const {
    const glm::ivec2 size = size_in_pixels();
    return size.x > 0 && size.y > 0 && !context_->is_lost();
}

ui::DisplayScale CanvasPlatform::density() const {
    return {.pixels_per_point = val::global("devicePixelRatio").as<float>()};
}

glm::vec2 CanvasPlatform::size_in_points() const {
    return {canvas_["clientWidth"].as<float>(), canvas_["clientHeight"].as<float>()};
}

glm::ivec2 CanvasPlatform::size_in_pixels() const {
    return size_in_points() * density().pixels_per_point;
}

void CanvasPlatform::connect_gui() {
    ImGui::GetIO().ConfigMacOSXBehaviors = has_apple_keyboard();
    ImGuiPlatformIO& hooks = ImGui::GetPlatformIO();
    hooks.Platform_ClipboardUserData = &input_;
    hooks.Platform_SetClipboardTextFn = write_clipboard;
    hooks.Platform_GetClipboardTextFn = [](ImGuiContext*) {
        return static_cast<CanvasInput*>(ImGui::GetPlatformIO().Platform_ClipboardUserData)->pasted().c_str();
    };
    context_->enter();
    ImGui_ImplOpenGL3_Init("#version 300 es");
    context_->leave();
}

void CanvasPlatform::disconnect_gui() {
    context_->enter();
    ImGui_ImplOpenGL3_Shutdown();
    context_->leave();
}

void CanvasPlatform::begin_frame() {
    const glm::ivec2 pixels = size_in_pixels();
    for (const auto& [name, length] : {std::pair("width", pixels.x), std::pair("height", pixels.y)}) {
        if (canvas_[name].as<int>() == length)
            continue;
        canvas_.set(name, length);
        events().is_exposed = true; // Setting the size has cleared the canvas.
    }
    ImGuiIO& io = ImGui::GetIO();
    const glm::vec2 points = size_in_points();
    const float scale = density().pixels_per_point;
    io.DisplaySize = {points.x, points.y};
    io.DisplayFramebufferScale = {scale, scale};
    const double now = ui::wall_clock();
    io.DeltaTime = static_cast<float>(std::clamp(now - std::exchange(frame_began_, now), 1e-4, 10.0));
    context_->enter();
    ImGui_ImplOpenGL3_NewFrame();
}

void CanvasPlatform::show_cursor() {
    const std::string_view wanted = cursor_name(ImGui::GetMouseCursor());
    if (std::exchange(cursor_, wanted) != wanted)
        canvas_["style"].set("cursor", std::string(wanted));
}

void CanvasPlatform::end_frame(bool /*was_drawn*/) {
    context_->leave();
    show_cursor();
}

} // namespace glibview::web
