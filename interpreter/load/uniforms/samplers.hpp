#pragma once

#include "load/loaded_scene.hpp"

namespace glibview::load {

/// The texture that a sampler of this type reads; nothing for a type that no GLIB command can feed.
std::optional<scene::TextureKind> texture_kind(const glsl::Type& type);

/// Whether a sampler of this type can read the texture's texels. A shadow sampler needs depths, and an
/// isampler2D integers.
bool can_read(const glsl::Type& sampler, const scene::Texture& texture);

/// Whether glman keeps its noise texture on this unit.
bool is_noise_unit(int unit, scene::TextureKind kind);

using Images = std::span<const std::shared_ptr<const image::Image>>;

/// Whether a texture's texels are floats. `images` are the texture's own, and an empty texture has none.
bool has_floats(const scene::Texture& texture, Images images);

/// The alpha of the black border that Clamp blends in. A picture has no alpha of its own, so its border is
/// opaque too.
float border_alpha(const scene::Texture& texture, Images images);

/// A sampler that a program uses, and the unit that the file or a setting puts it on.
struct SamplerBinding {
    const glsl::Uniform* uniform = nullptr;
    scene::TextureKind kind = scene::TextureKind::texture2d;
    int unit = 0;
    bool unit_is_given = false; ///< False if the unit is 0 only because nothing sets it.
    Location where;             ///< The place that gives the unit.

    /// Whether the sampler reads noise. A scene's own texture on that unit replaces the noise.
    bool reads_noise(const scene::Scene& scene) const;
};

/// iChannel1 reads unit 1, if the scene has a texture for it there and gives it no other.
std::optional<int> channel_unit(const scene::Scene& scene, const glsl::Uniform& uniform);

/// Finds the unit of a sampler or an image; for an array, that of the first element. `uniform_offset` is the
/// draw's DynamicDrawState::uniform_offset.
SamplerBinding resolve_texture_unit(const LoadedScene& loaded, std::size_t program,
                                    const glsl::Uniform& uniform, scene::TextureKind kind,
                                    scene::ExprNodeIndex uniform_offset);

std::vector<SamplerBinding> samplers_of(const LoadedScene& loaded, std::size_t program,
                                        scene::ExprNodeIndex uniform_offset = 0);

} // namespace glibview::load
