#include "grade/download/listing.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview {
namespace {

class FolderWalk {
public:
    FolderWalk(const Path& top, const FolderRules& rules) : top_(real_path(top)), rules_(rules) {}

    Result<Listing> run() && {
        if (const Status walked = add_folder(top_, ""); !walked)
            return walked.failure();
        if (is_full())
            return Failure{fmt::format("it holds more than the limit of {} files", limits::download_files)};
        return std::move(listing_);
    }

private:
    bool is_full() const { return listing_.files.size() > limits::download_files; }

    bool may_follow(const Path& target, bool is_top_folder) const {
        const auto holds_target = [&](const Path& folder) { return is_within(target, folder); };
        return !is_within(target, top_) && !is_within(top_, target) && !entered_.contains(target) &&
               ((is_top_folder && rules_.follows_top_folders) ||
                std::ranges::any_of(rules_.assets, holds_target));
    }

    /// `folder` has no links in its path.
    Status add_folder(const Path& folder, const std::string& prefix) {
        const auto entries = disk().list(folder);
        if (!entries)
            return entries.failure();
        entered_.insert(folder);
        for (const FolderEntry& entry : *entries) {
            const Path path = folder / to_path(entry.name);
            if (!is_clutter(entry.name) && std::ranges::count(rules_.skipped, path) == 0 && !is_full())
                add_entry(path, prefix + entry.name, entry.is_folder);
        }
        entered_.erase(folder);
        return {};
    }

    void add_entry(const Path& path, const std::string& name, bool is_folder) {
        const Path target = real_path(path);
        if (target != path && !may_follow(target, is_folder && path.parent_path() == top_)) {
            listing_.files.push_back({name, {}, target.lexically_relative(path.parent_path())});
        } else if (is_folder) {
            listing_.files.push_back({name + "/"});
            if (Status added = add_folder(target, name + "/"); listing_.whole)
                listing_.whole = std::move(added);
        } else {
            listing_.files.push_back({name, {target, {}, disk().stamp(target).size}});
        }
    }

    Path top_;
    const FolderRules& rules_;
    std::set<Path> entered_;
    Listing listing_;
};

} // namespace

Result<Listing> list_folder(const Path& folder, const FolderRules& rules) {
    return FolderWalk(folder, rules).run();
}

Result<Listing> list_zip(Unpacker& unpacker, const StoredFile& zip, std::size_t most) {
    auto directory = unpacker.list(zip, most);
    if (!directory)
        return directory.failure();
    Listing listing{.whole = directory->names};
    for (ZipEntry& entry : directory->entries) {
        if (is_clutter(to_utf8(to_path(entry.path).filename())))
            continue;
        HeldFile file{std::move(entry.path), {zip.file, zip.places, entry.size}};
        file.stored.places.push_back(entry.place);
        if (entry.is_link) {
            const auto target = entry.size <= limits::zip_name_bytes ? unpacker.read(file.stored) : Failure();
            file.link = to_path(target ? *target : "/");
        }
        listing.files.push_back(std::move(file));
    }
    return listing;
}

bool is_clutter(std::string_view name) {
    return name.starts_with("._") || name == ".DS_Store" || name == "__MACOSX" || name == ".git" ||
           equal_ignoring_case(name, "Thumbs.db") || equal_ignoring_case(name, "desktop.ini");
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

} // namespace glibview
