#include "grade/download/listing.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace glibview::grade {
namespace {

class FolderWalk {
public:
    FolderWalk(const Path& top, const FolderRules& rules) : top_(real_path(top)), rules_(rules) {}

    Result<FileListing> run() && {
        if (const Status walked = add_folder(top_, "", FileOrigin::own); !walked)
            return walked.failure();
        if (is_full())
            return Failure{fmt::format("it holds more than the limit of {} files", limits::download_files)};
        return std::move(listing_);
    }

private:
    bool is_full() const { return listing_.files.size() > limits::download_files; }

    /// Returns nothing for a link that must not be followed.
    std::optional<FileOrigin> origin_of_link(const Path& target, bool is_top_folder) const {
        if (is_within(target, top_) || is_within(top_, target) || entered_.contains(target))
            return std::nullopt;
        if (is_top_folder && std::ranges::count(rules_.assets, target) == 0)
            return FileOrigin::linked_folder;
        const auto holds_target = [&](const Path& folder) { return is_within(target, folder); };
        return std::ranges::any_of(rules_.assets, holds_target) ? std::optional(FileOrigin::assets)
                                                                : std::nullopt;
    }

    /// `folder` has no links in its path.
    Status add_folder(const Path& folder, const std::string& prefix, FileOrigin origin) {
        const auto entries = system::disk().list(folder);
        if (!entries)
            return entries.failure();
        entered_.insert(folder);
        for (const FolderEntry& entry : *entries) {
            const Path path = folder / to_path(entry.name);
            if (!is_system_file(entry.name) && std::ranges::count(rules_.skipped, path) == 0 && !is_full())
                add_entry(path, prefix + entry.name, entry.is_folder, origin);
        }
        entered_.erase(folder);
        return {};
    }

    void add_entry(const Path& path, const std::string& name, bool is_folder, FileOrigin folders_origin) {
        const Path target = real_path(path);
        const auto origin =
            target == path ? folders_origin : origin_of_link(target, is_folder && path.parent_path() == top_);
        if (!origin) {
            listing_.files.push_back(
                {name, {}, target.lexically_relative(path.parent_path()), folders_origin});
        } else if (is_folder) {
            listing_.files.push_back({name + "/", {}, std::nullopt, *origin});
            if (Status added = add_folder(target, name + "/", *origin); listing_.status)
                listing_.status = std::move(added);
        } else {
            listing_.files.push_back(
                {name, {target, {}, system::disk().stamp(target).size}, std::nullopt, *origin});
        }
    }

    Path top_;
    const FolderRules& rules_;
    std::set<Path> entered_;
    FileListing listing_;
};

} // namespace

Result<FileListing> list_folder(const Path& folder, const FolderRules& rules) {
    return FolderWalk(folder, rules).run();
}

Result<FileListing> list_zip(archive::NestedZipReader& zip_reader, const archive::StoredFile& zip,
                             std::size_t most) {
    auto directory = zip_reader.list(zip, most);
    if (!directory)
        return directory.failure();
    FileListing listing{.status = directory->name_status};
    for (archive::ZipEntry& entry : directory->entries) {
        if (std::ranges::any_of(split(entry.path, "/"), is_system_file))
            continue;
        DownloadFile file{std::move(entry.path), {zip.file, zip.entry_offsets, entry.size}};
        file.stored.entry_offsets.push_back(entry.place);
        if (entry.is_link) {
            const auto target =
                entry.size <= limits::zip_name_bytes ? zip_reader.read(file.stored) : Failure();
            file.link = to_path(target ? *target : "/");
        }
        listing.files.push_back(std::move(file));
    }
    return listing;
}

bool is_system_file(std::string_view name) {
    return name.starts_with("._") || name == ".DS_Store" || name == "__MACOSX" || name == ".git" ||
           equal_ignoring_case(name, "Thumbs.db") || equal_ignoring_case(name, "desktop.ini");
}

std::optional<std::string_view> enclosing_backup(std::string_view path) {
    // Folders of VS Code's Local History, Visual Studio, JetBrains' editors, Eclipse, Notepad++, C++Builder,
    // Jupyter, version control, file syncing and the recycle bins.
    constexpr std::array<std::string_view, 17> folders{
        ".history",    ".lh",        ".vshistory",         ".localhistory",
        ".vs",         ".idea",      ".metadata",          "nppbackup",
        "__history",   "__recovery", ".ipynb_checkpoints", ".svn",
        ".hg",         ".bzr",       ".stversions",        ".dropbox.cache",
        "$recycle.bin"};
    // Prefixes of trash folders, of glibview's unfinished saves, and of the lock files of Emacs, LibreOffice
    // and Office.
    constexpr std::array<std::string_view, 5> starts{".trash", ".glibview-", ".#", ".~", "~$"};
    for (const std::string_view part : split(path, "/")) {
        const std::string lower = lower_case(part);
        if (std::ranges::count(folders, lower) > 0 || is_system_file(part) ||
            std::ranges::any_of(starts, [&](std::string_view start) { return lower.starts_with(start); }))
            return path.substr(0, static_cast<std::size_t>(part.data() - path.data()) + part.size());
    }
    return std::nullopt;
}

bool is_hidden(std::string_view path) {
    return path.starts_with('.') || path.find("/.") != std::string_view::npos;
}

bool have_same_bytes(const DownloadFile& a, const DownloadFile& b, archive::NestedZipReader& zip_reader) {
    if (a.link || b.link)
        return a.link == b.link;
    if (a.stored.size != b.stored.size || a.stored.size > limits::text_file_bytes)
        return a.stored.size == b.stored.size;
    const auto first = zip_reader.read(a.stored);
    const auto second = zip_reader.read(b.stored);
    return first && second && *first == *second;
}

std::string to_generic_path(const Path& path) {
    const std::u8string generic = path.generic_u8string();
    return {generic.begin(), generic.end()};
}

bool is_zip_name(const Path& path) {
    return lower_case_extension(path) == ".zip";
}

bool is_within(const Path& path, const Path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Path real_path(const Path& path) {
    std::error_code leads_nowhere;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path.empty() ? "." : path),
                                                        leads_nowhere);
    return real.has_filename() ? real : real.parent_path();
}

} // namespace glibview::grade
