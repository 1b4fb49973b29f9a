#pragma once

#include <glm/glm.hpp>

#include <cfloat>
#include <deque>
#include <map>
#include <variant>
#include <vector>

namespace glibview::ui {

namespace input {

struct PointerMove {
    glm::vec2 to;
};
struct PointerLeave {};
struct ButtonEvent {
    int button;
    bool down;
};
struct Scroll {
    glm::vec2 by;
};
struct KeyEvent {
    int key; ///< GLFW's key code. For a letter it is that of the label on the key, whatever the layout.
    bool down;
};
struct CharacterEvent {
    unsigned code;
};

} // namespace input

using InputEvent = std::variant<input::PointerMove, input::PointerLeave, input::ButtonEvent, input::Scroll,
                                input::KeyEvent, input::CharacterEvent>;

/// The mouse and the keyboard, as one frame sees them.
struct InputFrame {
    static constexpr float nowhere = -FLT_MAX;

    glm::vec2 pointer{nowhere};
    std::map<int, bool> buttons{
        {0, false}, {1, false}, {2, false}}; ///< Whether the left, right and middle buttons are down.
    std::map<int, bool> keys;                ///< Whether each key that has ever been pressed is down.
    glm::vec2 scroll{0};                     ///< The scrolling since the last frame.
    std::vector<unsigned> characters;        ///< The characters typed since the last frame.

    /// Consumes the next frame's events. A press or a release gets a frame to itself. However slow the frames
    /// are, it is then seen where it happened, and with the keys that were held at the time.
    void advance(std::deque<InputEvent>& events);

    bool holds_either(int key, int other) const;
};

} // namespace glibview::ui
