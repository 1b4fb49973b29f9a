#include "web/canvas_input.hpp"

#include "ui/widgets/gui.hpp"
#include "web/keys.hpp"

#include <cmath>

namespace glibview::web {

namespace input = ui::input;

CanvasInput::CanvasInput(val canvas, std::deque<ui::InputEvent>& events,
                         const std::function<void()>& request_redraw)
    : canvas_(std::move(canvas)), events_(events), touches_(events, ui::scrolls_at) {
    const auto on = [&](const char* name, void (CanvasInput::*take)(const val&)) {
        system::listen(canvas_, name, [this, take, request_redraw](const val& event) {
            (this->*take)(event);
            request_redraw();
        });
    };
    for (const char* name : {"pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"})
        on(name, &CanvasInput::handle_pointer);
    on("wheel", &CanvasInput::handle_wheel);
    on("keydown", &CanvasInput::handle_key);
    on("keyup", &CanvasInput::handle_key);
    system::listen(canvas_, "blur", [this, request_redraw](const val&) {
        release_keys();
        request_redraw();
    });
    system::listen(canvas_, "contextmenu", [](const val& event) { event.call<void>("preventDefault"); });
    system::listen(val::global("document"), "paste", [this](const val& event) {
        if (val::global("document")["activeElement"] == canvas_)
            pasted_ = event["clipboardData"].call<std::string>("getData", val("text/plain"));
    });
    canvas_["style"].set("touchAction", "none");
    if (!canvas_.call<bool>("hasAttribute", val("tabindex")))
        canvas_.set("tabIndex", 0);
}

glm::vec2 CanvasInput::position_of(const val& event) const {
    const val box = canvas_.call<val>("getBoundingClientRect");
    return {event["clientX"].as<float>() - box["left"].as<float>(),
            event["clientY"].as<float>() - box["top"].as<float>()};
}

void CanvasInput::handle_pointer(const val& event) {
    const auto type = event["type"].as<std::string>();
    update_modifiers(event);
    if (type == "pointerdown" && event["isTrusted"].isTrue()) // A drag may leave the canvas.
        canvas_.call<void>("setPointerCapture", event["pointerId"]);
    if (event["pointerType"].as<std::string>() == "touch")
        return handle_touch(event, type);
    if (type == "pointerleave") {
        events_.emplace_back(input::PointerLeave{});
        return;
    }
    if (type != "pointercancel")
        events_.emplace_back(input::PointerMove{position_of(event)});
    // A second button makes no event of its own. A button that went down outside the canvas is ignored.
    const unsigned buttons =
        type == "pointerdown" || buttons_down_ != 0 ? event["buttons"].as<unsigned>() : 0;
    for (int button = 0; button < 3; ++button) {
        if (const unsigned bit = 1U << button; ((buttons ^ buttons_down_) & bit) != 0)
            events_.emplace_back(input::ButtonEvent{button, (buttons & bit) != 0});
    }
    buttons_down_ = buttons;
}

void CanvasInput::handle_touch(const val& event, std::string_view type) {
    const int finger = event["pointerId"].as<int>();
    if (type == "pointerdown")
        touches_.down(finger, position_of(event));
    else if (type == "pointermove")
        touches_.move(finger, position_of(event));
    else
        touches_.up(finger, type != "pointerup");
}

void CanvasInput::handle_wheel(const val& event) {
    event.call<void>("preventDefault");
    update_modifiers(event);
    constexpr std::array<float, 3> units_a_notch{100, 3, 1}; // Pixels, lines and pages.
    const auto unit = std::min(event["deltaMode"].as<std::size_t>(), units_a_notch.size() - 1);
    const glm::vec2 notches =
        -glm::vec2(event["deltaX"].as<float>(), event["deltaY"].as<float>()) / units_a_notch[unit];
    events_.emplace_back(input::PointerMove{position_of(event)});
    // A trackpad's pinch comes as small turns of the wheel, with Ctrl.
    if (event["ctrlKey"].isTrue() && std::abs(notches.y) < 0.5F)
        events_.emplace_back(input::Pinch{std::exp(notches.y)});
    else
        events_.emplace_back(input::Scroll{notches});
}

void CanvasInput::handle_key(const val& event) {
    const bool down = event["type"].as<std::string>() == "keydown";
    const KeyPress press = read_key(event, ui::is_typing());
    update_modifiers(event);
    if (down && !press.allows_default)
        event.call<void>("preventDefault");
    if (press.code) {
        set_key(*press.code, down);
        if (event["metaKey"].isTrue()) // While Cmd is held, macOS reports no key's release.
            set_key(*press.code, false);
    }
    if (down && press.character)
        events_.emplace_back(input::CharacterEvent{*press.character});
}

/// Every event reports the modifier keys, which may have changed while another element had the keyboard.
void CanvasInput::update_modifiers(const val& event) {
    for (const auto& [name, code] : modifier_keys())
        set_key(code, event[name].isTrue());
}

void CanvasInput::set_key(int key, bool down) {
    if (down ? keys_down_.insert(key).second : keys_down_.erase(key) > 0)
        events_.emplace_back(input::KeyEvent{key, down});
}

void CanvasInput::release_keys() {
    for (const int key : std::exchange(keys_down_, {}))
        events_.emplace_back(input::KeyEvent{key, false});
}

} // namespace glibview::web
