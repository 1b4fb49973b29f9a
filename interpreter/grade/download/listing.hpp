#pragma once

#include "archive/nested_zip_reader.hpp"
#include "load/sceneless/stage_files.hpp"

// The contents of a folder or a zip as one flat list, before the files are assigned to students.
namespace glibview::grade {

/// Whether a link on the disk was followed to reach a file, and what it led to.
enum class FileOrigin { own, linked_folder, assets };

struct DownloadFile {
    std::string name; ///< The path, with "/" between its parts. A folder's path also ends in "/".
    archive::StoredFile stored;
    /// For a symbolic link that has not been followed, its target, relative to the link's folder.
    std::optional<Path> link;
    FileOrigin origin = FileOrigin::own;

    bool is_folder() const { return name.ends_with('/'); }
};

struct FileListing {
    std::vector<DownloadFile> files;
    Status status; ///< The first failure, if some files had to be left out of the list.
};

/// Tells list_folder() which paths are the grader's. All are absolute paths with no symbolic links.
struct FolderRules {
    std::vector<Path> skipped; ///< These paths are not any student's work.
    std::vector<Path> assets;  ///< A symbolic link is followed if it leads into one of these folders.
};

/// Lists a folder and all that is below it. A link directly in the folder may also lead to any other folder,
/// since that may be a student's.
Result<FileListing> list_folder(const Path& folder, const FolderRules& rules);

/// Lists a zip that has at most `most` entries. A failure's message calls the zip "it", so the caller must
/// name the zip first.
Result<FileListing> list_zip(archive::NestedZipReader& zip_reader, const archive::StoredFile& zip,
                             std::size_t most);

/// Whether a file manager or Git adds files of this name by itself, as with ".DS_Store".
bool is_system_file(std::string_view name);

/// If the path is inside a backup that an editor or glibview has made, returns the path of that backup's
/// folder or file.
std::optional<std::string_view> enclosing_backup(std::string_view path);

/// Whether the file, or a folder that it is in, has a name that starts with a dot.
bool is_hidden(std::string_view path);

/// Files too large to be a scene or a shader are compared only by their sizes.
bool have_same_bytes(const DownloadFile& a, const DownloadFile& b, archive::NestedZipReader& zip_reader);

/// Returns the path as UTF-8, with "/" between its parts on every system.
std::string to_generic_path(const Path& path);

bool is_zip_name(const Path& path);

/// Whether `path` is `folder` or lies below it, by their text.
bool is_within(const Path& path, const Path& folder);

/// Returns the absolute path, with symbolic links resolved.
Path real_path(const Path& path);

} // namespace glibview::grade
