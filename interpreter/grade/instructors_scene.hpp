#pragma once

#include "grade/download/submission.hpp"
#include "load/scene_summary.hpp"

namespace glibview::grade {

/// The scene of --scene, in which each student's shaders are run.
class InstructorsScene {
public:
    /// Fails if the .glib has errors of its own, or names no shader. The shader files need not exist.
    static Result<InstructorsScene> read(const Path& path, std::span<const Path> assets);

    /// The names of the shaders that the scene uses.
    FileReferences references() const;

    struct PlacedScene {
        Path scene; ///< Relative to the submission's folder. The path is empty after an error.
        /// The files that the scene may read, by their paths from the submission's folder.
        std::map<Path, archive::StoredFile> files;
        Diagnostics diagnostics;
    };

    /// Lays out this scene, its models and its textures among the student's files. For each shader that the
    /// scene names, it uses the student's file of that name. If there is none, it uses the shader of that
    /// stage that the student's own scene names, or else the student's only shader of that stage.
    PlacedScene place_among(const Submission& submission, archive::NestedZipReader& zip_reader) const;

private:
    struct ShaderSlot {
        Path relative_path; ///< Relative to the scene's folder.
        scene::Stage stage = scene::Stage::fragment;
        std::optional<archive::StoredFile> own; ///< The instructor's own version of the shader.
        std::optional<archive::StoredFile>
            supplied; ///< A version among the assets, which was given to the class.
    };

    std::vector<std::optional<Path>> match_shaders(const Submission& submission,
                                                   archive::NestedZipReader& zip_reader) const;

    Path name_;
    /// The scene, its models and its textures, by their paths from the scene's folder.
    std::map<Path, archive::StoredFile> files_;
    /// The files that the instructor's shaders include, by their paths from the scene's folder.
    std::map<Path, archive::StoredFile> includes_;
    std::vector<ShaderSlot> shaders_;
};

} // namespace glibview::grade
