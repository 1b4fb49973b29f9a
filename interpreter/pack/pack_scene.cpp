#include "pack/pack_scene.hpp"

#include "archive/zip.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "pack/mounted_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::pack {
namespace {

struct UsedFile {
    Path found; ///< The file's path in the MountedFiles.
    Path route; ///< The file's path in the zip, relative to the scene's folder.
    bool is_text = false;
    bool is_asset = false;
    bool has_absolute_path = false;
    bool is_unreadable = false;  ///< Such a file may hold anything private, so it is left out.
    bool is_instructors = false; ///< The file is an assignment's, and the scene itself doesn't use it.
};

/// The folders that are mounted. The assets' come last.
constexpr std::size_t scene_mount = 0;
constexpr std::size_t rubric_mount = 1;
constexpr std::size_t first_assets_mount = 2;

/// A file from --assets, or with an absolute path, is put beside the scene,
/// where the loader also looks for it.
UsedFile used_file(const MountedFiles& files, const Path& path, bool is_text) {
    const auto route = files.split_mounted_path(path);
    return {.found = path,
            .route = route ? route->path : path.filename(),
            .is_text = is_text,
            .is_asset = route && route->folder >= first_assets_mount,
            .has_absolute_path = !route};
}

std::vector<UsedFile> list_used(const MountedFiles& files, const load::LoadedScene& loaded) {
    std::vector<UsedFile> used;
    for (const auto& [path, stamp] : loaded.dependencies) {
        if (!stamp.exists || files.list(path))
            continue;
        const bool is_text = path == loaded.path || std::ranges::count(loaded.shader_files, path) > 0;
        used.push_back(used_file(files, path, is_text));
        used.back().is_unreadable = !is_text && loaded.unreadable_files.contains(path);
    }
    return used;
}

Status add_assignment(const MountedFiles& files, const Assignment& assignment, std::span<const Path> assets,
                      std::vector<UsedFile>& used) {
    const Path rubric = MountedFiles::mount_point(rubric_mount) / assignment.rubric.filename();
    const auto needed = assignment.list_rubric_files(files, rubric, assets);
    if (!needed)
        return Failure{files.with_real_paths(needed.error())};
    std::vector<UsedFile> added{{rubric, assignment.packed_rubric_name, true}};
    for (const Path& path : *needed)
        added.push_back(used_file(files, path, is_glib_name(path)));
    for (const Path& path : assignment.handouts)
        added.push_back({path, path.filename()});
    for (UsedFile& file : added) {
        file.is_instructors = std::ranges::count(used, file.route, &UsedFile::route) == 0;
        used.push_back(std::move(file));
    }
    return {};
}

/// The scene's folder is nested deep enough that no ".." in a file's name leads out of the zip.
Path scene_folder_in_zip(const std::vector<UsedFile>& used) {
    std::ptrdiff_t depth = 0;
    for (const UsedFile& file : used) {
        const Path route = file.route.lexically_normal();
        depth = std::max(depth, std::count(route.begin(), route.end(), Path("..")));
    }
    Path scene_folder;
    for (; depth > 0; --depth)
        scene_folder /= depth == 1 ? "scene" : "folder";
    return scene_folder;
}

std::string normalize_path_text(std::string_view text) {
    std::string plain = case_folded(text);
    std::ranges::replace(plain, '\\', '/');
    return plain;
}

/// The length of the start of `text` whose normalised form is `wanted`, or 0 if there is none.
std::size_t matching_prefix_length(std::string_view text, std::string_view wanted) {
    const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
    std::size_t length = 0;
    while (!wanted.empty() && length < text.size() && is_ascii(text[length])) {
        // A character is normalised together with any accents that follow it.
        const std::string_view rest = text.substr(length);
        const auto end =
            wanted.size() == 1 ? rest.begin() + 1 : std::find_if(rest.begin() + 1, rest.end(), is_ascii);
        const std::string_view piece(rest.begin(), end);
        const std::string plain = normalize_path_text(piece);
        if (!wanted.starts_with(plain))
            return 0;
        wanted.remove_prefix(plain.size());
        length += piece.size();
    }
    return wanted.empty() ? length : 0;
}

/// An absolute path reveals the author's folders, and would not work in the page.
void shorten_absolute_paths(std::string& text, const std::vector<UsedFile>& used) {
    for (const UsedFile& file : used) {
        if (!file.has_absolute_path)
            continue;
        const std::string full = normalize_path_text(to_utf8(file.found));
        for (std::size_t at = 0; at < text.size(); ++at) {
            if (const std::size_t length = matching_prefix_length(std::string_view(text).substr(at), full);
                length > 0)
                text.replace(at, length, to_utf8(file.route));
        }
    }
}

Result<std::vector<PackedFile>> copy_used(const MountedFiles& files, const std::vector<UsedFile>& used,
                                          const Path& scene_folder, MemoryFiles& packed) {
    std::map<Path, std::string> contents;
    for (const UsedFile& file : used) {
        if (file.is_unreadable)
            continue;
        auto bytes = read_file(files, file.found, limits::zip_bytes);
        if (!bytes)
            return bytes.failure();
        if (file.is_text)
            shorten_absolute_paths(*bytes, used);
        contents[file.found] = std::move(*bytes);
    }
    const std::set<Path> stripped = strip_pictures(files, contents);
    std::vector<PackedFile> listed;
    for (const UsedFile& file : used) {
        if (file.is_unreadable)
            continue;
        std::string& bytes = contents[file.found];
        const Path place = scene_folder / file.route;
        const auto other = read_file(packed, place, limits::zip_bytes);
        if (other && *other != bytes)
            return Failure{fmt::format("two different files would both be '{}' in the page; rename one",
                                       to_utf8(file.route))};
        if (!other)
            listed.push_back({files.real_path(file.found), bytes.size(), stripped.contains(file.found)});
        packed.write(place, std::move(bytes));
    }
    return listed;
}

bool is_among(const Diagnostic& problem, const Diagnostics& others) {
    return std::ranges::count(others.all(), problem.message, &Diagnostic::message) > 0;
}

Diagnostics browser_warnings(const MountedFiles& files, const Diagnostics& found, const Diagnostics& known) {
    Diagnostics warnings;
    for (Diagnostic problem : found.all()) {
        problem.message = files.with_real_paths(std::move(problem.message));
        if (problem.severity == Severity::note || is_among(problem, known))
            continue;
        Location where = problem.where;
        if (where.file)
            where.file = make_source(files.real_path(where.file->path()), where.file->text());
        const bool is_error = problem.severity == Severity::error;
        warnings.warning(problem.code, where,
                         (is_error ? "the page won't draw this scene: " : "") + problem.message);
    }
    return warnings;
}

/// Loads the packed scene, to check that packing has caused no new error.
Status check_packed(const MemoryFiles& packed, const ExportManifest& manifest, const Diagnostics& before) {
    const auto loaded = load::Loader(packed, manifest.load_options()).load(manifest.scene);
    if (loaded->diagnostics.count(Severity::error) <= before.count(Severity::error))
        return {};
    const auto& problems = loaded->diagnostics.all();
    const auto first_new = std::ranges::find_if(problems, [&](const Diagnostic& problem) {
        return problem.severity == Severity::error && !is_among(problem, before);
    });
    return Failure{"the scene's files can't be moved into a page; put them in one folder" +
                   (first_new == problems.end() ? "" : " (" + first_new->message + ")")};
}

AssignmentManifest assignment_manifest(const Assignment& assignment, const std::vector<UsedFile>& used,
                                       const Path& scene_folder) {
    AssignmentManifest manifest{assignment.title};
    for (const UsedFile& file : used) {
        if (file.is_instructors)
            manifest.instructors_files.push_back((scene_folder / file.route).lexically_normal());
    }
    return manifest;
}

} // namespace

