#include "base/find_file.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview {
namespace {

/// A folder's entries, sorted by name. Empty if the folder can't be read.
std::vector<FolderEntry> entries_of(const Files& files, const Path& folder) {
    auto entries = files.list(folder);
    if (!entries)
        return {};
    std::ranges::sort(*entries, {}, &FolderEntry::name);
    return std::move(*entries);
}

std::optional<Path> entry_in_any_case(const Files& files, const Path& folder, std::string_view name) {
    if (files.stamp(folder / to_path(name)).exists)
        return folder / to_path(name);
    const std::vector<FolderEntry> entries = entries_of(files, folder);
    // The right letter case comes first, however its accents are stored.
    for (const auto key_of : {to_nfc, case_folded}) {
        const std::string wanted = key_of(name);
        for (const FolderEntry& entry : entries) {
            if (key_of(entry.name) == wanted)
                return folder / to_path(entry.name);
        }
    }
    return std::nullopt;
}

struct PathLookup {
    Path reached;
    std::optional<std::string_view> missing; ///< The first part that `reached` lacks.
};

PathLookup look_up_path(const Files& files, Path start, std::span<const std::string_view> parts) {
    for (const std::string_view part : parts) {
        if (part == ".")
            continue;
        auto next = entry_in_any_case(files, start, part);
        if (!next)
            return {std::move(start), part};
        start = std::move(*next);
    }
    return {std::move(start), std::nullopt};
}

/// A folder from the command line may be spelt as loosely as a name in a scene.
Path folder_in_any_case(const Files& files, const Path& folder) {
    if (!folder.has_relative_path() || files.stamp(folder).exists)
        return folder;
    const Path parent = folder_in_any_case(files, folder.parent_path());
    return entry_in_any_case(files, parent, to_utf8(folder.filename())).value_or(folder);
}

/// Finds a name that differs by a spelling mistake, or by an extension such as the ".txt" that Notepad adds.
std::optional<std::string> near_match(const Files& files, const Path& folder, std::string_view name) {
    std::vector<std::string> names;
    for (FolderEntry& entry : entries_of(files, folder))
        names.push_back(std::move(entry.name));
    const std::string longer = case_folded(name) + ".";
    const auto extends = std::ranges::find_if(
        names, [&](const std::string& other) { return case_folded(other).starts_with(longer); });
    return extends != names.end() ? *extends : closest_name(name, names);
}

FileSearch not_found(const Files& files, std::string_view name, std::span<const PathLookup> lookups,
                     std::vector<Path> searched) {
    std::vector<std::string> folders;
    std::string suggestion;
    for (const PathLookup& lookup : lookups) {
        const std::string folder = folder_in_words(files, lookup.reached);
        if (std::ranges::find(folders, folder) == folders.end())
            folders.push_back(folder);
        // The suggestion is the whole name, with only the missing part corrected.
        const std::string_view part = lookup.missing.value_or(name);
        const auto start = static_cast<std::size_t>(part.data() - name.data());
        if (const auto similar = suggestion.empty() ? near_match(files, lookup.reached, part) : std::nullopt)
            suggestion =
                fmt::format("{}{}{}", name.substr(0, start), *similar, name.substr(start + part.size()));
    }
    std::string looked = fmt::format("cannot find '{}' in {}", name, fmt::join(folders, " or "));
    const std::string question = suggestion.empty() ? "" : fmt::format("; did you mean '{}'?", suggestion);
    return {Failure{looked + question}, std::move(searched), looked, suggestion};
}

} // namespace

std::string folder_in_words(const Files& files, const Path& folder) {
    const std::string name = files.folder_name(folder);
    return name.empty() ? "the top folder" : fmt::format("'{}'", name);
}

FileSearch find_file(const Files& files, std::string_view name, const Path& home,
                     std::span<const Path> others) {
    const std::vector<std::string_view> parts = split(name, "/\\");
    if (parts.empty())
        return {Failure{"this file has no name"}};
    const auto file_alone = std::span(parts).last(1);
    const bool has_drive = parts.size() > 1 && parts[0].size() == 2 && parts[0][1] == ':';

    std::vector<std::pair<Path, std::span<const std::string_view>>> places;
    if (has_drive) {
        if (const Path root = to_path(parts[0]) / "/"; root.has_root_name())
            places.emplace_back(root, std::span(parts).subspan(1));
    } else {
        places.emplace_back(name.starts_with('/') ? Path("/") : home, parts);
    }
    // A full path rarely survives the move to another machine; the file beside the scene does.
    if (has_drive || name.starts_with('/'))
        places.emplace_back(home, file_alone);
    for (const Path& folder : others) {
        places.emplace_back(folder, parts);
        if (parts.size() > 1)
            places.emplace_back(folder, file_alone);
    }

    std::vector<PathLookup> lookups;
    std::vector<Path> searched;
    for (const auto& [start, route] : places) {
        PathLookup lookup = look_up_path(files, folder_in_any_case(files, start), route);
        if (!lookup.missing)
            return {std::move(lookup.reached), std::move(searched)};
        searched.push_back(lookup.reached.empty() ? "." : lookup.reached);
        lookups.push_back(std::move(lookup));
    }
    return not_found(files, name, lookups, std::move(searched));
}

std::optional<Path> find_nearby(const Files& files, std::string_view name, const Path& home) {
    const std::vector<std::string_view> parts = split(name, "/\\");
    if (parts.empty())
        return std::nullopt;
    std::vector<Path> routes{Path()};
    for (const FolderEntry& entry : entries_of(files, home)) {
        if (entry.is_folder)
            routes.push_back(to_path(entry.name));
    }
    routes.insert(routes.end(), {Path(".."), Path("..") / ".."});
    for (const Path& route : routes) {
        if (const auto found = entry_in_any_case(files, home / route, parts.back()))
            return route / found->filename();
    }
    return std::nullopt;
}

} // namespace glibview
