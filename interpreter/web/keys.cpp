#include "web/keys.hpp"

#include "base/source.hpp"
#include "base/text.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <map>

namespace glibview::web {
namespace {

/// Finds a key's letter by its label, or by its position on a keyboard with no Latin letters.
std::optional<char> letter_of(const std::string& key, const std::string& place) {
    const std::string label = lower_case(key.size() > 1 && place.starts_with("Key") ? place.substr(3) : key);
    return label.size() == 1 && label[0] >= 'a' && label[0] <= 'z' ? std::optional(label[0]) : std::nullopt;
}

std::optional<int> named_key(const std::string& key) {
    static const std::map<std::string, int> codes{{" ", GLFW_KEY_SPACE},
                                                  {"Escape", GLFW_KEY_ESCAPE},
                                                  {"Enter", GLFW_KEY_ENTER},
                                                  {"Tab", GLFW_KEY_TAB},
                                                  {"Backspace", GLFW_KEY_BACKSPACE},
                                                  {"Insert", GLFW_KEY_INSERT},
                                                  {"Delete", GLFW_KEY_DELETE},
                                                  {"ArrowRight", GLFW_KEY_RIGHT},
                                                  {"ArrowLeft", GLFW_KEY_LEFT},
                                                  {"ArrowDown", GLFW_KEY_DOWN},
                                                  {"ArrowUp", GLFW_KEY_UP},
                                                  {"Home", GLFW_KEY_HOME},
                                                  {"End", GLFW_KEY_END},
                                                  {"F1", GLFW_KEY_F1}};
    const auto found = codes.find(key);
    return found == codes.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

KeyPress read_key(const emscripten::val& event, bool is_typing) {
    const auto key = event["key"].as<std::string>();
    const bool is_down = event["type"].as<std::string>() == "keydown";
    // AltGr, which types characters, arrives as Ctrl and Alt.
    const bool alt = event["altKey"].isTrue();
    const bool command = (event["ctrlKey"].isTrue() && !alt) || event["metaKey"].isTrue();
    const std::optional<char> letter = letter_of(key, event["code"].as<std::string>());

    KeyPress press{letter ? std::optional(GLFW_KEY_A + (*letter - 'a')) : named_key(key)};
    if (!command && character_count(key) == 1)
        press.character = event["key"].call<unsigned>("codePointAt", 0);
    const std::string_view our_commands = is_typing ? "abcdejopsvxyz" : "bdejopsyz";
    const bool is_ours = letter && command ? our_commands.find(*letter) != std::string_view::npos &&
                                                 (*letter == 'z' || !event["shiftKey"].isTrue())
                                           : is_typing || (key != "Tab" && !alt);
    if (is_down && !is_ours)
        return {};
    // Only Ctrl+V's own effect hands over the clipboard.
    press.allows_default = (!press.code && !press.character) || (command && letter == 'v');
    return press;
}

std::span<const std::pair<const char*, int>> modifier_keys() {
    static constexpr std::array keys{
        std::pair("ctrlKey", GLFW_KEY_LEFT_CONTROL), std::pair("shiftKey", GLFW_KEY_LEFT_SHIFT),
        std::pair("altKey", GLFW_KEY_LEFT_ALT), std::pair("metaKey", GLFW_KEY_LEFT_SUPER)};
    return keys;
}

} // namespace glibview::web
