#include "ui/platform/input.hpp"

#include "base/overloaded.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

bool is_press_or_release(const InputEvent& event) {
    return std::holds_alternative<input::ButtonEvent>(event) ||
           std::holds_alternative<input::KeyEvent>(event);
}

void take_event(InputFrame& frame, const InputEvent& event) {
    std::visit(
        Overloaded{
            [&](const input::PointerMove& move) { frame.pointer = move.to; },
            [&](const input::PointerLeave&) {
                if (std::ranges::none_of(frame.buttons, [](const auto& button) { return button.second; }))
                    frame.pointer = glm::vec2(InputFrame::nowhere);
            },
            [&](const input::ButtonEvent& button) {
                if (frame.buttons.contains(button.button))
                    frame.buttons[button.button] = button.down;
            },
            [&](const input::Scroll& scroll) { frame.scroll += scroll.by; },
            [&](const input::KeyEvent& key) { frame.keys[key.key] = key.down; },
            [&](const input::CharacterEvent& character) { frame.characters.push_back(character.code); },
        },
        event);
}

} // namespace

void InputFrame::advance(std::deque<InputEvent>& events) {
    scroll = glm::vec2(0);
    characters.clear();
    if (events.empty())
        return;
    const auto end = is_press_or_release(events.front()) ? events.begin() + 1
                                                         : std::ranges::find_if(events, is_press_or_release);
    std::for_each(events.begin(), end, [this](const InputEvent& event) { take_event(*this, event); });
    events.erase(events.begin(), end);
}

bool InputFrame::holds_either(int key, int other) const {
    const auto holds = [this](int code) { return keys.contains(code) && keys.at(code); };
    return holds(key) || holds(other);
}

} // namespace glibview::ui
