#include "pack/export_manifest.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace glibview::pack {
namespace {

using Json = nlohmann::ordered_json;

constexpr int manifest_version = 1;

std::string with_slashes(const Path& path) {
    const std::u8string name = path.generic_u8string();
    return {name.begin(), name.end()};
}

Json transform_json(const scene::Transform& transform) {
    const auto& [rotation, translation, scale] = transform;
    return {{"rotation", {rotation.w, rotation.x, rotation.y, rotation.z}},
            {"translation", {translation.x, translation.y, translation.z}},
            {"scale", scale}};
}

scene::Transform parse_transform(const Json& json) {
    const auto quaternion = json.at("rotation").get<std::array<float, 4>>();
    const auto move = json.at("translation").get<std::array<float, 3>>();
    return {{quaternion[0], quaternion[1], quaternion[2], quaternion[3]},
            {move[0], move[1], move[2]},
            json.at("scale").get<float>()};
}

Json view_json(const scene::View& view) {
    Json json{{"global", transform_json(view.global)},
              {"eye", transform_json(view.eye)},
              {"texture", transform_json(view.texture)},
              {"objects", Json::array()},
              {"axes", view.axes},
              {"wireframe", view.wireframe}};
    for (const auto& [draw, transform] : view.objects)
        json["objects"].push_back({{"draw", draw}, {"transform", transform_json(transform)}});
    if (view.perspective)
        json["perspective"] = *view.perspective;
    if (view.background_intensity)
        json["background"] = *view.background_intensity;
    return json;
}

scene::View parse_view(const Json& json) {
    scene::View view{.global = parse_transform(json.at("global")),
                     .eye = parse_transform(json.at("eye")),
                     .texture = parse_transform(json.at("texture")),
                     .axes = json.at("axes").get<bool>(),
                     .wireframe = json.at("wireframe").get<bool>()};
    for (const Json& object : json.at("objects"))
        view.objects[object.at("draw").get<std::size_t>()] = parse_transform(object.at("transform"));
    if (json.contains("perspective"))
        view.perspective = json["perspective"].get<bool>();
    if (json.contains("background"))
        view.background_intensity = json["background"].get<float>();
    return view;
}

ExportManifest parse_version_1(const Json& json) {
    ExportManifest parsed{.scene = to_path(json.at("scene").get<std::string>()),
                          .dialect = json.value("glman", 0) == 2015 ? scene::Dialect::glman2015
                                                                    : scene::Dialect::current,
                          .view = json.contains("view") ? parse_view(json["view"]) : scene::View(),
                          .time_seconds = json.value("time", 0.0),
                          .is_playing = json.value("playing", true),
                          .samples = std::max(json.value("samples", 1), 1)};
    for (const Json& folder : json.value("assets", Json::array()))
        parsed.assets.push_back(to_path(folder.get<std::string>()));
    for (const Json& entry : json.value("values", Json::array()))
        parsed.values[{entry.at("program").get<std::string>(), entry.at("occurrence").get<int>(),
                       entry.at("uniform").get<std::string>()}] = entry.at("value").get<scene::Value>();
    if (json.contains("size")) {
        const auto size = json["size"].get<std::array<int, 2>>();
        parsed.size = glm::clamp(glm::ivec2(size[0], size[1]), 1, limits::picture_side);
    }
    if (json.contains("mouse")) {
        const auto mouse = json["mouse"].get<std::array<float, 2>>();
        parsed.mouse = glm::vec2(mouse[0], mouse[1]);
    }
    parsed.shape = json.value("shape", "");
    if (json.contains("guesses"))
        parsed.guesses = json["guesses"].get<bool>();
    if (json.contains("assignment")) {
        const Json& assignment = json["assignment"];
        parsed.assignment = AssignmentManifest{assignment.at("title").get<std::string>()};
        for (const Json& file : assignment.at("files"))
            parsed.assignment->instructors_files.push_back(to_path(file.get<std::string>()));
    }
    return parsed;
}

} // namespace

load::LoadOptions ExportManifest::load_options() const {
    load::LoadOptions options{.assets = assets,
                              .dialect = dialect,
                              .target = glsl::TargetApi::es,
                              .shape = shape,
                              .guesses = guesses};
    for (const auto& [key, value] : values)
        options.settings.push_back(
            fmt::format("{}#{}.{}={}", key.program, key.occurrence, key.uniform, fmt::join(value, ",")));
    return options;
}

std::string manifest_json(const ExportManifest& manifest) {
    Json json{{"version", manifest_version},   {"scene", with_slashes(manifest.scene)},
              {"values", Json::array()},       {"view", view_json(manifest.view)},
              {"time", manifest.time_seconds}, {"playing", manifest.is_playing},
              {"samples", manifest.samples}};
    for (const auto& [key, value] : manifest.values)
        json["values"].push_back({{"program", key.program},
                                  {"occurrence", key.occurrence},
                                  {"uniform", key.uniform},
                                  {"value", value}});
    for (const Path& folder : manifest.assets)
        json["assets"].push_back(with_slashes(folder));
    if (manifest.dialect == scene::Dialect::glman2015)
        json["glman"] = 2015;
    if (manifest.size)
        json["size"] = {manifest.size->x, manifest.size->y};
    if (manifest.mouse)
        json["mouse"] = {manifest.mouse->x, manifest.mouse->y};
    if (!manifest.shape.empty())
        json["shape"] = manifest.shape;
    if (manifest.guesses)
        json["guesses"] = *manifest.guesses;
    if (manifest.assignment) {
        json["assignment"] = {{"title", manifest.assignment->title}, {"files", Json::array()}};
        for (const Path& file : manifest.assignment->instructors_files)
            json["assignment"]["files"].push_back(with_slashes(file));
    }
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Result<ExportManifest> parse_manifest(std::string_view text) {
    try {
        const Json json = Json::parse(text);
        if (json.at("version").get<int>() > manifest_version)
            return cannot_read(manifest_file_name, "a newer version of glibview wrote it");
        return parse_version_1(json);
    } catch (const Json::exception&) {
        return cannot_read(manifest_file_name, "it is damaged");
    }
}

} // namespace glibview::pack
