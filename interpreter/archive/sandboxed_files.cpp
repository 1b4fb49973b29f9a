#include "archive/sandboxed_files.hpp"

#include "base/unicode.hpp"

#include <algorithm>

namespace glibview::archive {
namespace {

Path path_of_key(std::string_view key) {
    return to_path(key).parent_path();
}

} // namespace

SandboxedFiles::SandboxedFiles(const Files& files, const Sandbox& sandbox, NameTest is_withheld)
    : files_(files), is_withheld_(is_withheld), zip_reader_(files), working_folder_(sandbox.working_folder) {
    for (const auto& [path, stored] : sandbox.files)
        listed_[key_of(path)] = stored;
    for (const auto& [path, stored] : sandbox.linked_assets) {
        if (!is_withheld(stored.file))
            listed_.try_emplace(key_of(path), stored);
    }
    if (!sandbox.allowed_folders.empty())
        own_files_ = std::make_unique<SandboxedFiles>(files, Sandbox{sandbox.working_folder, sandbox.files},
                                                      is_withheld);
    for (const Path& folder : sandbox.allowed_folders)
        listed_.try_emplace(allowed_folders_.emplace_back(key_of(folder)));
    for (const Path& path : sandbox.denied_paths)
        denied_keys_.push_back(case_folded(key_of(path)));
}

std::string SandboxedFiles::key_of(const Path& path) const {
    const std::u8string key = (working_folder_ / path / "").lexically_normal().generic_u8string();
    return {key.begin(), key.end()};
}

bool SandboxedFiles::is_allowed(const std::string& key) const {
    if (is_withheld_(path_of_key(key)))
        return false;
    const std::string folded_key = case_folded(key);
    // A folder that is allowed inside a denied one is still allowed.
    return std::ranges::any_of(allowed_folders_, [&](const std::string& folder) {
        return key.starts_with(folder) && std::ranges::none_of(denied_keys_, [&](const std::string& barred) {
                   return barred.size() > case_folded(folder).size() && folded_key.starts_with(barred);
               });
    });
}

FileStamp SandboxedFiles::stamp(const Path& path) const {
    const std::string key = key_of(path);
    const auto first = listed_.lower_bound(key);
    if (first != listed_.end() && first->first.starts_with(key))
        return {.exists = true, .size = first->first == key && first->second ? first->second->size : 0};
    return is_allowed(key) ? files_.stamp(path_of_key(key)) : FileStamp();
}

Result<OpenFile> SandboxedFiles::open(const Path& file) const {
    const std::string key = key_of(file);
    if (const auto listed = listed_.find(key); listed != listed_.end() && listed->second) {
        auto opened = zip_reader_.open(*listed->second);
        if (!opened && !listed->second->entry_offsets.empty())
            return cannot_read(file, "it is in a zip, and " + opened.error());
        return opened;
    }
    if (list(file))
        return is_a_folder_failure(file);
    return is_allowed(key) ? files_.open(path_of_key(key)) : cannot_read(file, "there is no such file");
}

Result<std::vector<FolderEntry>> SandboxedFiles::list(const Path& folder) const {
    const std::string key = key_of(folder);
    std::map<std::string, bool> names;
    for (auto item = listed_.upper_bound(key); item != listed_.end() && item->first.starts_with(key);
         ++item) {
        const std::size_t end = item->first.find('/', key.size());
        names[item->first.substr(key.size(), end - key.size())] =
            end + 1 < item->first.size() || !item->second;
    }
    const auto others =
        is_allowed(key) ? files_.list(path_of_key(key)) : cannot_read(folder, "there is no such folder");
    if (!others && names.empty())
        return others.failure();
    for (const FolderEntry& entry : others ? std::span(*others) : std::span<const FolderEntry>()) {
        if (is_allowed(key + entry.name + "/"))
            names.try_emplace(entry.name, entry.is_folder);
    }
    std::vector<FolderEntry> entries;
    entries.reserve(names.size());
    for (const auto& [name, is_folder] : names)
        entries.push_back({name, is_folder});
    return entries;
}

std::string SandboxedFiles::folder_name(const Path& folder) const {
    // The name stays as the grader wrote it, because messages go to students, who need not know where the
    // download is.
    const Path plain = (folder / "").lexically_normal();
    return plain.has_parent_path() ? to_utf8(plain.parent_path()) : plain.empty() ? "." : to_utf8(plain);
}

} // namespace glibview::archive
