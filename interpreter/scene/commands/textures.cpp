#include "base/limits.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::scene::commands {
namespace {

bool empty_size_fits(const Texture& texture, SceneBuilder& builder) {
    const glm::ivec3 size = texture.empty_size;
    const int side_limit =
        texture.kind == TextureKind::texture3d ? limits::volume_side : limits::picture_side;
    if (std::max({size.x, size.y, size.z}) > side_limit) {
        builder.diagnostics.error(
            "limit"_code, texture.where,
            fmt::format("this texture is past the limit of {} texels a side", side_limit));
        return false;
    }
    if (texture.empty_bytes() > limits::texture_bytes) {
        builder.diagnostics.error("limit"_code, texture.where,
                                  fmt::format("this texture is larger than the limit of {} MB",
                                              limits::texture_bytes / limits::megabyte));
        return false;
    }
    return true;
}

void add_texture(SceneBuilder& builder, const glib::Command& command, TextureKind kind,
                 EmptyTexelFormat texels = EmptyTexelFormat::bytes) {
    Texture texture{.where = command.where, .unit = command.integer(0), .kind = kind, .empty_texels = texels};
    for (const glib::Word& file : command.words)
        texture.files.push_back({file.text, file.where});
    for (std::size_t i = 1; i < command.numbers.size(); ++i)
        texture.empty_size[static_cast<int>(i) - 1] = command.integer(i);

    const bool empty = texture.files.empty();
    texture.mipmaps =
        builder.mipmaps && !empty && (kind == TextureKind::texture2d || kind == TextureKind::texture3d);
    if (empty && kind == TextureKind::texture2d)
        texture.linear = false;
    if (kind == TextureKind::cube)
        texture.linear = true;

    texture.matches_frame_size = empty && command.numbers.size() == 1;
    if (texture.matches_frame_size || texture.holds_depths()) {
        texture.wrap = Wrap::edge;
        texture.linear = true;
    }

    if (builder.scene.textures.size() == limits::scene_textures)
        builder.diagnostics.error(
            "limit"_code, command.where,
            fmt::format("the scene has more textures than the limit of {}", limits::scene_textures));
    else if (empty_size_fits(texture, builder))
        builder.scene.textures.push_back(std::move(texture));
}

template <class Field, class Setting>
void set_on_last_texture(SceneBuilder& builder, const glib::Command& command, Field Texture::*field,
                         Setting value) {
    if (builder.scene.textures.empty())
        builder.diagnostics.warning(
            "misplaced-command"_code, command.where,
            fmt::format("{} applies to the texture named before it, and there is none", command.spec->name));
    else
        builder.scene.textures.back().*field = value;
}

NoiseSize noise_size(SceneBuilder& builder, const glib::Command& command) {
    const int side = std::clamp(command.integer(0), limits::smallest_noise_side, limits::noise_side);
    if (side != command.integer(0))
        builder.diagnostics.warning("adjusted-argument"_code, command.numbers[0].where,
                                    fmt::format("noise is from {} to {} texels a side; {} is used",
                                                limits::smallest_noise_side, limits::noise_side, side),
                                    {replacement(command.numbers[0].where, std::to_string(side))});
    return {side, command.where};
}

} // namespace

void Texture1D(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture1d);
}

void Texture2D(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture2d);
}

void Texture3D(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture3d);
}

void CubeMap(SceneBuilder& builder, const glib::Command& command) {
    if (command.words.empty() && command.integer(1) != command.integer(2))
        builder.diagnostics.error(
            "cube-faces-differ"_code, command.numbers[2].where,
            fmt::format("a cube map's faces are square; write 'CubeMap {0} {1} {1}'", command.integer(0),
                        command.integer(1)),
            {replacement(command.numbers[2].where, std::string(command.numbers[1].where.text()))});
    else
        add_texture(builder, command, TextureKind::cube);
}

