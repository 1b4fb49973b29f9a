#include "glsl/tools/tool_json.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Blanks take the place of what strict JSON refuses, so that every offset stays true.
std::string as_strict_json(std::string text) {
    bool is_in_string = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"') {
            is_in_string = !is_in_string;
        } else if (is_in_string && text[at] == '\\') {
            ++at;
        } else if (is_in_string && static_cast<unsigned char>(text[at]) < ' ') {
            text[at] = ' ';
        } else if (!is_in_string && text[at] == ',') {
            const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
            if (next != std::string::npos && (text[next] == ']' || text[next] == '}'))
                text[at] = ' ';
        }
    }
    return text;
}

} // namespace

Result<nlohmann::json> parse_tool_json(const Location& where) {
    try {
        return nlohmann::json::parse(as_strict_json(std::string(where.text())), nullptr, true, true);
    } catch (const nlohmann::json::parse_error& error) {
        const std::size_t offset = std::clamp<std::size_t>(error.byte, 1, where.length) - 1;
        return Failure{.where = {where.file, where.offset + offset, 1}};
    } catch (const nlohmann::json::out_of_range&) { // A number is too large for a double.
        return Failure{.where = {where.file, where.offset, 1}};
    }
}

const nlohmann::json& json_member(const nlohmann::json& object, const char* key) {
    static const nlohmann::json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::string json_string(const nlohmann::json& object, const char* key) {
    const nlohmann::json& member = json_member(object, key);
    return member.is_string() ? member.get<std::string>() : "";
}

std::span<const nlohmann::json> json_list(const nlohmann::json& object, const char* key) {
    const nlohmann::json& member = json_member(object, key);
    if (!member.is_array())
        return {};
    return member.get_ref<const nlohmann::json::array_t&>();
}

} // namespace glibview::glsl
