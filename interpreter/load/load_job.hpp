#pragma once

#include "base/find_file.hpp"
#include "load/asset_cache.hpp"
#include "load/loader.hpp"

#include <set>

namespace glibview {

/// Starts the name of a texture, a shader or a model that is glibview's own. No file's name on Windows can.
constexpr std::string_view built_in_prefix = "builtin:";

/// As one word of a .glib, or of a command line.
std::string as_one_word(std::string name);

/// One load in progress. Private to load/.
struct LoadJob {
    const Files& files;
    const LoadOptions& options;
    AssetCache& cache;
    Progress& progress;
    LoadedScene& loaded;
    const Files* students_files = nullptr; ///< Null unless the scene was handed in. See Loader.
    std::set<std::string> failed = {};     ///< The files that have had their error.
    /// The maps of each model that is drawn with its materials, and the command that first draws it.
    struct MappedModel {
        const Mesh* mesh;
        std::shared_ptr<const std::vector<ModelMap>> maps;
        Location where;
    };
    std::vector<MappedModel> mapped_models = {};
    Diagnostics closing_notes = {}; ///< Of interest only if there turns out to be no error.

    Path folder() const { return loaded.path.parent_path(); }

    /// Makes the file a dependency. Call it before reading, so that a write during the read is noticed.
    FileStamp watch(const Path& path);

    /// Watches the folders in which the search fails.
    FileSearch search(std::string_view name, const Path& home, std::span<const Path> others = {});

    /// A model or a texture: beside the scene or among the assets. Reports a failure.
    std::optional<Path> find_asset(const FileName& file);

    /// A shader, beside the scene. Reports a failure.
    std::optional<Path> find_shader(const FileName& file);

    /// The file that an #include names, from the folder of the shader that has it.
    FileSearch find_include(std::string_view name, const Path& home);

    Result<Source> read_text(const Path& path);

    /// An error, unless `file` has had one: however often a file is named, there is one thing to mend.
    void report_once(std::string file, const Location& where, std::string message,
                     std::vector<Fix> fixes = {});
};

/// The steps of a load, in order. Each fills its part of the LoadedScene.
void load_programs(LoadJob& job);
void load_meshes(LoadJob& job);
void load_textures(LoadJob& job);

/// Null after an error.
std::shared_ptr<const Mesh> load_model(LoadJob& job, const shape::Obj& model, Tangents tangents);

} // namespace glibview
