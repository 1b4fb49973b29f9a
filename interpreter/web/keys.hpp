#pragma once

#include <emscripten/val.h>

#include <optional>
#include <span>

namespace glibview::web {

struct KeyPress {
    std::optional<int> code; ///< GLFW's key code, if the panels are to get the key.
    std::optional<unsigned> character;
    bool allows_default = true; ///< The browser's default action for the key is allowed.
};

/// Reads a KeyboardEvent. The browser keeps its own shortcuts,
/// and keeps Tab unless a field is being typed in.
KeyPress read_key(const emscripten::val& event, bool is_typing);

/// For each modifier key, its property in an event and its GLFW key code.
std::span<const std::pair<const char*, int>> modifier_keys();

} // namespace glibview::web
