#pragma once

#include "load/loader.hpp"
#include "scene/view.hpp"

namespace glibview::pack {

/// What makes a page an assignment, in which a student's work is kept.
struct AssignmentManifest {
    /// The work is kept under this name and the scene's, so a later version of the page finds it.
    std::string title;
    /// The rubric and all else that is the instructor's, by their paths in the zip. A later version of the
    /// page replaces these in a student's work, and no others.
    std::vector<Path> instructors_files;

    bool operator==(const AssignmentManifest&) const = default;
};

/// The state in which an exported page opens its scene: the values, view and time that the user left it with.
struct ExportManifest {
    Path scene;
    std::vector<Path> assets;
    scene::Dialect dialect = scene::Dialect::current;
    scene::Values values;
    scene::View view;
    double time_seconds = 0;
    bool is_playing = true;
    int samples = 1;
    /// The picture's size in pixels. If it is unset, the picture fills the space that it has.
    std::optional<glm::ivec2> size;
    std::optional<glm::vec2> mouse;
    std::string shape; ///< `shape` and `guesses` mean what they do in LoadOptions.
    std::optional<bool> guesses;
    std::optional<AssignmentManifest> assignment;

    /// The options for loading the scene in a browser, with the values in the form of --set.
    load::LoadOptions load_options() const;

    bool operator==(const ExportManifest&) const = default;
};

/// The manifest's name in a page's zip. docs/reference/stored-formats.md describes its format.
constexpr std::string_view manifest_file_name = "glibview.json";

std::string manifest_json(const ExportManifest& manifest);
Result<ExportManifest> parse_manifest(std::string_view text);

} // namespace glibview::pack