Result<PackedScene> pack_scene(const Files& files, const ExportManifest& manifest, const Diagnostics& known,
                               const std::optional<Assignment>& assignment) {
    std::vector<Path> folders{manifest.scene.parent_path(),
                              assignment ? assignment->rubric.parent_path() : manifest.scene.parent_path()};
    folders.insert(folders.end(), manifest.assets.begin(), manifest.assets.end());
    const MountedFiles mounted(files, folders);
    load::LoadOptions options = manifest.load_options();
    for (std::size_t index = 0; index < options.assets.size(); ++index)
        options.assets[index] = MountedFiles::mount_point(first_assets_mount + index);
    const auto loaded = load::Loader(mounted, options)
                            .load(MountedFiles::mount_point(scene_mount) / manifest.scene.filename());

    std::vector<UsedFile> used = list_used(mounted, *loaded);
    if (std::ranges::count(used, loaded->path, &UsedFile::found) == 0)
        return cannot_read(manifest.scene, "there is no such file");
    if (const Status added =
            assignment ? add_assignment(mounted, *assignment, options.assets, used) : Status();
        !added)
        return added.failure();
    const Path scene_folder = scene_folder_in_zip(used);
    ExportManifest moved = manifest;
    if (assignment)
        moved.assignment = assignment_manifest(*assignment, used, scene_folder);
    moved.scene = scene_folder / loaded->path.filename();
    if (to_path(moved.shape).is_absolute())
        moved.shape = to_utf8(to_path(moved.shape).filename());
    moved.assets.clear();
    if (std::ranges::any_of(
            used,
            &UsedFile::is_asset)) // In an assets folder, a file is found without the folders in its name.
        moved.assets.push_back(scene_folder.empty() ? "." : scene_folder);

    MemoryFiles packed;
    packed.write(manifest_file_name, manifest_json(moved));
    auto copied = copy_used(mounted, used, scene_folder, packed);
    if (!copied)
        return copied.failure();
    if (const Status whole = check_packed(packed, moved, loaded->diagnostics); !whole)
        return whole.failure();
    if (assignment) {
        const auto whole = assignment->list_rubric_files(
            packed, scene_folder / assignment->packed_rubric_name, moved.assets);
        if (!whole)
            return Failure{"the rubric's files can't be moved into a page; put them in one folder (" +
                           whole.error() + ")"};
    }
    auto zip = archive::write_zip(packed);
    if (!zip)
        return zip.failure();
    std::vector<Path> left_out;
    for (const UsedFile& file : used) {
        if (file.is_unreadable)
            left_out.push_back(mounted.real_path(file.found));
    }
    return PackedScene{std::move(*zip), std::move(*copied), std::move(left_out),
                       browser_warnings(mounted, loaded->diagnostics, known)};
}

std::string packing_list(const PackedScene& packed, const Path& page) {
    std::string list = fmt::format("{} holds {}, which anyone who has the page can read:\n",
                                   printable(to_utf8(page)), counted(packed.files.size(), "file"));
    for (const PackedFile& file : packed.files)
        list += fmt::format("  {} ({}{})\n", printable(to_utf8(file.source)), counted(file.bytes, "byte"),
                            file.is_stripped ? ", metadata removed" : "");
    for (const Path& file : packed.left_out)
        list += fmt::format("{} failed to load, so it is left out.\n", printable(to_utf8(file)));
    return list;
}

} // namespace glibview::pack
