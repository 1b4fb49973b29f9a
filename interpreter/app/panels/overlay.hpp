#pragma once

#include "app/debugger/marks.hpp"
#include "image/legend.hpp"

namespace glibview::debug {
struct Probe;
}

namespace glibview::app {

/// What was drawn last at a pixel.
struct PixelFacts {
    std::optional<glm::vec3> swatch; ///< Unset if the fragment was discarded.
    std::string color;               ///< The colour as the shader wrote it, such as "(1, 0.5, 0, 1)".
    bool is_background = false;      ///< If this is true, the rest are empty.
    std::string depth;
    std::string program;
    std::string command_text; ///< The command that drew the pixel, such as "Sphere 1 50 50".
    Place where;              ///< That command's place. Its line is 0 if the command is in no file.
};

/// The card that follows the pointer.
struct HoverModel {
    glm::ivec2 pixel{0};
    std::string painted_value; ///< Such as "n = (0, 0.6, 0.8)", while the scene is painted with a variable.
    std::optional<PixelFacts> facts;
    std::string failure; ///< Why there are no facts.
};

struct Arrow {
    glm::vec2 from{0};
    glm::vec2 to{0};
};

/// What the inspector lays over the picture. Positions are in pixels of PictureModel::size, from the lower
/// left.
struct OverlayModel {
    image::Legend legend;
    std::string
        failure; ///< Why the scene can't be painted, or has no arrows. It stands in the legend's place.
    std::optional<glm::ivec2> pin;
    std::vector<Arrow> arrows;
    std::optional<HoverModel> hover;
    std::optional<MarksModel> marks;
};

OverlayModel overlay_model(Document& document);
PixelFacts pixel_facts(const scene::Scene& scene, const debug::Probe& probe);

} // namespace glibview::app
