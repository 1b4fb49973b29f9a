#pragma once

#include <glm/glm.hpp>

#include <cfloat>
#include <deque>
#include <map>
#include <variant>
#include <vector>

namespace glibview::ui {

namespace input {

struct Move {
    glm::vec2 to;
};
struct Leave {};
struct Button {
    int button;
    bool down;
};
struct Scroll {
    glm::vec2 by;
};
/// Of two fingers.
struct Pinch {
    float zoom = 1;
    glm::vec2 pan{0};
};
struct Key {
    int key; ///< GLFW's code; for a letter, that of the letter on the key.
    bool down;
};
struct Character {
    unsigned code;
};

} // namespace input

using InputEvent = std::variant<input::Move, input::Leave, input::Button, input::Scroll, input::Pinch,
                                input::Key, input::Character>;

/// The mouse and the keyboard, as one frame sees them.
struct InputFrame {
    static constexpr float nowhere = -FLT_MAX;

    glm::vec2 pointer{nowhere};
    std::map<int, bool> buttons{
        {0, false}, {1, false}, {2, false}}; ///< Left, right and middle: whether down.
    std::map<int, bool> keys;                ///< Each that has ever been pressed: whether it is down.
    glm::vec2 scroll{0};                     ///< Since the last frame.
    input::Pinch pinch;                      ///< Since the last frame.
    std::vector<unsigned> characters;        ///< Since the last frame.

    /// Takes the next frame's events. A press or a release has a frame to itself, so that however slow frames
    /// are, it is seen, where it happened and with the keys that were held then.
    void advance(std::deque<InputEvent>& events);

    bool holds_either(int key, int other) const;
};

} // namespace glibview::ui
