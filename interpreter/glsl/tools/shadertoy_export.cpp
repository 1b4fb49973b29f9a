#include "glsl/tools/shadertoy_export.hpp"

#include "glsl/tools/tool_json.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// The API wraps a shader in "Shader". The site exports it bare, or in a list.
std::span<const nlohmann::json> exported_shaders(const nlohmann::json& json) {
    if (json.is_array())
        return json.get_ref<const nlohmann::json::array_t&>();
    if (json.contains("shaders"))
        return json_list(json, "shaders");
    return {&json, 1};
}

/// The API and the site differ in the names of two members.
std::string either_string(const nlohmann::json& object, const char* in_api, const char* on_site) {
    return json_string(object, object.contains(in_api) ? in_api : on_site);
}

/// The API has numbers for ids, and the site has strings.
std::string buffer_id(const nlohmann::json& port) {
    const nlohmann::json& id = json_member(port, "id");
    return id.is_number() ? id.dump() : json_string(port, "id");
}

/// Older exports have "Buf A" for "Buffer A".
std::string buffer_tab_name(const nlohmann::json& pass,
                            const std::map<std::string, const nlohmann::json*>& named) {
    const std::string written = json_string(pass, "name");
    char letter =
        written.starts_with("Buf") && written.back() >= 'A' && written.back() <= 'D' ? written.back() : 'A';
    while (letter < 'Z' && named.contains(fmt::format("Buffer {}", letter)))
        ++letter;
    return fmt::format("Buffer {}", letter);
}

ShadertoyChannel read_channel(const nlohmann::json& input,
                              const std::map<std::string, std::string>& tabs_by_id) {
    const nlohmann::json& number = json_member(input, "channel");
    const nlohmann::json& sampler = json_member(input, "sampler");
    const std::string address = either_string(input, "src", "filepath");
    const auto tab = tabs_by_id.find(buffer_id(input));
    return {.number = number.is_number_integer() ? number.get<int>() : 0,
            .kind = either_string(input, "ctype", "type"),
            .tab = tab == tabs_by_id.end() ? "" : tab->second,
            .file = address.substr(address.find_last_of("/\\") + 1),
            .clamps = json_string(sampler, "wrap") == "clamp",
            .is_nearest = json_string(sampler, "filter") == "nearest"};
}

Result<ShadertoyExport> read_tabs(const Source& file, std::span<const nlohmann::json> passes) {
    const auto code_of = [&](const nlohmann::json& pass, std::string_view tab) {
        return make_source(to_path(fmt::format("{}#{}", file->name(), tab)), json_string(pass, "code"));
    };
    ShadertoyExport exported;
    std::map<std::string, const nlohmann::json*> drawn; // Tabs' names sort in the order of drawing.
    std::map<std::string, std::string> tabs_by_id;
    for (const nlohmann::json& pass : passes) {
        const std::string type = json_string(pass, "type");
        if (type == "common") {
            exported.common = code_of(pass, "Common");
        } else if (type == "image") {
            drawn["Image"] = &pass;
        } else if (type == "buffer") {
            const std::string name = buffer_tab_name(pass, drawn);
            drawn[name] = &pass;
            for (const nlohmann::json& output : json_list(pass, "outputs"))
                tabs_by_id[buffer_id(output)] = name;
        } else if (type == "cubemap") {
            return Failure{
                "glibview can't draw Shadertoy's Cube tab; close that tab on Shadertoy, and export "
                "the shader again"};
        }
    }
    if (!drawn.contains("Image"))
        return Failure{"this Shadertoy export has no Image tab; export the shader again"};
    for (const auto& [name, pass] : drawn) {
        ShadertoyTab& tab = exported.tabs.emplace_back(ShadertoyTab{name, code_of(*pass, name)});
        for (const nlohmann::json& input : json_list(*pass, "inputs"))
            tab.channels.push_back(read_channel(input, tabs_by_id));
    }
    return exported;
}

} // namespace

bool is_shadertoy_export(const Source& file) {
    const std::string& text = file->text();
    const std::size_t first = text.find_first_not_of(" \t\r\n", file->line_start(1));
    return first != std::string::npos && (text[first] == '{' || text[first] == '[') &&
           text.find("\"renderpass\"") != std::string::npos;
}

Result<ShadertoyExport> read_shadertoy_export(const Source& file) {
    const auto json = parse_tool_json({file, 0, file->text().size()});
    if (!json)
        return Failure{"this Shadertoy export is not valid JSON here; export the shader again",
                       json.failure().where, "other-tool"_code};
    const std::span<const nlohmann::json> shaders = exported_shaders(*json);
    if (shaders.size() != 1)
        return Failure{
            fmt::format("this Shadertoy export holds {} shaders; export just the one that you want "
                        "to see",
                        shaders.size()),
            {file},
            "other-tool"_code};
    const nlohmann::json& shader =
        shaders[0].contains("Shader") ? json_member(shaders[0], "Shader") : shaders[0];
    auto exported = read_tabs(file, json_list(shader, "renderpass"));
    if (!exported)
        return Failure{exported.error(), {file}, "other-tool"_code};
    return exported;
}

} // namespace glibview::glsl
