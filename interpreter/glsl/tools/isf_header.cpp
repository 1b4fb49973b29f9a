#include "glsl/tools/other_tools.hpp"

#include "base/text.hpp"
#include "glsl/tools/tool_json.hpp"

#include <fmt/format.h>

#include <algorithm>

// The format is specified at https://github.com/mrRay/ISF_Spec.
namespace glibview::glsl {
namespace {

/// The inside of the file's first block comment, if that holds JSON with one of ISF's keys.
std::optional<Location> find_isf_header(const Source& shader) {
    const std::string_view text = shader->text();
    const std::size_t open = text.find("/*");
    const std::size_t close = open == std::string_view::npos ? open : text.find("*/", open + 2);
    if (close == std::string_view::npos)
        return std::nullopt;
    const Location inside{shader, open + 2, close - open - 2};
    const auto has_key = [&](std::string_view key) {
        return inside.text().find(fmt::format("\"{}\"", key)) != std::string_view::npos;
    };
    const std::size_t first = inside.text().find_first_not_of(" \t\r\n");
    const bool is_isf =
        first != std::string_view::npos && inside.text()[first] == '{' &&
        std::ranges::any_of(split("ISFVSN INPUTS PASSES IMPORTED CATEGORIES CREDIT DESCRIPTION", " "),
                            has_key);
    return is_isf ? std::optional(inside) : std::nullopt;
}

/// Where a string of the header stands, or else where the header starts.
Location place_in_header(const Location& header, std::string_view string) {
    const std::size_t at = header.text().find(fmt::format("\"{}\"", string));
    return at == std::string_view::npos ? Location{header.file, header.offset, 1}
                                        : Location{header.file, header.offset + at, string.size() + 2};
}

std::optional<double> isf_number(const nlohmann::json& value) {
    if (value.is_boolean())
        return value.get<bool>() ? 1 : 0;
    if (value.is_string())
        return parse_number(value.get_ref<const std::string&>());
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

/// A menu has VALUES in place of MIN and MAX.
std::optional<std::pair<double, double>> isf_range(const nlohmann::json& input) {
    std::vector<double> ends;
    const auto add = [&](const nlohmann::json& value) {
        if (const auto number = isf_number(value))
            ends.push_back(*number);
    };
    add(json_member(input, "MIN"));
    add(json_member(input, "MAX"));
    std::ranges::for_each(json_list(input, "VALUES"), add);
    if (ends.size() < 2)
        return std::nullopt;
    return std::pair(std::ranges::min(ends), std::ranges::max(ends));
}

void add_isf_input(const nlohmann::json& input, const Location& header, ToolInputs& inputs) {
    static const std::map<std::string, std::pair<std::string, std::size_t>> types{
        {"event", {"bool", 1}},  {"bool", {"bool", 1}},    {"long", {"int", 1}},
        {"float", {"float", 1}}, {"point2D", {"vec2", 2}}, {"color", {"vec4", 4}}};
    const std::string name = json_string(input, "NAME");
    const std::string kind = json_string(input, "TYPE");
    if (kind == "image" || kind == "audio" || kind == "audioFFT")
        inputs.textures.push_back({.sampler = name, .where = place_in_header(header, name)});
    const auto type = types.find(kind);
    if (type == types.end())
        return;
    ToolUniform uniform{name, type->second.first, {}, isf_range(input), kind == "color"};
    for (const nlohmann::json& component : json_list(input, "DEFAULT"))
        uniform.value.push_back(isf_number(component).value_or(0));
    if (uniform.value.empty()) {
        const double middle = uniform.range ? (uniform.range->first + uniform.range->second) / 2 : .5;
        const double unstated = kind == "float" ? middle : uniform.range ? uniform.range->first : 0;
        uniform.value = {isf_number(json_member(input, "DEFAULT")).value_or(uniform.is_color ? 1 : unstated)};
    }
    uniform.value.resize(type->second.second, uniform.is_color ? 1 : 0);
    inputs.uniforms.push_back(std::move(uniform));
}

/// Version 2 has a dictionary by name, and version 1 may have a list.
void add_isf_imports(const nlohmann::json& imports, const Location& header, ToolInputs& inputs) {
    for (auto entry = imports.begin(); imports.is_structured() && entry != imports.end(); ++entry) {
        const std::string file = json_string(*entry, "PATH");
        inputs.textures.push_back({.sampler = imports.is_object() ? entry.key() : json_string(*entry, "NAME"),
                                   .file = file,
                                   .where = place_in_header(header, file)});
    }
}

bool has_size_of_its_own(const nlohmann::json& pass) {
    return std::ranges::any_of(std::array{"WIDTH", "HEIGHT"}, [&](const char* side) {
        return pass.contains(side) && json_string(pass, side) != fmt::format("${}", side);
    });
}

} // namespace

std::optional<ToolInputs> read_isf_header(const Source& shader, Diagnostics& errors) {
    const auto header = find_isf_header(shader);
    if (!header)
        return std::nullopt;
    ToolInputs inputs;
    const auto json = parse_tool_json(*header);
    if (!json) {
        errors.error("other-tool"_code, json.failure().where,
                     "the ISF header is not valid JSON here; look for a missing comma, quote or bracket just "
                     "before this place");
        return inputs;
    }
    for (const nlohmann::json& input : json_list(*json, "INPUTS"))
        add_isf_input(input, *header, inputs);
    add_isf_imports(json_member(*json, "IMPORTED"), *header, inputs);
    for (const nlohmann::json& pass : json_list(*json, "PASSES"))
        inputs.pass_targets.push_back(json_string(pass, "TARGET"));
    const auto passes = json_list(*json, "PASSES");
    if (const auto sized = std::ranges::find_if(passes, has_size_of_its_own); sized != passes.end())
        errors.error("other-tool"_code,
                     place_in_header(*header, sized->contains("WIDTH") ? "WIDTH" : "HEIGHT"),
                     "glibview draws every pass of an ISF shader at the picture's size; remove WIDTH and "
                     "HEIGHT from each pass to draw it that way");
    return inputs;
}

} // namespace glibview::glsl
