#include "load/samplers.hpp"
#include "load/warnings.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

/// How a shader declares an image of this texture.
std::pair<std::string_view, std::string_view> format_and_type(const LoadedScene& loaded, std::size_t index,
                                                              const glsl::Opaque& image) {
    const Texture& texture = loaded.scene.textures[index];
    if (texture.holds_integers() && image.texel == glsl::BaseType::unsigned_integer)
        return {"r32ui", "uimage2D"};
    if (texture.holds_integers())
        return {"r32i", "iimage2D"};
    return {has_floats(texture, loaded.textures[index].images) ? "rgba32f" : "rgba8", "image2D"};
}

void warn_about_image(LoadedScene& loaded, const Draw& draw, const glsl::Uniform& uniform) {
    if (!uniform.type.name().ends_with("image2D")) {
        loaded.diagnostics.warning("unsupported-sampler"_code, uniform.where,
                                   fmt::format("no command binds a texture to the type {}; use an image2D, "
                                               "iimage2D or uimage2D",
                                               uniform.type.name()));
        return;
    }
    const Sampler placed =
        placed_on_unit(loaded, draw.program, uniform, TextureKind::texture2d, draw.motion.uniform_shift);
    const ImageBinding* binding = loaded.scene.computing.image_on(placed.unit, draw.images_named);
    if (binding == nullptr) {
        loaded.diagnostics.warning("empty-unit"_code, placed.where,
                                   fmt::format("'{0}' is on image unit {1}, which has no texture; add "
                                               "'Image2DRGBA {1} unit' above line {2} of the scene",
                                               uniform.name, placed.unit, draw.where.line()));
        return;
    }
    const auto [format, type] = format_and_type(loaded, binding->texture, *image_of(uniform.type));
    if (loaded.textures[binding->texture].usable &&
        (type != uniform.type.name() || (!uniform.image_format.empty() && format != uniform.image_format)))
        loaded.diagnostics.error(
            "image-mismatch"_code, uniform.where,
            fmt::format("'{}' doesn't fit the texture of {}; give it the format '{}' and the type '{}'",
                        uniform.name, file_and_line(loaded.scene.textures[binding->texture].where), format,
                        type));
}

} // namespace

void warn_about_images(LoadedScene& loaded, const Draw& draw) {
    for (const glsl::Uniform& uniform : loaded.shaders[draw.program]->uniforms) {
        if (uniform.used && image_of(uniform.type) != nullptr)
            warn_about_image(loaded, draw, uniform);
    }
}

} // namespace glibview
