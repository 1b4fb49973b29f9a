#pragma once

#include "base/find_file.hpp"
#include "load/assets/asset_cache.hpp"
#include "load/loader.hpp"
#include "scene/scene.hpp"

#include <set>

namespace glibview::load {

/// The prefix of a texture, a shader or a model that is built into glibview. No file name on Windows can
/// start with it.
constexpr std::string_view built_in_prefix = "builtin:";

/// Quotes a name, if needed, so that it is one word of a .glib or of a command line.
std::string quoted_if_needed(std::string name);

/// The state of one load in progress. Private to load/.
struct LoadContext {
    const Files& files;
    const LoadOptions& options;
    AssetCache& cache;
    Progress& progress;
    LoadedScene& loaded;
    const Files* students_files = nullptr; ///< Null unless the scene was handed in. See Loader.
    std::set<std::string> failed = {};     ///< The files that have already had an error.
    /// A model that is drawn with its materials: its texture maps, and the command that first draws it.
    struct MappedModel {
        const geometry::Mesh* mesh;
        std::shared_ptr<const std::vector<geometry::ModelTexture>> maps;
        Location where;
    };
    std::vector<MappedModel> mapped_models = {};
    Diagnostics closing_notes = {}; ///< Notes that are shown only if the load has no error.

    Path folder() const { return loaded.path.parent_path(); }

    /// Makes the file a dependency. Call it before reading, so that a write during the read is noticed.
    FileStamp watch(const Path& path);

    /// Calls find_file(), and watches the folders that lack the file.
    FileSearch search(std::string_view name, const Path& home, std::span<const Path> others = {});

    /// Finds a model or a texture, beside the scene or among the assets. Reports a failure.
    std::optional<Path> find_asset(const scene::FileName& file);

    /// Finds a shader, beside the scene. Reports a failure.
    std::optional<Path> find_shader(const scene::FileName& file);

    /// Finds the file that an #include names, from the folder of the shader that includes it.
    FileSearch find_include(std::string_view name, const Path& home);

    Result<Source> read_text(const Path& path);

    /// Reports an error, unless `file` has had one.
    /// However often a file is named, there is only one thing to fix.
    void report_once(std::string file, const Location& where, std::string message,
                     std::vector<Fix> fixes = {});
};

/// The steps of a load, in order. Each fills its part of the LoadedScene.
void load_programs(LoadContext& context);
void load_meshes(LoadContext& context);
void load_textures(LoadContext& context);

/// For Loader::load_text(), these two stand in for load_meshes() and load_textures(). They report missing
/// files, and read none.
void check_meshes(LoadContext& context);
void check_textures(LoadContext& context);

/// Loads a model's mesh, or takes it from the cache. Null after an error.
std::shared_ptr<const geometry::Mesh> load_model(LoadContext& context, const scene::shape::ModelFile& model,
                                                 geometry::Tangents tangents);

/// Gives each draw the index of the first draw whose mesh it can share, which may be its own. Draws share a
/// mesh when a loop or an object runs one command again, with the same numbers and the same Program.
std::vector<std::size_t> find_shared_meshes(const scene::Scene& scene);

} // namespace glibview::load
