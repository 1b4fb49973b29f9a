#include "ui/platform/input.hpp"

#include <gtest/gtest.h>

namespace glibview::ui {
namespace {

TEST(Input, AWholeDragBetweenTwoFramesIsSeenStepByStep) {
    std::deque<InputEvent> events{input::PointerMove{{1, 1}},  input::PointerMove{{2, 2}},
                                  input::ButtonEvent{0, true}, input::PointerMove{{9, 9}},
                                  input::PointerLeave{},       input::ButtonEvent{0, false},
                                  input::PointerLeave{}};
    std::vector<std::pair<float, bool>> seen;
    for (InputFrame frame; !events.empty();) {
        frame.advance(events);
        seen.emplace_back(frame.pointer.x, frame.buttons.at(0));
    }
    EXPECT_EQ(seen, (std::vector<std::pair<float, bool>>{
                        {2, false}, {2, true}, {9, true}, {9, false}, {InputFrame::nowhere, false}}));
}

TEST(Input, AKeyIsSeenWithAModifierThatWasReleasedJustAfter) {
    constexpr int control = 341;
    std::deque<InputEvent> events{input::KeyEvent{control, true}, input::KeyEvent{'S', true},
                                  input::KeyEvent{control, false}};
    InputFrame frame;
    frame.advance(events);
    frame.advance(events);
    EXPECT_TRUE(frame.keys.at('S'));
    EXPECT_TRUE(frame.holds_either(0, control));
    frame.advance(events);
    EXPECT_FALSE(frame.holds_either(0, control));
}

TEST(Input, ScrollingAddsUpAndLastsOneFrame) {
    std::deque<InputEvent> events{input::Scroll{{0, 1}}, input::CharacterEvent{'a'}, input::Scroll{{0, 2}}};
    InputFrame frame;
    frame.advance(events);
    EXPECT_EQ(frame.scroll.y, 3);
    EXPECT_EQ(frame.characters, std::vector<unsigned>{'a'});
    frame.advance(events);
    EXPECT_EQ(frame.scroll.y, 0);
    EXPECT_TRUE(frame.characters.empty());
}

} // namespace
} // namespace glibview::ui
