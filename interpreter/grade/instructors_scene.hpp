#pragma once

#include "grade/download/submission.hpp"
#include "load/scene_summary.hpp"

namespace glibview {

/// The scene of --scene, in which each student's shaders are run.
class InstructorsScene {
public:
    /// Fails if the .glib has errors of its own, or names no shader. Its shaders need not exist.
    static Result<InstructorsScene> read(const Path& path, std::span<const Path> assets);

    /// The names of its shaders.
    References references() const;

    struct Placed {
        Path scene;                       ///< From the submission's folder; empty after an error.
        std::map<Path, StoredFile> files; ///< Likewise.
        Diagnostics diagnostics;
    };

    /// The student's files, and among them this scene, its models and its textures. For each shader that
    /// the scene names they have theirs of that name; or else the one of that stage that their own scene
    /// uses, or their only one.
    Placed place_among(const Submission& submission, Unpacker& unpacker) const;

private:
    struct Shader {
        Path route; ///< From the scene's folder.
        Stage stage = Stage::fragment;
        std::optional<StoredFile> own;      ///< The instructor's.
        std::optional<StoredFile> supplied; ///< To the class, among the assets.
    };

    std::vector<std::optional<Path>> match_shaders(const Submission& submission, Unpacker& unpacker) const;

    Path name_;
    std::map<Path, StoredFile> files_;    ///< The scene, and its models and textures, from its folder.
    std::map<Path, StoredFile> includes_; ///< What its own shaders include, likewise.
    std::vector<Shader> shaders_;
};

} // namespace glibview
