#pragma once

#include "load/loaded_scene.hpp"

namespace glibview {

/// The texture that a sampler of this type reads; nothing for a type that no GLIB command can feed.
std::optional<TextureKind> texture_kind(const glsl::Type& type);

/// Whether a sampler of this type can read the texture's texels. A shadow sampler needs depths, and an
/// isampler2D integers.
bool can_read(const glsl::Type& sampler, const Texture& texture);

/// Whether glman keeps its noise there.
bool is_noise_unit(int unit, TextureKind kind);

using Images = std::span<const std::shared_ptr<const Image>>;

/// Whether its texels are floats. `images` are its own, and an empty texture has none.
bool has_floats(const Texture& texture, Images images);

/// Of the black border that Clamp blends in. A picture has no alpha of its own, so its border is opaque too.
float border_alpha(const Texture& texture, Images images);

/// A sampler that a program uses, and the unit that the file or a setting puts it on.
struct Sampler {
    const glsl::Uniform* uniform = nullptr;
    TextureKind kind = TextureKind::texture2d;
    int unit = 0;
    bool unit_is_given = false; ///< Otherwise it is 0 for want of a value.
    Location where;             ///< Of whatever gives the unit.

    /// A texture of the scene's own on that unit takes the noise's place.
    bool reads_noise(const Scene& scene) const;
};

/// iChannel1 reads unit 1, if the scene has a texture for it there and gives it no other.
std::optional<int> channel_unit(const Scene& scene, const glsl::Uniform& uniform);

/// Of an array, only the first element. `shift` is a draw's DrawMotion::uniform_shift. An image finds its
/// unit in the same way.
Sampler placed_on_unit(const LoadedScene& loaded, std::size_t program, const glsl::Uniform& uniform,
                       TextureKind kind, TermIndex shift);

std::vector<Sampler> samplers_of(const LoadedScene& loaded, std::size_t program, TermIndex shift = 0);

} // namespace glibview
