#pragma once

#include "base/result.hpp"

#include <nlohmann/json.hpp>

#include <span>

// Reading the JSON of other tools, in which any member may be absent or of an unexpected type.
namespace glibview::glsl {

/// Parses the text at `where`. A comma before a closing bracket, and a tab or a line end inside a string, are
/// allowed, as ISF's own players allow them. The failure has the place of the error, and no message.
Result<nlohmann::json> parse_tool_json(const Location& where);

/// Each of these gives null, or an empty result, if `object` has no such member of the right type.
const nlohmann::json& json_member(const nlohmann::json& object, const char* key);
std::string json_string(const nlohmann::json& object, const char* key);
std::span<const nlohmann::json> json_list(const nlohmann::json& object, const char* key);

} // namespace glibview::glsl
