#pragma once

#include "archive/nested_zip_reader.hpp"

#include <map>

namespace glibview::archive {

/// The files that a student's scene may read. It is plain data, so that it can be sent to an engine in
/// another process.
struct Sandbox {
    Path working_folder;               ///< The absolute path where relative paths start.
    std::map<Path, StoredFile> files;  ///< The student's files, by the paths that the scene uses.
    std::vector<Path> allowed_folders; ///< Folders whose contents may also be read.
    std::vector<Path> denied_paths;    ///< Files and folders that are excluded from `allowed_folders`.
    /// Files in the allowed folders that the student's folder has links to, by the links' paths.
    std::map<Path, StoredFile> linked_assets;
};

/// A file system that holds only what a Sandbox allows, and the folders that lead to it. Nothing else exists
/// here, so no path, link or near match can reveal it. ".." is resolved in the path's text.
class SandboxedFiles final : public Files {
public:
    using NameTest = bool (*)(const Path&);

    /// `files` must outlive this object. An asset whose name passes `is_withheld` does not exist here.
    SandboxedFiles(const Files& files, const Sandbox& sandbox, NameTest is_withheld);

    /// The student's files, without the allowed folders and the links into them.
    const Files& own_files() const { return own_files_ ? *own_files_ : *this; }

    FileStamp stamp(const Path& path) const override;
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override;

private:
    /// The absolute path, with forward slashes and one at the end, so that a folder's key is a prefix of the
    /// keys of its contents.
    std::string key_of(const Path& path) const;
    bool is_allowed(const std::string& key) const;

    const Files& files_;
    NameTest is_withheld_;
    std::unique_ptr<SandboxedFiles> own_files_; ///< Null if there are no allowed folders.
    mutable NestedZipReader zip_reader_;
    Path working_folder_;
    std::map<std::string, std::optional<StoredFile>> listed_; ///< An allowed folder has no value here.
    std::vector<std::string> allowed_folders_;
    std::vector<std::string> denied_keys_; ///< The keys are case-folded, since some disks ignore case.
};

} // namespace glibview::archive
