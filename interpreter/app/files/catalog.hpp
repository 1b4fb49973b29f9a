#pragma once

#include "load/scene_summary.hpp"

#include <vector>

namespace glibview::app {

/// A file or folder that the window offers.
struct CatalogEntry {
    Path path;
    std::string name;
    std::string detail;
    bool is_folder = false;
};

/// Lists the folders, then the .glib files and C++ programs, then the shaders and models, each group by name.
/// Hidden files are left out, and so are C++ files that draw no shaders.
Result<std::vector<CatalogEntry>> list_folder(const Path& folder);

/// The .glib files in `folder`, each described by its first comment, or else by its shader's.
std::vector<CatalogEntry> list_examples(const Path& folder);

/// The scene's own file, its shaders (also those yet to be written) and what they include.
std::vector<CatalogEntry> list_source_files(const load::SceneSummary& loaded);

/// A path for a new file: "oval.png" beside "oval.glib", or "oval-2.png" and so on if that is taken.
Path unused_path(const Path& scene, std::string_view extension);

/// The scenes in the file `list` that still exist, newest first.
std::vector<CatalogEntry> list_recent(const Path& list);

/// Puts `scene` first in the file `list`.
Status remember_recent(const Path& list, const Path& scene);

} // namespace glibview::app
