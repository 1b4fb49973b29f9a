#include "load/load_job.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

/// One spelling for the names that mean one file.
std::string plainest_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::ranges::replace(plain, '\\', '/');
    return to_utf8(to_path(plain).lexically_normal());
}

std::string advice_on_misplaced(const LoadJob& job, const Path& route, bool is_asset) {
    std::string name = to_utf8(route);
    std::ranges::replace(name, '\\', '/');
    const std::string folder = job.files.folder_name(job.folder() / route.parent_path());
    return fmt::format("; it is in '{}', so {}write '{}'", folder,
                       is_asset ? fmt::format("add '--assets {}', or ", as_one_word(folder)) : "",
                       as_one_word(name));
}

std::optional<Path> find_named(LoadJob& job, const FileName& file, bool is_asset) {
    const std::span<const Path> others = is_asset ? job.options.assets : std::span<const Path>();
    const FileSearch search = job.search(file.name, job.folder(), others);
    if (search.found)
        return *search.found;
    if (job.loaded.diagnostics.is_full(Severity::error) ||
        !job.failed.insert(plainest_name(file.name)).second)
        return std::nullopt;
    const auto nearby = find_nearby(job.files, file.name, job.folder());
    job.loaded.diagnostics.error("missing-file"_code, file.where,
                                 nearby ? search.looked + advice_on_misplaced(job, *nearby, is_asset)
                                        : search.found.error());
    return std::nullopt;
}

} // namespace

std::string as_one_word(std::string name) {
    // GLIB can't quote these, and what follows one must not become a command.
    std::ranges::replace_if(
        name, [](char c) { return c == '"' || c == '\n' || c == '\r'; }, '_');
    return name.find_first_of(" \t#,;()") == std::string::npos ? name : '"' + name + '"';
}

FileStamp LoadJob::watch(const Path& path) {
    const auto [entry, added] = loaded.dependencies.try_emplace(path);
    if (added)
        entry->second = files.stamp(path);
    return entry->second;
}

FileSearch LoadJob::search(std::string_view name, const Path& home, std::span<const Path> others) {
    FileSearch first = find_file(files, name, home, others);
    for (const Path& searched : first.searched_in_vain)
        watch(searched);
    // Look again, in case it appeared just before those folders were stamped.
    return first.found ? std::move(first) : find_file(files, name, home, others);
}

std::optional<Path> LoadJob::find_asset(const FileName& file) {
    return find_named(*this, file, true);
}

std::optional<Path> LoadJob::find_shader(const FileName& file) {
    return find_named(*this, file, false);
}

void LoadJob::report_once(std::string file, const Location& where, std::string message) {
    if (failed.insert(std::move(file)).second)
        loaded.diagnostics.error("unreadable-file"_code, where, std::move(message));
}

Result<Source> LoadJob::read_text(const Path& path) {
    const FileStamp stamp = watch(path);
    if (const Source* cached = cache.sources.find(path, stamp))
        return *cached;
    auto source = read_source(files, path);
    if (source)
        cache.sources.store(path, *source, stamp);
    return source;
}

} // namespace glibview
