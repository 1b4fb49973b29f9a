#pragma once

#include "app/panels/parts.hpp"

namespace glibview::app {

/// Where the picture goes, and what is written on it.
struct PictureModel {
    glm::ivec2 size{1}; ///< The size in pixels of what is on show: the window, or an inspected render target.
    /// If it is set, the window's picture keeps this size, and is shrunk only if it has too little room.
    std::optional<glm::ivec2> fixed_size;
    bool is_render_target = false; ///< What is on show is made as large as fits, and keeps its shape.
    bool fills_view = false;       ///< A picture of an earlier size may be stretched, since it has no camera.
    bool is_stale = false;         ///< The picture is older than the files.
    std::string failure; ///< Why there is no picture. If it is not empty, it stands in the picture's place.
    std::vector<std::string> labels; ///< The values, if they are on, and what the scene prints.
    std::string drag_caption; ///< What a drag moves. Empty for the usual target, the Eye transformation.
    std::string size_text;    ///< Such as "900 × 700". Empty until the picture has been given room.
    std::string time_text;    ///< Such as "1.25 ms". Empty until a frame has been timed.
};

PictureModel picture_model(const Workspace& workspace, const Document& document);

} // namespace glibview::app
