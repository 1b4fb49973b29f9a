#include "load/uniforms/samplers.hpp"
#include "load/warnings/fixes.hpp"
#include "load/warnings/warnings.hpp"

#include <fmt/format.h>

namespace glibview::load {
namespace {

/// The layout format and the GLSL type with which a shader must declare an image of this texture.
std::pair<std::string_view, std::string_view> format_and_type(const LoadedScene& loaded, std::size_t index,
                                                              const glsl::OpaqueType& image) {
    const scene::Texture& texture = loaded.scene.textures[index];
    if (texture.holds_integers() && image.texel == glsl::BaseType::unsigned_integer)
        return {"r32ui", "uimage2D"};
    if (texture.holds_integers())
        return {"r32i", "iimage2D"};
    return {has_floats(texture, loaded.textures[index].images) ? "rgba32f" : "rgba8", "image2D"};
}

/// One fix for each texture above the draw that could be bound to the image unit, the latest first.
std::vector<Fix> image_binding_fixes(const scene::Scene& scene, const scene::Draw& draw, int image_unit) {
    std::vector<Fix> fixes;
    for (std::size_t i = draw.textures_named; i-- > 0;) {
        const scene::Texture& texture = scene.textures[i];
        if (texture.kind == scene::TextureKind::texture2d && !texture.holds_depths())
            fixes.push_back(
                line_insertion_above(draw.where, fmt::format("Image2DRGBA {} {}", image_unit, texture.unit)));
    }
    return fixes;
}

/// Changes the format and the type in an image's declaration. Empty unless both are on the line of its name.
std::vector<Fix> image_declaration_fixes(const glsl::Uniform& uniform, std::string_view format,
                                         std::string_view type) {
    const auto format_place = word_in_declaration(uniform, uniform.image_format);
    const auto type_place = word_in_declaration(uniform, uniform.type.name());
    if (!type_place || (!format_place && !uniform.image_format.empty()))
        return {};
    Fix fix{fmt::format("Use the format '{}' and the type '{}'", format, type),
            {{*type_place, std::string(type)}}};
    if (format_place)
        fix.edits.push_back({*format_place, std::string(format)});
    return {fix};
}

void warn_about_image(LoadedScene& loaded, const scene::Draw& draw, const glsl::Uniform& uniform) {
    if (!uniform.type.name().ends_with("image2D")) {
        loaded.diagnostics.warning("unsupported-sampler"_code, uniform.where,
                                   fmt::format("no command binds a texture to the type {}; use an image2D, "
                                               "iimage2D or uimage2D",
                                               uniform.type.name()));
        return;
    }
    const SamplerBinding placed = resolve_texture_unit(
        loaded, draw.program, uniform, scene::TextureKind::texture2d, draw.dynamic.uniform_offset);
    const scene::ImageBinding* binding = loaded.scene.compute.image_on(placed.unit, draw.images_named);
    if (binding == nullptr) {
        loaded.diagnostics.add(
            {fmt::format("'{0}' is on image unit {1}, which has no texture; add "
                         "'Image2DRGBA {1} unit' above line {2} of the scene",
                         uniform.name, placed.unit, draw.where.line()),
             placed.where,
             "empty-unit"_code,
             Severity::warning,
             {{draw.where, "the image is used here"}},
             if_glib_exists(loaded, image_binding_fixes(loaded.scene, draw, placed.unit))});
        return;
    }
    const auto [format, type] = format_and_type(loaded, binding->texture, *image_of(uniform.type));
    const Location& texture = loaded.scene.textures[binding->texture].where;
    if (loaded.textures[binding->texture].usable &&
        (type != uniform.type.name() || (!uniform.image_format.empty() && format != uniform.image_format)))
        loaded.diagnostics.add(
            {fmt::format("'{}' doesn't fit the texture of {}; give it the format '{}' and the type '{}'",
                         uniform.name, file_and_line(texture), format, type),
             uniform.where,
             "image-mismatch"_code,
             Severity::error,
             {{texture, "the texture is made here"}},
             image_declaration_fixes(uniform, format, type)});
}

} // namespace

void warn_about_images(LoadedScene& loaded, const scene::Draw& draw) {
    for (const glsl::Uniform& uniform : loaded.shaders[draw.program]->uniforms) {
        if (uniform.used && image_of(uniform.type) != nullptr)
            warn_about_image(loaded, draw, uniform);
    }
}

} // namespace glibview::load
