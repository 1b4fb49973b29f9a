#pragma once

#include "grade/download/submission.hpp"
#include "load/hand_in.hpp"

#include <set>

namespace glibview::grade {

/// The scene of --scene, in which each student's shaders are run.
class InstructorsScene {
public:
    /// Fails if the .glib has errors of its own, or names no shader. The shader files need not exist.
    static Result<InstructorsScene> read(const Path& path, std::span<const Path> assets);

    const Path& path() const { return path_; }

    /// The names of the shaders that the scene uses.
    FileReferences references() const;

    /// Every path here is one that the grader could open, if the download were unpacked.
    struct PlacedScene {
        std::optional<load::HandIn> hand_in; ///< Unset after an error.
        /// The file that the result is listed under: the student's own scene, or else a shader of theirs.
        /// After an error it is their folder.
        Path students_file;
        std::map<Path, archive::StoredFile> lent_files; ///< The instructor's files that the scene may read.
        Diagnostics diagnostics;
    };

    /// Finds the student's part in this scene. For each shader that the scene names, it uses the student's
    /// file of that name. If there is none, it uses the shader of that stage that one of `own_scenes` names,
    /// or else the student's only shader of that stage. The values come from the scene that names the most of
    /// those.
    PlacedScene place_among(const Submission& submission, std::span<const Path> own_scenes,
                            archive::NestedZipReader& zip_reader) const;

private:
    struct ShaderSlot {
        std::string name; ///< As the scene writes it.
        scene::Stage stage = scene::Stage::fragment;
        std::optional<Path> own;      ///< The instructor's own version of the shader.
        std::optional<Path> supplied; ///< A version among the assets, which was given to the class.
    };

    std::vector<std::optional<Path>> match_shaders(const Submission& submission,
                                                   const scene::PerStage<std::set<Path>>& used) const;

    Path path_;
    std::vector<Path> files_;    ///< The scene, its models and its textures.
    std::vector<Path> includes_; ///< The files that the instructor's shaders include.
    std::vector<ShaderSlot> shaders_;
};

} // namespace glibview::grade
