#include "load/warnings/unit_chooser.hpp"

#include "load/uniforms/samplers.hpp"

#include <algorithm>

namespace glibview::load {

UnitChooser::UnitChooser(const LoadedScene& loaded, std::size_t program) : scene_(loaded.scene) {
    for (std::size_t i = 0; i < loaded.scene.programs.size(); ++i) {
        for (const SamplerBinding& sampler : samplers_of(loaded, i)) {
            if (sampler.unit_is_given)
                (i == program ? taken_ : read_by_others_).insert(sampler.unit);
        }
    }
    for (const scene::Draw& draw : scene_.draws) {
        if (draw.program != program)
            continue;
        for (const std::size_t target : scene_.passes[draw.pass].targets)
            taken_.insert(scene_.textures[target].unit);
    }
}

UnitChooser::Choice UnitChooser::choose(const glsl::Type& sampler, scene::TextureKind kind) {
    // A texture that nothing reads yet is the likeliest.
    for (const bool may_share : {false, true}) {
        for (const scene::Texture& texture : scene_.textures) {
            if (texture.kind == kind && can_read(sampler, texture) &&
                (may_share || !read_by_others_.contains(texture.unit)) && taken_.insert(texture.unit).second)
                return {texture.unit, true};
        }
    }
    int unit = 5; // Clear of unit 0, which an unset sampler reads, and of the noise's.
    while (std::ranges::count(scene_.textures, unit, &scene::Texture::unit) > 0 ||
           !taken_.insert(unit).second)
        ++unit;
    return {unit, false};
}

} // namespace glibview::load
