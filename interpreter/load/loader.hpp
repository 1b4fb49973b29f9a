#pragma once

// load/ reads everything that a scene names, and checks the parts against each other. A Scene has only the
// names of its shaders, models and textures. The Loader finds and reads those files (assets/), works out
// where each uniform gets its value (uniforms/ and controls/), and reports mistakes that no one file shows,
// such as a slider that no shader declares (warnings/). For a shader or a model that is opened alone, it
// first generates a .glib (sceneless/), as it does for a C++ program (cpp_scene/). The result is a
// LoadedScene, which never changes: a reload builds another, and shares the unchanged assets with it.

#include "base/progress.hpp"
#include "load/hand_in.hpp"
#include "load/loaded_scene.hpp"
#include "load/staging.hpp"

namespace glibview::load {

struct LoadOptions {
    std::vector<Path> assets; ///< More folders in which to look for models and textures.
    scene::Dialect dialect = scene::Dialect::current;
    /// The arguments of --set, each "[Program[#n].]name=value". The warnings and the noise depend on what
    /// they set.
    std::vector<std::string> settings;
    /// The OpenGL to load for. Anything that it can't draw is an error.
    glsl::TargetApi target = glsl::TargetApi::desktop;
    /// The name given to --preset. The preset's values apply as `settings` do, but `settings` override them.
    std::optional<std::string> preset;
    /// For shaders without a scene: one of stock_shapes(), or a model as a .glib would name it.
    std::string shape;
    /// Whether a lone fragment shader has its values guessed. Unless set, its picture decides.
    std::optional<bool> guesses;
    std::optional<HandIn>
        hand_in;     ///< Set if the scene is an instructor's, and a student's shaders run in it.
    Staging staging; ///< Puts one of the scene's Programs on a rubric's stage.
};

/// What a text file is to be read as.
enum class TextKind { scene, shader };

struct AssetCache;

/// Loads scenes, and caches their assets. Keep one for as long as a scene is open: what hasn't changed since
/// the last load is shared, and not read again.
/// A Loader needs no OpenGL, and may work on any one thread at a time.
class Loader {
public:
    /// `files` and `students_files` must outlive this object. Pass `students_files` for a scene that was
    /// handed in: they are the part of `files` in which its shaders and their #includes must be.
    Loader(const Files& files, LoadOptions options, const Files* students_files = nullptr);
    ~Loader();

    /// Loads a .glib; a C++ program, a shader or a model, with a scene made for it; or the likeliest of those
    /// in a folder. Never null, whatever went wrong.
    std::shared_ptr<const LoadedScene> load(const Path& path, Progress& progress);
    std::shared_ptr<const LoadedScene> load(const Path& path);

    /// Loads only the text of a scene, or of a shader with a scene made for it, as an editor needs. Models
    /// and textures are looked for, but not read, so the result can't be drawn. No driver will see the
    /// shaders, so their compile errors are reported here. A program that calls only this links no reader of
    /// models or pictures.
    std::shared_ptr<const LoadedScene> load_text(const Path& path, TextKind kind);

private:
    const Files& files_;
    const Files* students_files_;
    LoadOptions options_;
    std::unique_ptr<AssetCache> cache_;
};

} // namespace glibview::load
