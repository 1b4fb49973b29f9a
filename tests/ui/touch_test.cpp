#include "ui/platform/touch.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::ui::touch_test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A list that scrolls lies below y = 500.
class TouchInput : public testing::Test {
protected:
    /// Runs the frames, and gives their presses and releases.
    std::vector<std::string> clicks() {
        std::vector<std::string> seen;
        while (!events.empty()) {
            const bool was_down = frame.buttons[0];
            frame.advance(events);
            if (frame.buttons[0] != was_down)
                seen.push_back(
                    fmt::format("{} {},{}", was_down ? "up" : "down", frame.pointer.x, frame.pointer.y));
            if (frame.pointer.x != InputFrame::nowhere) {
                scroll += frame.scroll.y;
                pinch = {pinch.zoom * frame.pinch.zoom, pinch.pan + frame.pinch.pan};
            }
        }
        return seen;
    }

    std::deque<InputEvent> events;
    TouchTranslator touches{events, [](glm::vec2 point) { return point.y > 500; }};
    InputFrame frame;
    float scroll = 0;
    input::Pinch pinch;
};

TEST_F(TouchInput, ATremblingTapIsAClickAndLeavesNothingPointedAt) {
    touches.down(7, {10, 20});
    touches.move(7, {12, 21});
    touches.up(7);
    EXPECT_THAT(clicks(), ElementsAre("down 10,20", "up 10,20"));
    EXPECT_EQ(frame.pointer.x, InputFrame::nowhere);
}

TEST_F(TouchInput, ACancelledTouchIsNoTap) {
    touches.down(7, {10, 20});
    touches.up(7, true);
    EXPECT_THAT(clicks(), IsEmpty());
}

TEST_F(TouchInput, ADragPressesWhereItBegan) {
    touches.down(1, {10, 20});
    touches.move(1, {10, 90});
    touches.up(1);
    touches.down(2, {10, 600});
    touches.move(2, {90, 610});
    touches.up(2);
    EXPECT_THAT(clicks(), ElementsAre("down 10,20", "up 10,90", "down 10,600", "up 90,610"));
}

TEST_F(TouchInput, AnUprightDragInAListScrollsItAndMovesNoSlider) {
    touches.down(1, {10, 700});
    touches.move(1, {12, 660});
    touches.move(1, {90, 620});
    touches.up(1);
    EXPECT_THAT(clicks(), IsEmpty());
    EXPECT_FLOAT_EQ(scroll, -1);
}

TEST_F(TouchInput, TwoZoomAndPan) {
    touches.down(1, {100, 100});
    touches.down(2, {200, 100});
    touches.move(2, {300, 100});
    touches.up(1);
    touches.move(2, {400, 100});
    touches.up(2);
    EXPECT_THAT(clicks(), IsEmpty());
    EXPECT_FLOAT_EQ(pinch.zoom, 2);
    EXPECT_EQ(pinch.pan, glm::vec2(50, 0));
}

TEST_F(TouchInput, ASecondEndsADrag) {
    touches.down(1, {100, 100});
    touches.move(1, {150, 100});
    touches.down(2, {200, 100});
    EXPECT_THAT(clicks(), ElementsAre("down 100,100", "up 150,100"));
}

} // namespace
} // namespace glibview::ui::touch_test
