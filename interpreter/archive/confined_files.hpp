#pragma once

#include "archive/unpacker.hpp"

#include <map>

namespace glibview {

/// All that a scene may read. It is plain data, for an engine in another process.
struct Confinement {
    Path working_folder;              ///< In full. Relative paths start there.
    std::map<Path, StoredFile> files; ///< By the paths that the scene knows them by.
    std::vector<Path> open_folders;   ///< All that is in these may be read too,
    std::vector<Path> barred;         ///< but for these files and folders.
};

/// Has what a Confinement allows, and the folders that lead to it. Nothing else exists here, so there is no
/// path, link or near match by which to learn of it. ".." is resolved in the path's text.
class ConfinedFiles final : public Files {
public:
    /// `files` must outlive it.
    ConfinedFiles(const Files& files, const Confinement& confinement);

    FileStamp stamp(const Path& path) const override;
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override;

private:
    /// In full, with forward slashes, and one at the end: so all that is in a folder starts with its key.
    std::string key_of(const Path& path) const;
    bool is_open(const std::string& key) const;

    const Files& files_;
    mutable Unpacker unpacker_;
    Path working_folder_;
    std::map<std::string, std::optional<StoredFile>> listed_; ///< With nothing for an open folder.
    std::vector<std::string> open_folders_;
    std::vector<std::string> barred_; ///< In lower case, which is all one to some disks.
};

} // namespace glibview
