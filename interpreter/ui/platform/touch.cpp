#include "ui/platform/touch.hpp"

#include <algorithm>
#include <cmath>

namespace glibview::ui {
namespace {

constexpr float tap_points = 6;     ///< A finger that strays no farther has not moved.
constexpr float scroll_points = 80; ///< Dear ImGui's step for a notch of the wheel: five lines.

} // namespace

void TouchTranslator::down(int finger, glm::vec2 at) {
    if (fingers_.empty()) {
        gesture_kind_ = GestureKind::undecided;
        start_ = at;
        events_.emplace_back(input::PointerMove{at});
    } else {
        if (gesture_kind_ == GestureKind::pressing)
            events_.emplace_back(input::ButtonEvent{0, false});
        gesture_kind_ = GestureKind::pinching;
    }
    fingers_[finger] = at;
}

void TouchTranslator::classify_gesture(glm::vec2 to) {
    const glm::vec2 way = glm::abs(to - start_);
    if (glm::length(way) <= tap_points)
        return;
    gesture_kind_ = way.y > way.x && scrolls_at_(start_) ? GestureKind::scrolling : GestureKind::pressing;
    if (gesture_kind_ == GestureKind::pressing)
        events_.emplace_back(input::ButtonEvent{0, true});
}

void TouchTranslator::pinch(int finger, glm::vec2 to) {
    if (fingers_.size() != 2)
        return;
    const glm::vec2 from = fingers_[finger];
    const glm::vec2 other =
        (fingers_.begin()->first == finger ? fingers_.rbegin()->second : fingers_.begin()->second);
    const auto span = [&](glm::vec2 point) { return std::max(glm::distance(point, other), tap_points); };
    events_.emplace_back(input::Pinch{span(to) / span(from), (to - from) / 2.0F});
}

void TouchTranslator::move(int finger, glm::vec2 to) {
    if (!fingers_.contains(finger))
        return;
    if (gesture_kind_ == GestureKind::undecided)
        classify_gesture(to);
    if (gesture_kind_ == GestureKind::pressing)
        events_.emplace_back(input::PointerMove{to});
    else if (gesture_kind_ == GestureKind::scrolling)
        events_.emplace_back(input::Scroll{{0, (to.y - fingers_[finger].y) / scroll_points}});
    else if (gesture_kind_ == GestureKind::pinching)
        pinch(finger, to);
    fingers_[finger] = to;
}

void TouchTranslator::up(int finger, bool cancelled) {
    if (fingers_.erase(finger) == 0 || !fingers_.empty())
        return;
    const bool is_tap = gesture_kind_ == GestureKind::undecided && !cancelled;
    if (is_tap)
        events_.emplace_back(input::ButtonEvent{0, true});
    // A release gets a frame to itself. So even after a scroll or a pinch, the pointer leaves only once that
    // gesture has been seen.
    events_.emplace_back(input::ButtonEvent{0, false});
    events_.emplace_back(input::PointerLeave{});
}

} // namespace glibview::ui
