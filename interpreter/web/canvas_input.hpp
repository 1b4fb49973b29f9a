#pragma once

#include "system/events_web.hpp"
#include "ui/platform/touch.hpp"

#include <set>

namespace glibview::web {

using emscripten::val;

/// Turns a canvas's events into the panels' input. This object must live until stop_events().
class CanvasInput {
public:
    /// `request_redraw` is called after each event.
    CanvasInput(val canvas, std::deque<ui::InputEvent>& events, const std::function<void()>& request_redraw);

    /// The text that was last pasted. A page can't read the clipboard at other times.
    const std::string& pasted() const { return pasted_; }

private:
    glm::vec2 position_of(const val& event) const;
    void handle_pointer(const val& event);
    void handle_touch(const val& event, std::string_view type);
    void handle_wheel(const val& event);
    void handle_key(const val& event);
    void update_modifiers(const val& event);
    void set_key(int key, bool down);
    void release_keys();

    val canvas_;
    std::deque<ui::InputEvent>& events_;
    ui::TouchTranslator touches_;
    std::set<int> keys_down_;
    unsigned buttons_down_ = 0;
    std::string pasted_;
};

} // namespace glibview::web
