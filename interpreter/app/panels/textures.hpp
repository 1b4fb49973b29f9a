#pragma once

#include "app/panels/parts.hpp"
#include "image/image.hpp"

namespace glibview::app {

struct TextureModel {
    std::size_t texture = 0; ///< The number by which command::ShowThumbnails names it.
    std::string unit_label;  ///< Such as "Unit 5".
    std::string name;
    Place where;
    std::string description; ///< Its kind and size, and the samplers that read it.
    bool is_loaded = false;
    glm::ivec2 shape{1};            ///< The proportions of its thumbnail.
    std::optional<Command> inspect; ///< For a render target, what its Inspect button sends.
    bool is_inspected = false;
    bool has_slices = false;                       ///< It is a 3D texture, so it has the slider of slices.
    std::shared_ptr<const image::Image> thumbnail; ///< Null until one has been asked for, and has arrived.
};

struct TexturesModel {
    Menu channels;
    SliderModel slice;
    std::string slice_text;
    std::vector<TextureModel> textures;
    /// If there are no textures, `hint` says how to get one, and `example` is a line of code that does.
    std::string hint;
    std::string example;
};

TexturesModel textures_model(const Document& document);
void query_thumbnails(const Workspace& workspace, Document& document);

} // namespace glibview::app
