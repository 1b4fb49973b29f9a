#pragma once

#include "ui/platform/input.hpp"

#include <functional>

namespace glibview::ui {

/// Translates touches into the panels' input events. One finger acts as a mouse, or scrolls a list. Two
/// fingers pinch and pan.
class TouchTranslator {
public:
    /// `scrolls_at` says whether a point is in a list that is longer than its room.
    TouchTranslator(std::deque<InputEvent>& events, std::function<bool(glm::vec2)> scrolls_at)
        : events_(events), scrolls_at_(std::move(scrolls_at)) {}

    void down(int finger, glm::vec2 at);
    void move(int finger, glm::vec2 to);
    /// Lifts a finger. A touch that is `cancelled` makes no tap.
    void up(int finger, bool cancelled = false);

private:
    /// A finger presses nothing until it is known to be no part of a scroll or a pinch.
    enum class GestureKind { undecided, pressing, scrolling, pinching };

    void classify_gesture(glm::vec2 to);
    void pinch(int finger, glm::vec2 to);

    std::deque<InputEvent>& events_;
    std::function<bool(glm::vec2)> scrolls_at_;
    std::map<int, glm::vec2> fingers_;
    glm::vec2 start_{0};
    GestureKind gesture_kind_ = GestureKind::undecided;
};

} // namespace glibview::ui
