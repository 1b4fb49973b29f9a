#include "grade/download/references.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cpp/program.hpp"
#include "glib/tokens.hpp"
#include "scene/build_scene.hpp"

#include <algorithm>

namespace glibview::grade {
namespace {

/// Returns an empty source if the file can't be read. Loading the scene later reports why.
Source source_of(const DownloadFile& file, archive::NestedZipReader& zip_reader) {
    auto text =
        !file.link && file.stored.size <= limits::text_file_bytes ? zip_reader.read(file.stored) : Failure();
    return make_source(to_path(file.name), text ? std::move(*text) : "");
}

} // namespace

bool is_source_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return load::is_scene_name(path) || load::stage_by_name(path) || extension == ".glsl" ||
           extension == ".h";
}

void FileReferences::add(const DownloadFile& file, archive::NestedZipReader& zip_reader) {
    const Path path = to_path(file.name);
    if (!is_source_name(path) || text_.size() + file.stored.size > limits::text_file_bytes)
        return;
    const Source source = source_of(file, zip_reader);
    std::string words;
    if (is_glib_name(path)) {
        glib::for_each_statement(source, [&](glib::CommandTokens tokens) {
            for (const glib::CommandToken& token : tokens)
                words.append(token.text()) += '\n';
        });
    } else if (cpp::is_source_name(path)) {
        for (const std::string& string : cpp::strings_in(source))
            words.append(string) += '\n';
    } else {
        for (const std::string_view line : split(source->text(), "\r\n")) {
            if (trimmed(line).starts_with('#'))
                words.append(line) += '\n';
        }
    }
    std::ranges::replace(words, '\\', '/');
    text_ += case_folded(words);
}

void FileReferences::add_name(std::string_view name) {
    text_ += case_folded(name) + '\n';
}

bool FileReferences::has(std::string_view name) const {
    constexpr std::string_view borders = "\n\"<>/";
    const std::string wanted = case_folded(name);
    for (std::size_t at = text_.find(wanted); at != std::string::npos && !wanted.empty();
         at = text_.find(wanted, at + 1)) {
        if ((at == 0 || borders.find(text_[at - 1]) != std::string_view::npos) &&
            (wanted.ends_with('/') || borders.find(text_[at + wanted.size()]) != std::string_view::npos))
            return true;
    }
    return false;
}

std::vector<std::pair<scene::Stage, Path>> shaders_named_in(const Source& scene) {
    std::vector<std::pair<scene::Stage, Path>> shaders;
    const auto add = [&](std::optional<scene::Stage> stage, const std::string& name) {
        if (stage && !name.starts_with("builtin:"))
            shaders.emplace_back(
                *stage, (scene->path().parent_path() / scene_relative_path(name)).lexically_normal());
    };
    if (cpp::is_source_name(scene->path())) {
        for (const std::string& string : cpp::strings_in(scene))
            add(load::stage_by_name(to_path(string)), string);
        return shaders;
    }
    Diagnostics reported_by_loading;
    for (const scene::SceneProgram& program : scene::build_scene(scene, reported_by_loading).programs) {
        for (const scene::Stage stage : scene::all_stages) {
            if (program.files[stage])
                add(stage, program.files[stage]->name);
        }
    }
    return shaders;
}

std::vector<std::string> shaders_named_by(const DownloadFile& scene, archive::NestedZipReader& zip_reader) {
    std::vector<std::string> paths;
    for (const auto& [stage, path] : shaders_named_in(source_of(scene, zip_reader)))
        paths.push_back(to_generic_path(path));
    return paths;
}

Path scene_relative_path(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const Path path = to_path(name);
    return name.starts_with('/') || name.find(':') == 1 ? path.filename() : path.lexically_normal();
}

bool has_no_commands(const Source& scene) {
    bool is_empty = true;
    glib::for_each_statement(scene, [&](glib::CommandTokens) { is_empty = false; });
    return is_empty;
}

} // namespace glibview::grade
