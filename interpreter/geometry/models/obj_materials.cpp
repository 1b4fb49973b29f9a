#include "geometry/models/obj_materials.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "geometry/models/obj_lines.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

namespace glibview::geometry {

Status ObjMaterials::read_library(std::string_view name) {
    const auto path = context_.request.find_beside(name);
    const auto text =
        path ? read_file(context_.request.files, *path, limits::text_file_bytes) : path.failure();
    const auto refuse = [&](Failure failure) {
        if (path)
            context_.unreadable_files.push_back(*path);
        return failure;
    };
    if (!text)
        return refuse(text.failure());
    std::stringstream plain;
    ObjLines lines(after_byte_order_mark(*text));
    // Newer versions of tinyobjloader end a name at its first space, so each name is replaced by a number.
    // They also make a material with no Kd black or grey, so each starts as white.
    constexpr std::string_view heading = "newmtl";
    std::map<std::string, std::string> names;
    bool has_statements = false;
    while (const auto line = lines.next()) {
        has_statements = has_statements || !trimmed(*line).empty();
        if (const std::string_view words = trimmed(*line); words.starts_with(heading)) {
            const std::string number = std::to_string(names.size());
            names[number] = trimmed(words.substr(heading.size()));
            plain << heading << ' ' << number << "\nKd 1 1 1\n";
        } else {
            plain << *line << '\n';
        }
    }
    if (has_statements && names.empty())
        return refuse({fmt::format("'{}' has no material ('newmtl' line)", to_utf8(*path))});

    std::map<std::string, int> places;
    std::vector<tinyobj::material_t> listed;
    std::string ignored;
    tinyobj::LoadMtl(&places, &listed, &plain, &ignored, &ignored);
    for (const tinyobj::material_t& material : listed) {
        MtlEntry& entry = materials_[names[material.name]];
        entry.color = glm::vec4(material.diffuse[0], material.diffuse[1], material.diffuse[2], 1);
        if (!material.diffuse_texname.empty())
            entry.map = ModelTexture{material.diffuse_texname, path->parent_path()};
    }
    return {};
}

void ObjMaterials::read_libraries(std::string_view names, const LazyLocation& here) {
    if (!libraries_.emplace(names).second)
        return;
    const Status whole = read_library(names);
    const std::vector<std::string_view> words = split(names, " \t");
    if (whole ||
        (words.size() > 1 && std::ranges::all_of(words, [&](auto name) { return bool(read_library(name)); })))
        return;
    if (!std::exchange(has_warned_, true))
        context_.request.warnings.warning("missing-file"_code, here(),
                                          "the model is drawn without its materials: " + whole.error());
}

void ObjMaterials::use(const std::string& name, const LazyLocation& here) {
    const auto found = materials_.find(name);
    if (found == materials_.end()) {
        // Blender writes these two names for "no material".
        if (name != "None" && name != "(null)" && !std::exchange(has_warned_, true))
            context_.request.warnings.warning(
                "missing-file"_code, here(),
                fmt::format("no 'mtllib' file before this line has a material '{:.60}'", name));
        context_.builder.use_material({});
        return;
    }
    const auto& [color, map] = found->second;
    Material material{color};
    if (map) {
        material.texture_index =
            std::ranges::find(context_.textures, map->name, &ModelTexture::name) - context_.textures.begin();
        if (material.texture_index == context_.textures.size())
            context_.textures.push_back(*map);
    }
    context_.builder.use_material(material);
}

} // namespace glibview::geometry