void RGBA32F(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture2d, EmptyTexelFormat::floats);
}

void DepthTexture(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture2d, EmptyTexelFormat::depths);
}

void ScreenTexture(SceneBuilder& builder, const glib::Command& command) {
    add_texture(builder, command, TextureKind::texture2d, EmptyTexelFormat::floats);
}

void R32I(SceneBuilder& builder, const glib::Command& command) {
    need_compute(builder, command);
    add_texture(builder, command, TextureKind::texture2d, EmptyTexelFormat::integers);
}

void ClearRGBA32F(SceneBuilder& builder, const glib::Command& command) {
    const auto texture = texture_2d_on(builder, command.numbers[0]);
    if (texture && builder.scene.textures[*texture].holds_depths())
        builder.diagnostics.error("bad-target"_code, command.numbers[0].where,
                                  "this unit has a DepthTexture, which holds no colors");
    else if (texture && builder.scene.textures[*texture].holds_integers())
        builder.diagnostics.error("bad-target"_code, command.numbers[0].where,
                                  "this unit has an R32I, which holds no colors; ClearR32I fills it");
    else if (texture)
        builder.add_step(
            step::FillTexture{*texture, color_at(command, 1),
                              add_outputs_if_dynamic(builder, std::span(command.numbers).subspan(1))});
}

void Repeat(SceneBuilder& builder, const glib::Command& command) {
    set_on_last_texture(builder, command, &Texture::wrap, Wrap::repeat);
}

void Clamp(SceneBuilder& builder, const glib::Command& command) {
    const std::vector<Texture>& textures = builder.scene.textures;
    const bool lacks_border =
        !textures.empty() && (textures.back().matches_frame_size || textures.back().holds_depths());
    set_on_last_texture(builder, command, &Texture::wrap, lacks_border ? Wrap::edge : Wrap::border);
}

void Linear(SceneBuilder& builder, const glib::Command& command) {
    set_on_last_texture(builder, command, &Texture::linear, true);
}

void Nearest(SceneBuilder& builder, const glib::Command& command) {
    set_on_last_texture(builder, command, &Texture::linear, false);
}

void Mipmap(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.mipmaps = true;
}

void NoMipmap(SceneBuilder& builder, const glib::Command& /*command*/) {
    builder.mipmaps = false;
}

void RenderToTexture(SceneBuilder& builder, const glib::Command& command) {
    close_open_list(builder);
    Pass pass{command.where};
    std::optional<std::size_t> depths;
    for (const glib::Number& unit : command.numbers) {
        const auto texture = texture_2d_on(builder, unit);
        if (!texture)
            continue;
        if (std::ranges::count(pass.targets, *texture) > 0 || texture == depths)
            builder.diagnostics.error("bad-target"_code, unit.where, "this unit is named twice");
        else if (builder.scene.textures[*texture].holds_integers())
            builder.diagnostics.error("bad-target"_code, unit.where,
                                      "this unit has an R32I, which a shader can write only as an image");
        else if (builder.scene.textures[*texture].holds_depths() && depths)
            builder.diagnostics.error("bad-target"_code, unit.where,
                                      "this is a second DepthTexture, and a pass draws into only one");
        else if (builder.scene.textures[*texture].holds_depths())
            depths = texture;
        else if (pass.targets.size() == limits::render_targets)
            builder.diagnostics.error(
                "limit"_code, unit.where,
                fmt::format("there are more targets than the limit of {}", limits::render_targets));
        else
            pass.targets.push_back(*texture);
    }
    if (depths)
        pass.targets.push_back(*depths);
    builder.scene.passes.push_back(std::move(pass));
}

void Noise2D(SceneBuilder& builder, const glib::Command& command) {
    builder.scene.noise2 = noise_size(builder, command);
}

void Noise3D(SceneBuilder& builder, const glib::Command& command) {
    builder.scene.noise3 = noise_size(builder, command);
}

} // namespace glibview::scene::commands
