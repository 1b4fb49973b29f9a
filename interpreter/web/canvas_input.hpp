#pragma once

#include "system/events_web.hpp"
#include "ui/touch.hpp"

#include <set>

namespace glibview::web {

using emscripten::val;

/// Turns a canvas's events into the panels' input. It must last until stop_events().
class CanvasInput {
public:
    /// `disturb` is called after each.
    CanvasInput(val canvas, std::deque<ui::InputEvent>& events, const std::function<void()>& disturb);

    /// What the browser last handed over. A page can't ask for the clipboard.
    const std::string& pasted() const { return pasted_; }

private:
    glm::vec2 position_of(const val& event) const;
    void take_pointer(const val& event);
    void take_finger(const val& event, std::string_view type);
    void take_wheel(const val& event);
    void take_key(const val& event);
    void take_modifiers(const val& event);
    void set_key(int key, bool down);
    void release_keys();

    val canvas_;
    std::deque<ui::InputEvent>& events_;
    ui::Touches touches_;
    std::set<int> keys_down_;
    unsigned buttons_down_ = 0;
    std::string pasted_;
};

} // namespace glibview::web
