#include "debug/inspector_state.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::debug {

std::shared_ptr<Inspector> make_inspector(std::shared_ptr<render::GpuScene> gpu) {
    return std::make_shared<Inspector>(Inspector{Replay(std::move(gpu))});
}

Result<Surface> surface_on_unit(const scene::Scene& scene, int unit) {
    Surface surface;
    std::set<int> units;
    for (const scene::Pass& pass : scene.passes) {
        for (const std::size_t texture : pass.targets) {
            units.insert(scene.textures[texture].unit);
            if (scene.textures[texture].unit == unit)
                surface = texture;
        }
    }
    if (surface)
        return surface;
    return Failure{units.empty() ? "this scene has no RenderToTexture, so there is only the window"
                                 : fmt::format("nothing is drawn into unit {}; RenderToTexture names {}",
                                               unit, fmt::join(units, ", "))};
}

bool is_drawn_on(const scene::Scene& scene, std::size_t draw, const Surface& surface) {
    const std::vector<std::size_t>& targets = scene.passes[scene.draws[draw].pass].targets;
    return surface ? std::ranges::count(targets, *surface) > 0 : targets.empty();
}

Surface surface_of(const scene::Scene& scene, std::size_t draw) {
    const std::vector<std::size_t>& targets = scene.passes[scene.draws[draw].pass].targets;
    return targets.empty() ? Surface() : targets[0];
}

glm::ivec2 surface_size(const Inspector& inspector, const render::FrameParams& frame,
                        const Surface& surface) {
    const render::GpuScene& gpu = inspector.replay.live();
    if (!surface || gpu.loaded->scene.textures[*surface].matches_frame_size)
        return frame.size;
    return gpu.textures[*surface] ? glm::ivec2(gpu.textures[*surface]->size) : glm::ivec2(1);
}

const glsl::SiteTable& sites_of(Inspector& inspector, std::size_t draw, scene::Stage stage) {
    const load::LoadedScene& loaded = *inspector.replay.live().loaded;
    const scene::Draw& drawn = loaded.scene.draws[draw];
    const glsl::ShaderProgram* shaders = loaded.shaders[drawn.program].get();
    const auto [entry, is_new] =
        inspector.site_tables.try_emplace({shaders, stage, drawn.state.patch_vertices});
    if (is_new && shaders != nullptr &&
        (stage == scene::Stage::fragment || !shaders->source.is_supplied[stage]))
        entry->second = glsl::find_sites(*shaders, program_use(loaded, draw).variant, stage);
    return entry->second;
}

bool has_discard(const load::LoadedScene& loaded) {
    return std::ranges::any_of(loaded.shaders, [](const auto& shaders) {
        return shaders && !shaders->failed && glsl::can_discard(*shaders);
    });
}

Status check_inside(glm::ivec2 pixel, glm::ivec2 size) {
    const glm::ivec2 last = size - 1;
    if (pixel == glm::clamp(pixel, glm::ivec2(0), last))
        return {};
    return Failure{fmt::format("{},{} is outside the picture, which runs from 0,0 at the lower left to {},{}",
                               pixel.x, pixel.y, last.x, last.y)};
}

} // namespace glibview::debug
