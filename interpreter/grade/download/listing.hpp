#pragma once

#include "archive/unpacker.hpp"
#include "load/sceneless/stage_files.hpp"

// What a folder or a zip holds, as one flat list, before anything is known of whose it is.
namespace glibview {

/// Whether a link on the disk was followed to reach a file, and what it led to.
enum class FileOrigin { own, linked_folder, assets };

struct HeldFile {
    std::string name; ///< With "/" between its parts, and at the end of a folder's.
    StoredFile stored;
    std::optional<Path> link; ///< Where it leads from its own folder, if it is one. It has not been followed.
    FileOrigin origin = FileOrigin::own;

    bool is_folder() const { return name.ends_with('/'); }
};

struct Listing {
    std::vector<HeldFile> files;
    Status whole; ///< The first failure among what had to be left out.
};

/// Which of a folder's links are the grader's doing. All are full paths with no links.
struct FolderRules {
    std::vector<Path> skipped; ///< These are no one's work.
    std::vector<Path> assets;  ///< A link may lead into these.
};

/// A link among the folder's own entries may also lead to any other folder, which may be a student's.
Result<Listing> list_folder(const Path& folder, const FolderRules& rules);

/// A failure is a sentence about "it", the zip.
Result<Listing> list_zip(Unpacker& unpacker, const StoredFile& zip, std::size_t most);

/// What a file manager adds, unasked.
bool is_clutter(std::string_view name);

/// The start of the path, up to the folder or file in which an editor or glibview keeps earlier copies of the
/// user's files.
std::optional<std::string_view> backup_in(std::string_view path);

/// Whether the file, or a folder that it is in, has a name that starts with a dot.
bool is_hidden(std::string_view path);

/// Files too large to be a scene or a shader are compared only by their sizes.
bool have_same_bytes(const HeldFile& a, const HeldFile& b, Unpacker& unpacker);

/// With "/" between its parts.
std::string to_held_name(const Path& path);

bool is_zip_name(const Path& path);

/// Whether `path` is `folder` or lies below it, by their text.
bool is_within(const Path& path, const Path& folder);

/// In full, with no links.
Path real_path(const Path& path);

} // namespace glibview
