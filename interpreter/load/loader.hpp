#pragma once

#include "base/progress.hpp"
#include "load/loaded_scene.hpp"

namespace glibview {

struct LoadOptions {
    std::vector<Path> assets; ///< More folders in which to look for models and textures.
    Dialect dialect = Dialect::current;
    /// --set's "[Program[#n].]name=value". The warnings and the noise depend on what they set.
    std::vector<std::string> settings;
    /// What it can't draw is an error.
    glsl::Target target = glsl::Target::desktop;
    /// --preset's name. Its values count as `settings` do, which win.
    std::optional<std::string> preset;
    /// For shaders without a scene: one of stock_shapes(), or a model as a .glib would name it.
    std::string shape;
    /// Whether a lone fragment shader has its values guessed. Unless set, its picture decides.
    std::optional<bool> guesses;
};

struct AssetCache;

/// Keep one for as long as a scene is open: what hasn't changed since the last load is shared with it, and
/// not read again. It needs no OpenGL, and may work on any one thread at a time.
class Loader {
public:
    /// `files` must outlive it, and so must `students_files`. Pass those for a scene that was handed in: they
    /// are the part of `files` in which its shaders and their #includes must be.
    Loader(const Files& files, LoadOptions options, const Files* students_files = nullptr);
    ~Loader();

    /// Loads a .glib; a shader or a model, with a scene made for it; or the likeliest of those in a folder.
    /// Never null, whatever went wrong.
    std::shared_ptr<const LoadedScene> load(const Path& path, Progress& progress);
    std::shared_ptr<const LoadedScene> load(const Path& path);

private:
    const Files& files_;
    const Files* students_files_;
    LoadOptions options_;
    std::unique_ptr<AssetCache> cache_;
};

} // namespace glibview
