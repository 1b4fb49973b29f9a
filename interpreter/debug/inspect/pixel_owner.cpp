#include "debug/inspect/pixel_owner.hpp"

#include "render/passes/picking.hpp"

namespace glibview::debug {
namespace {

glm::vec4 read_texel(const render::GpuTexture* texture, glm::ivec2 pixel) {
    glm::vec4 color{0};
    if (texture == nullptr)
        return color;
    if (texture->has_depths()) // Each frame clears a depth texture.
        return glm::vec4(1);
    const render::GlFramebuffer framebuffer = render::framebuffer_of(*texture);
    if (texture->has_floats()) {
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA, GL_FLOAT, &color);
        return color;
    }
    glm::u8vec4 bytes{0};
    glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &bytes);
    return glm::vec4(bytes) / 255.F;
}

/// Whether to pick with a copy of the shader that only draws white. That is quicker for a long shader, which
/// a driver may compile again for each kind of framebuffer.
bool picks_by_coverage(const glsl::ShaderProgram& shaders, bool includes_discarded) {
    constexpr std::size_t many_expressions = 1000;
    return glsl::can_discard(shaders)
               ? includes_discarded
               : shaders.shaders[scene::Stage::fragment]->expressions.size() > many_expressions;
}

Result<PixelOwner> pick(Inspector& inspector, const render::FrameParams& frame, const Surface& surface,
                        glm::ivec2 pixel, bool includes_discarded) {
    const render::GpuScene& gpu = inspector.gpu();
    Replay& replay = inspector.replay;
    if (const Status covered = replay.depth_order.ensure_size(pixel + 1, frame, surface); !covered)
        return covered.failure();
    render::OcclusionQueryPicker picker(gpu.driver);
    std::optional<glm::vec4> background;
    bool has_pending_clear = false;
    const auto draw = [&](std::size_t index, const render::DrawTarget& target) {
        const render::BoundProgram* program = gpu.draws[index].program;
        if (picks_by_coverage(*gpu.loaded->shaders[gpu.loaded->scene.draws[index].program],
                              includes_discarded)) {
            if (const auto& whole = inspector.instrumented.find(gpu, index, {glsl::InstrumentMode::coverage}))
                program = &whole->program;
        }
        replay.depth_order.bind();
        // The clear waits until here, because zink 22.3 loses a scissored clear if another framebuffer is
        // cleared before the next draw.
        if (std::exchange(has_pending_clear, false))
            render::clear_depths();
        picker.add_draw(index, [&] { replay.draw_shape(frame, index, *program, target); });
    };
    const auto clear = [&](std::optional<glm::vec4> color) {
        picker.restart();
        background = color;
        has_pending_clear = true;
    };
    if (const Status ran =
            replay.run(frame, {surface, pixel, draw, clear, [&] { has_pending_clear = true; }});
        !ran)
        return ran.failure();
    PixelOwner owner{picker.last_visible_draw(), background.value_or(glm::vec4(0))};
    if (!owner.draw && surface && (!background || gpu.loaded->scene.textures[*surface].holds_depths()))
        owner.background = read_texel(gpu.textures[*surface].get(), pixel);
    const Status read = render::take_driver_error();
    return read ? Result(owner) : read.failure();
}

} // namespace

Result<PixelOwner> find_pixel_owner(Inspector& inspector, const render::FrameParams& frame,
                                    const Surface& surface, glm::ivec2 pixel, bool includes_discarded) {
    if (const Status inside = check_inside(pixel, surface_size(inspector, frame, surface)); !inside)
        return inside.failure();
    auto& owners = inspector.replay.analysis_of(frame).owners;
    const std::tuple key(surface, pixel.x, pixel.y, includes_discarded);
    if (const auto known = owners.find(key); known != owners.end())
        return known->second;
    Result<PixelOwner> owner = pick(inspector, frame, surface, pixel, includes_discarded);
    if (owner)
        owners.emplace(key, *owner);
    return owner;
}

std::optional<std::size_t> pick_draw(Inspector& inspector, const render::FrameParams& frame,
                                     glm::ivec2 pixel) {
    const Result<PixelOwner> owner = find_pixel_owner(inspector, frame, {}, pixel);
    return owner ? owner->draw : std::nullopt;
}

} // namespace glibview::debug
