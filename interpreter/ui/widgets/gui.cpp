#include "ui/widgets/gui.hpp"

#include "render/gl/display_texture.hpp"
#include "ui/widgets/keyboard_focus.hpp"
#include "ui/widgets/theme.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

namespace glibview::ui {
namespace {

DisplayScale current_density{0, 0};

struct TextureSlot {
    render::DisplayTexture texture;
    int last_frame = 0;
};
std::map<std::string, TextureSlot> texture_slots;
bool has_new_image = false;

std::string bytes_of(const ImDrawData& frame) {
    std::string bytes;
    const auto add = [&](const auto& items) {
        bytes.append(reinterpret_cast<const char*>(items.Data),
                     static_cast<std::size_t>(items.size_in_bytes()));
    };
    for (const ImDrawList* list : frame.CmdLists) {
        add(list->CmdBuffer);
        add(list->IdxBuffer);
        add(list->VtxBuffer);
    }
    return bytes;
}

bool has_new_glyphs(const ImDrawData& frame) {
    return std::ranges::any_of(
        *frame.Textures, [](const ImTextureData* atlas) { return atlas->Status != ImTextureStatus_OK; });
}

ImGuiKey imgui_key(int key) {
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        return static_cast<ImGuiKey>(ImGuiKey_A + (key - GLFW_KEY_A));
    switch (key) {
    case GLFW_KEY_SPACE: return ImGuiKey_Space;
    case GLFW_KEY_ESCAPE: return ImGuiKey_Escape;
    case GLFW_KEY_ENTER: return ImGuiKey_Enter;
    case GLFW_KEY_TAB: return ImGuiKey_Tab;
    case GLFW_KEY_BACKSPACE: return ImGuiKey_Backspace;
    case GLFW_KEY_INSERT: return ImGuiKey_Insert;
    case GLFW_KEY_DELETE: return ImGuiKey_Delete;
    case GLFW_KEY_RIGHT: return ImGuiKey_RightArrow;
    case GLFW_KEY_LEFT: return ImGuiKey_LeftArrow;
    case GLFW_KEY_DOWN: return ImGuiKey_DownArrow;
    case GLFW_KEY_UP: return ImGuiKey_UpArrow;
    case GLFW_KEY_HOME: return ImGuiKey_Home;
    case GLFW_KEY_END: return ImGuiKey_End;
    case GLFW_KEY_PAGE_UP: return ImGuiKey_PageUp;
    case GLFW_KEY_PAGE_DOWN: return ImGuiKey_PageDown;
    case GLFW_KEY_F6: return ImGuiKey_F6;
    case GLFW_KEY_F1: return ImGuiKey_F1;
    case GLFW_KEY_F7: return ImGuiKey_F7;
    case GLFW_KEY_F9: return ImGuiKey_F9;
    case GLFW_KEY_F10: return ImGuiKey_F10;
    default: return ImGuiKey_None;
    }
}

void send_to_imgui(const InputFrame& input, const InputFrame& before) {
    ImGuiIO& io = ImGui::GetIO();
    io.AddMousePosEvent(input.pointer.x, input.pointer.y);
    io.AddMouseWheelEvent(input.scroll.x, input.scroll.y);
    io.AddKeyEvent(ImGuiMod_Ctrl, input.holds_either(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL));
    io.AddKeyEvent(ImGuiMod_Shift, input.holds_either(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT));
    io.AddKeyEvent(ImGuiMod_Alt, input.holds_either(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT));
    io.AddKeyEvent(ImGuiMod_Super, input.holds_either(GLFW_KEY_LEFT_SUPER, GLFW_KEY_RIGHT_SUPER));
    // Only changes are passed on. On macOS ImGui turns a Ctrl+click into a right click, and that button isn't
    // really down.
    for (const auto& [button, down] : input.buttons) {
        if (down != before.buttons.at(button))
            io.AddMouseButtonEvent(button, down);
    }
    for (const auto& [key, down] : input.keys)
        io.AddKeyEvent(imgui_key(key), down);
    for (const unsigned character : input.characters)
        io.AddInputCharacter(character);
}

} // namespace

Gui::Gui(DesktopPlatform& platform) : platform_(platform) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false; // Blinking would need frames.
    io.ConfigDragClickToInputText = true;
    io.ConfigInputTrickleEventQueue = false; // InputFrame spreads the events over frames instead.
    GImGui->ConfigNavWindowingKeyNext = GImGui->ConfigNavWindowingKeyPrev =
        0; // F6 goes from pane to pane instead.
    platform.connect_gui();
    add_fonts();
    update_display_scale();
}

Gui::~Gui() {
    texture_slots.clear();
    DesktopPlatform::disconnect_gui();
    ImGui::DestroyContext();
    current_density = {0, 0};
}

void Gui::update_display_scale() {
    const DisplayScale density = platform_.density();
    if (std::exchange(current_density, density) == density)
        return;
    apply_theme(density.zoom);
    ImGui::GetStyle().FontScaleDpi = density.zoom;
}

void Gui::begin_frame() {
    update_display_scale();
    DesktopPlatform::begin_frame();
    const InputFrame before = input_;
    input_.advance(platform_.events().input);
    send_to_imgui(input_, before);
    ImGui::NewFrame();
    update_keyboard_focus();
}

bool Gui::end_frame() {
    remember_keyboard_focus();
    ImGui::Render();
    // Identical frames are skipped, since with a software renderer each one takes time from the scene.
    ImDrawData& frame = *ImGui::GetDrawData();
    std::string bytes = bytes_of(frame);
    const bool is_new =
        bytes != presented_ || has_new_image || has_new_glyphs(frame) || platform_.events().is_exposed;
    if (is_new) {
        presented_ = std::move(bytes);
        has_new_image = platform_.events().is_exposed = false;
        render::clear_window(platform_.size_in_pixels(), to_rgb(colors::backdrop));
        ImGui_ImplOpenGL3_RenderDrawData(&frame);
        platform_.present();
    }
    std::erase_if(texture_slots,
                  [](const auto& slot) { return slot.second.last_frame != ImGui::GetFrameCount(); });
    return is_new;
}

bool Gui::has_pending_input() const {
    return !platform_.events().input.empty();
}

const DisplayScale& display_scale() {
    return current_density;
}

ImTextureID gui_texture(const std::string& slot, const std::shared_ptr<const image::Image>& image) {
    TextureSlot& held = texture_slots[slot];
    held.last_frame = ImGui::GetFrameCount();
    has_new_image = has_new_image || !held.texture.shows(image);
    return held.texture.show(image);
}

} // namespace glibview::ui
