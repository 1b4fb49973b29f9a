#pragma once

#include "load/loader.hpp"
#include "scene/view.hpp"

namespace glibview {

/// How a scene was left, and so how its page opens.
struct Presentation {
    Path scene;
    std::vector<Path> assets;
    Dialect dialect = Dialect::current;
    Values values;
    View view;
    double seconds = 0;
    bool is_playing = true;
    int samples = 1;
    std::optional<glm::ivec2> size; ///< Of the picture, unless it fills its room.
    std::optional<glm::vec2> mouse;
    std::string shape; ///< These two as in LoadOptions.
    std::optional<bool> guesses;

    /// For a browser, with the values as --set would give them.
    LoadOptions load_options() const;

    bool operator==(const Presentation&) const = default;
};

/// The file of a page's zip that holds it. docs/contributors/architecture.md describes the stored form.
constexpr std::string_view presentation_file = "glibview.json";

std::string presentation_text(const Presentation& presentation);
Result<Presentation> parse_presentation(std::string_view text);

} // namespace glibview
