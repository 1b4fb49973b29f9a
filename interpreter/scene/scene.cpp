#include "scene/scene.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace glibview::scene {

std::string SceneProgram::label() const {
    return occurrence == 1 ? name : fmt::format("{}#{}", name, occurrence);
}

const Parameter* SceneProgram::find(std::string_view parameter) const {
    const auto found = std::ranges::find(parameters, parameter, &Parameter::name);
    return found == parameters.end() ? nullptr : &*found;
}

std::string_view to_string(TextureKind kind) {
    constexpr std::array<std::string_view, 4> names{"1D texture", "2D texture", "3D texture", "cube map"};
    return names[static_cast<std::size_t>(kind)];
}

bool Texture::filters_linearly(bool floats) const {
    return !holds_integers() && linear.value_or(mipmaps || !floats);
}

std::uint64_t Texture::empty_bytes() const {
    const std::uint64_t texel_bytes = empty_texels == EmptyTexelFormat::floats ? 16 : 4;
    const std::uint64_t faces = kind == TextureKind::cube ? 6 : 1;
    return files.empty() ? faces * texel_bytes * empty_size.x * empty_size.y * empty_size.z : 0;
}

const ImageBinding* ComputeResources::image_on(int image_unit, std::size_t images_named) const {
    while (images_named-- > 0) {
        if (images[images_named].image_unit == image_unit)
            return &images[images_named];
    }
    return nullptr;
}

bool Scene::follows_clock() const {
    const auto is_clock = [](const ExprNode& term) {
        return term.kind == ExprNode::Kind::timer || term.kind == ExprNode::Kind::seconds;
    };
    return std::ranges::any_of(expressions.nodes, is_clock) ||
           std::ranges::any_of(variables(), [](const Parameter& variable) { return !variable.keys.empty(); });
}

std::size_t Scene::color_attachment_count(const Pass& pass) const {
    if (pass.targets.empty())
        return 1;
    return pass.targets.size() - (textures[pass.targets.back()].holds_depths() ? 1 : 0);
}

bool Scene::renders_to_texture() const {
    return std::ranges::any_of(passes, [](const Pass& pass) { return !pass.targets.empty(); });
}

std::set<std::size_t> Scene::written_textures() const {
    std::set<std::size_t> written;
    for (std::size_t i = 0; i < textures.size(); ++i) {
        if (textures[i].matches_frame_size)
            written.insert(i);
    }
    for (const Pass& pass : passes) {
        written.insert(pass.targets.begin(), pass.targets.end());
        for (const Step& step : pass.steps) {
            if (const auto* fill = std::get_if<step::FillTexture>(&step))
                written.insert(fill->texture);
            else if (const auto* integers = std::get_if<step::FillIntegers>(&step))
                written.insert(integers->texture);
        }
    }
    for (const ImageBinding& image : compute.images)
        written.insert(image.texture);
    return written;
}

std::size_t Scene::swap_count() const {
    const auto swaps = [](const Step& step) { return std::holds_alternative<step::SwapBuffers>(step); };
    std::size_t count = 0;
    for (const Pass& pass : passes)
        count += static_cast<std::size_t>(std::ranges::count_if(pass.steps, swaps));
    return count;
}

std::optional<std::size_t> Scene::texture_on(int unit, TextureKind kind, std::size_t textures_named) const {
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < textures.size() && !(found && i >= textures_named && *found < textures_named);
         ++i) {
        if (textures[i].unit == unit && textures[i].kind == kind)
            found = i;
    }
    return found;
}

double Scene::timer_seconds(double seconds) const {
    return seconds - timer_period_seconds * std::floor(seconds / timer_period_seconds);
}

Value Scene::value_at(const Parameter& parameter, double seconds) const {
    return parameter.keys.empty() ? parameter.value : interpolate(parameter.keys, timer_seconds(seconds));
}

} // namespace glibview::scene
