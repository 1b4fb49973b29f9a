#include "load/load_context.hpp"

#include "base/command_line.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "load/warnings/fixes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

/// A canonical form of a file's name, which is equal for all spellings of one file.
std::string canonical_file_name(std::string_view name) {
    std::string plain = case_folded(name);
    std::ranges::replace(plain, '\\', '/');
    return to_utf8(to_path(plain).lexically_normal());
}

std::string with_forward_slashes(const Path& route) {
    std::string name = to_utf8(route);
    std::ranges::replace(name, '\\', '/');
    return name;
}

/// Replaces a file's name in the .glib. It keeps what is around the name: quotes, or a "#" and a pass.
std::vector<Fix> file_name_fixes(const scene::FileName& file, const std::string& name) {
    const std::string_view written = file.where.text();
    const std::size_t start = written.find(file.name);
    if (name.empty() || start == std::string_view::npos)
        return {};
    if (written == file.name)
        return {replacement(file.where, quoted_if_needed(name))};
    return {replacement({file.where.file, file.where.offset + start, file.name.size()}, name)};
}

std::string advice_on_misplaced(const LoadContext& context, const Path& route, bool is_asset) {
    const std::string name = with_forward_slashes(route);
    const Path folder = context.folder() / route.parent_path();
    return fmt::format(
        "; it is in {}, so {}write '{}'", folder_in_words(context.files, folder),
        has_command_line && is_asset && context.students_files == nullptr
            ? fmt::format("add '--assets {}', or ", quoted_if_needed(context.files.folder_name(folder)))
            : "",
        quoted_if_needed(name));
}

FileSearch search_shader(LoadContext& context, std::string_view name, const Path& home) {
    return context.students_files != nullptr ? find_file(*context.students_files, name, home)
                                             : context.search(name, home);
}

/// A scene that was handed in may name a file that does exist, but outside the student's folder.
std::string why_not_found(const LoadContext& context, const FileSearch& search, std::string_view name,
                          bool is_asset) {
    const bool may_lead_out =
        std::ranges::count(split(name, "/\\"), "..") > 0 || name.starts_with('/') || name.find(':') == 1;
    const std::string& message = search.found.error();
    if (context.students_files == nullptr || !may_lead_out)
        return message;
    return fmt::format(
        "{}{} in a download, and with --csv or --report, a scene reads only {}", message,
        search.suggestion.empty() ? ";" : " Otherwise,",
        is_asset
            ? "its student's files and --assets, so add --assets with the folder that this file is in"
            : "its student's own shaders, so copy this file into the student's folder and name the copy");
}

/// In an instructor's scene, the student's own textures are still named from the student's scene.
FileSearch search_asset(LoadContext& context, const scene::FileName& file) {
    if (context.options.staging.owns(file))
        return context.search(file.name, file.where.file->path().parent_path(), context.options.assets);
    const std::optional<HandIn>& hand_in = context.options.hand_in;
    if (!hand_in)
        return context.search(file.name, context.folder(), context.options.assets);
    if (file.where.file != context.loaded.scene.source)
        return context.search(file.name, hand_in->scene.parent_path(), context.options.assets);
    std::vector<Path> folders = context.options.assets;
    folders.insert(folders.begin(), hand_in->folder);
    return context.search(file.name, context.folder(), folders);
}

std::optional<Path> find_named(LoadContext& context, const scene::FileName& file, bool is_asset) {
    const FileSearch search =
        is_asset ? search_asset(context, file) : search_shader(context, file.name, context.folder());
    if (search.found)
        return *search.found;
    if (context.loaded.diagnostics.is_full(Severity::error) ||
        !context.failed.insert(canonical_file_name(file.name)).second)
        return std::nullopt;
    const auto nearby =
        find_nearby(context.students_files != nullptr ? *context.students_files : context.files, file.name,
                    context.folder());
    context.loaded.diagnostics.error(
        "missing-file"_code, file.where,
        nearby ? search.not_found_message + advice_on_misplaced(context, *nearby, is_asset)
               : why_not_found(context, search, file.name, is_asset),
        if_glib_exists(context.loaded,
                       file_name_fixes(file, nearby ? with_forward_slashes(*nearby) : search.suggestion)));
    return std::nullopt;
}

} // namespace

std::string quoted_if_needed(std::string name) {
    // GLIB can't quote these, and what follows one must not become a command.
    std::ranges::replace_if(
        name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '_');
    return name.find_first_of(" \t#,;()") == std::string::npos ? name : '"' + name + '"';
}

FileStamp LoadContext::watch(const Path& path) {
    const auto [entry, added] = loaded.dependencies.try_emplace(path);
    if (added)
        entry->second = files.stamp(path);
    return entry->second;
}

FileSearch LoadContext::search(std::string_view name, const Path& home, std::span<const Path> others) {
    FileSearch first = find_file(files, name, home, others);
    for (const Path& searched : first.searched_folders)
        watch(searched);
    // Look again, in case it appeared just before those folders were stamped.
    return first.found ? std::move(first) : find_file(files, name, home, others);
}

std::optional<Path> LoadContext::find_asset(const scene::FileName& file) {
    return find_named(*this, file, true);
}

std::optional<Path> LoadContext::find_shader(const scene::FileName& file) {
    if (options.hand_in && options.hand_in->shaders.contains(file.name))
        return options.hand_in->shaders.at(file.name);
    return find_named(*this, file, false);
}

FileSearch LoadContext::find_include(std::string_view name, const Path& home) {
    FileSearch search = search_shader(*this, name, home);
    if (!search.found)
        search.found = Failure{why_not_found(*this, search, name, false)};
    return search;
}

void LoadContext::report_once(std::string file, const Location& where, std::string message,
                              std::vector<Fix> fixes) {
    if (failed.insert(std::move(file)).second)
        loaded.diagnostics.error("unreadable-file"_code, where, std::move(message), std::move(fixes));
}

Result<Source> LoadContext::read_text(const Path& path) {
    const FileStamp stamp = watch(path);
    if (const Source* cached = cache.sources.find(path, stamp))
        return *cached;
    auto source = read_source(files, path);
    if (source)
        cache.sources.store(path, *source, stamp);
    return source;
}

} // namespace glibview::load
