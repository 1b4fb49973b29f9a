#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>

namespace glibview::web {

struct KeyPress {
    std::optional<int> code; ///< GLFW's, if the panels are to have the key.
    std::optional<unsigned> character;
    bool is_browsers = true; ///< The browser is to do what it does with it.
};

/// Of a KeyboardEvent. The browser keeps its own shortcuts, and Tab unless a field is being typed in.
KeyPress read_key(const emscripten::val& event, bool is_typing);

/// An event's property, and GLFW's code.
std::span<const std::pair<const char*, int>> modifier_keys();

} // namespace glibview::web
