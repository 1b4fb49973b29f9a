#include "base/embedded.hpp"
#include "base/find_file.hpp"
#include "base/text.hpp"
#include "image/built_in_images.hpp"
#include "image/decode.hpp"
#include "load/loader.hpp"
#include "rubric/read/rubric_reader.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

/// The first name stands for the student's own scene. The others are in shaders/stages, with the default
/// first.
const std::vector<std::string>& built_in_stage_names() {
    static const std::vector<std::string> names{"own", "flat", "triangle", "sphere"};
    return names;
}

Source built_in_stage(std::size_t index) {
    static const std::vector<Source> stages = [] {
        std::vector<Source> all{nullptr};
        for (const std::string& name : std::span(built_in_stage_names()).subspan(1)) {
            const std::string path = fmt::format("shaders/stages/{}.glib", name);
            all.push_back(make_source(to_path(path), std::string(embedded_file(path))));
        }
        return all;
    }();
    return stages[index];
}

void add_asset(Rubric& rubric, const Path& file) {
    if (std::ranges::count(rubric.asset_files, file) == 0)
        rubric.asset_files.push_back(file);
}

/// Finds a file from the rubric's folder.
std::optional<Path> find_named_file(const RubricReader& reader, const TomlEntry& entry,
                                    const std::string& name, std::span<const Path> others) {
    const FileSearch search = find_file(reader.files, name, reader.rubric.path.parent_path(), others);
    if (search.found)
        return *search.found;
    const Location where = reader.toml.inside_quotes(*entry.value);
    reader.toml.diagnostics().error(
        "missing-file"_code, where, search.found.error(),
        search.suggestion.empty() ? std::vector<Fix>() : std::vector{replacement(where, search.suggestion)});
    return std::nullopt;
}

/// Loads the stage with no student on it, to find its errors and its files before any student is blamed.
void check_stage(RubricReader& reader, const Source& stage) {
    Diagnostics reported_by_loading;
    const scene::Scene built = scene::build_scene(stage, reported_by_loading);
    if (!built.compute.commands.empty())
        return reader.toml.error(built.compute.commands.front(),
                                 "a stage can't use compute shaders or buffers");
    if (built.draws.empty() && !reported_by_loading.has_errors())
        return reader.toml.error({stage}, "a stage needs a shape, such as 'Sphere'");

    load::Loader loader(reader.files,
                        {.assets = {reader.assets.begin(), reader.assets.end()}, .staging = {stage}});
    const auto loaded = loader.load(stage->path());
    for (const Diagnostic& diagnostic : loaded->diagnostics.all()) {
        if (diagnostic.severity == Severity::error)
            reader.toml.diagnostics().add(diagnostic);
    }
    for (const auto& [path, stamp] : loaded->dependencies) {
        if (stamp.exists && path != stage->path() && !reader.files.list(path))
            add_asset(reader.rubric, path);
    }
}

} // namespace

Source default_stage() {
    return built_in_stage(1);
}

std::optional<Source> read_stage(RubricReader& reader, const TomlEntry& entry) {
    const auto name = entry.value->value_exact<std::string>();
    if (!name || !is_glib_name(to_path(*name))) {
        const auto index = reader.toml.choice(entry, built_in_stage_names(),
                                              fmt::format("a stage is a .glib file or one of {}, and not",
                                                          fmt::join(built_in_stage_names(), ", ")));
        return index ? std::optional(built_in_stage(*index)) : std::nullopt;
    }
    const auto path = find_named_file(reader, entry, *name, {});
    if (!path)
        return std::nullopt;
    if (const auto known = reader.stages.find(*path); known != reader.stages.end())
        return known->second;
    const auto source = read_source(reader.files, *path);
    if (!source) {
        reader.toml.diagnostics().error("unreadable-file"_code, reader.toml.where(*entry.value),
                                        source.error());
        return std::nullopt;
    }
    check_stage(reader, *source);
    reader.rubric.stage_files.push_back(*path);
    return reader.stages[*path] = *source;
}

std::optional<scene::FileName> read_test_texture(RubricReader& reader, const TomlEntry& entry) {
    const auto name = reader.toml.text(entry);
    if (!name)
        return std::nullopt;
    const Location where = reader.toml.inside_quotes(*entry.value);
    constexpr std::string_view prefix = "builtin:";
    const bool is_built_in = name->starts_with(prefix);
    if (!is_built_in && image::make_built_in_image(*name, 2)) {
        reader.toml.error(where, fmt::format("the built-in texture is called '{}{}'", prefix, *name),
                          {insertion_before(where, std::string(prefix))});
        return std::nullopt;
    }
    const auto path = is_built_in ? Path() : find_named_file(reader, entry, *name, reader.assets);
    if (!path)
        return std::nullopt;
    const auto texels = is_built_in ? image::make_built_in_image(name->substr(prefix.size()), 2)
                                    : image::read_image(reader.files, *path, 2);
    if (!texels)
        reader.toml.diagnostics().error("unreadable-file"_code, where, texels.error());
    else if (!is_built_in)
        add_asset(reader.rubric, *path);
    return scene::FileName{*name, where};
}

} // namespace glibview::rubric
