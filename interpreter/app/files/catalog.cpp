#include "app/files/catalog.hpp"

#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "load/sceneless/openable_files.hpp"
#include "load/sceneless/stage_files.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

std::string first_comment(const Path& path, std::string_view mark) {
    const auto text = read_file(system::disk(), path, limits::text_file_bytes);
    if (!text)
        return "";
    for (const std::string_view line : split(*text, "\r\n")) {
        if (line.starts_with(mark))
            return std::string(trimmed(line.substr(mark.size())));
    }
    return "";
}

/// Of a program's shaders, only the fragment shader is listed.
bool is_listed(const Path& path) {
    return is_glib_name(path) || load::stage_of_file(path) == scene::Stage::fragment ||
           load::is_model_file(path);
}

} // namespace

Result<std::vector<CatalogEntry>> list_folder(const Path& folder) {
    const auto listed = system::disk().list(folder);
    if (!listed)
        return listed.failure();
    std::vector<CatalogEntry> entries;
    for (const auto& [name, is_folder] : *listed) {
        if (!name.starts_with('.') && (is_folder || is_listed(to_path(name))))
            entries.push_back({folder / to_path(name), name, "", is_folder});
    }
    for (const load::OpenableFile& file : load::openable_files_in(system::disk(), folder)) {
        if (load::is_scene_name(file.path) && !is_glib_name(file.path))
            entries.push_back({file.path, to_utf8(file.path.filename())});
    }
    std::ranges::sort(entries, {}, [](const CatalogEntry& entry) {
        return std::tuple(!entry.is_folder, !entry.is_folder && !load::is_scene_name(entry.path),
                          lower_case(to_utf8(entry.path.stem())), entry.name);
    });
    return entries;
}

std::vector<CatalogEntry> list_examples(const Path& folder) {
    std::vector<CatalogEntry> examples;
    const auto entries = list_folder(folder);
    if (!entries)
        return examples;
    for (const CatalogEntry& entry : *entries) {
        if (entry.is_folder || !is_glib_name(entry.path))
            continue;
        std::string detail = first_comment(entry.path, "# ");
        if (detail.empty())
            detail = first_comment(Path(entry.path).replace_extension(".frag"), "// ");
        examples.push_back({entry.path, to_utf8(entry.path.stem()), detail});
    }
    return examples;
}

std::vector<CatalogEntry> list_source_files(const load::SceneSummary& loaded) {
    std::vector<CatalogEntry> texts;
    const auto add = [&](const Path& path) {
        if (std::ranges::count(texts, path, &CatalogEntry::path) == 0)
            texts.push_back(
                {path, to_utf8(path.filename()), system::disk().stamp(path).exists ? "" : "not written yet"});
    };
    if (!load::is_model_file(loaded.path))
        add(loaded.path);
    for (const scene::SceneProgram& program : loaded.scene.programs) {
        for (const scene::Stage stage : scene::all_stages) {
            if (const auto& file = program.files[stage];
                file && !loaded.generated && !file->name.starts_with("builtin:")) {
                FileSearch search = find_file(system::disk(), file->name, loaded.path.parent_path());
                if (!search.found) // The name may end in that of a pass, as "a.frag#BUFFER_0" does.
                    search = find_file(system::disk(), file->name.substr(0, file->name.rfind('#')),
                                       loaded.path.parent_path());
                add(search.found ? *search.found : loaded.path.parent_path() / to_path(file->name));
            }
        }
    }
    std::ranges::for_each(loaded.shader_files, add);
    return texts;
}

Path unused_path(const Path& scene, std::string_view extension) {
    const std::string stem = to_utf8(scene.stem());
    Path path = scene.parent_path() / to_path(stem + std::string(extension));
    for (int number = 2; system::disk().stamp(path).exists; ++number)
        path.replace_filename(to_path(fmt::format("{}-{}{}", stem, number, extension)));
    return path;
}

std::vector<CatalogEntry> list_recent(const Path& list) {
    std::vector<CatalogEntry> recent;
    const auto text = read_file(system::disk(), list, limits::text_file_bytes);
    if (!text)
        return recent;
    for (const std::string_view line : split(*text, "\r\n")) {
        const Path path = to_path(line);
        if (system::disk().stamp(path).exists)
            recent.push_back({path, to_utf8(path.filename()), system::display_path(path.parent_path())});
    }
    return recent;
}

Status remember_recent(const Path& list, const Path& scene) {
    constexpr int most = 12;
    std::string text = to_utf8(scene) + "\n";
    int count = 1;
    for (const CatalogEntry& entry : list_recent(list)) {
        if (entry.path != scene && count++ < most)
            text += to_utf8(entry.path) + "\n";
    }
    // The old list is removed first, since replacing a file waits for the disk,
    // and this list is not worth that.
    std::ignore = system::save_state_text(list, "");
    return system::save_state_text(list, text);
}

} // namespace glibview::app
