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
    /// Files of the open folders that the student's folder has links to, by the links' paths.
    std::map<Path, StoredFile> linked_assets;
};

/// Has what a Confinement allows, and the folders that lead to it. Nothing else exists here, so there is no
/// path, link or near match by which to learn of it. ".." is resolved in the path's text.
class ConfinedFiles final : public Files {
public:
    using NameTest = bool (*)(const Path&);

    /// `files` must outlive it. An asset whose name passes `is_withheld` does not exist here.
    ConfinedFiles(const Files& files, const Confinement& confinement, NameTest is_withheld);

    /// The student's files, without the open folders and the links into them.
    const Files& own_files() const { return own_files_ ? *own_files_ : *this; }

    FileStamp stamp(const Path& path) const override;
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override;

private:
    /// In full, with forward slashes, and one at the end: so all that is in a folder starts with its key.
    std::string key_of(const Path& path) const;
    bool is_open(const std::string& key) const;

    const Files& files_;
    NameTest is_withheld_;
    std::unique_ptr<ConfinedFiles> own_files_; ///< Null if there are no open folders.
    mutable Unpacker unpacker_;
    Path working_folder_;
    std::map<std::string, std::optional<StoredFile>> listed_; ///< With nothing for an open folder.
    std::vector<std::string> open_folders_;
    std::vector<std::string> barred_; ///< In lower case, which is all one to some disks.
};

} // namespace glibview
