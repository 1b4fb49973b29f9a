#include "debug/inspect/texture_view.hpp"

#include "debug/inspector_state.hpp"
#include "load/uniforms/samplers.hpp"
#include "render/resources/linked_program.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

const render::GpuTexture* listed_texture(const render::GpuScene& gpu, std::size_t index) {
    if (index < gpu.textures.size())
        return gpu.textures[index].get();
    return (index == gpu.textures.size() ? gpu.noise2 : gpu.noise3).get();
}

scene::TextureKind listed_kind(const scene::Scene& scene, std::size_t index) {
    if (index < scene.textures.size())
        return scene.textures[index].kind;
    return index == scene.textures.size() ? scene::TextureKind::texture2d : scene::TextureKind::texture3d;
}

void describe_own_texture(const scene::Scene& scene, TextureEntry& entry) {
    const scene::Texture& texture = scene.textures[entry.texture];
    entry.unit = texture.unit;
    entry.where = texture.where;
    entry.texels = texture.empty_texels;
    entry.fits_picture = texture.matches_frame_size;
    entry.is_target = std::ranges::any_of(scene.passes, [&](const scene::Pass& pass) {
        return std::ranges::count(pass.targets, entry.texture) > 0;
    });
    entry.changes = scene.written_textures().contains(entry.texture);
    if (!texture.files.empty())
        entry.name = texture.files[0].name + (texture.files.size() > 1 ? ", …" : "");
    else if (texture.matches_frame_size || texture.holds_depths())
        entry.name = texture.matches_frame_size ? "Screen texture" : "Depth texture";
    else
        entry.name = entry.is_target ? "Render target" : entry.changes ? "Written by the scene" : "Empty";
}

void name_samplers(const load::LoadedScene& loaded, std::vector<TextureEntry>& entries) {
    for (std::size_t program = 0; program < loaded.scene.programs.size(); ++program) {
        if (!loaded.shaders[program])
            continue;
        for (const load::SamplerBinding& sampler : load::samplers_of(loaded, program)) {
            for (TextureEntry& entry : entries) {
                if (entry.unit == sampler.unit && entry.kind == sampler.kind &&
                    std::ranges::count(entry.samplers, sampler.uniform->name) == 0)
                    entry.samplers.push_back(sampler.uniform->name);
            }
        }
    }
}

} // namespace

std::vector<TextureEntry> list_textures(const Inspector& inspector) {
    const render::GpuScene& gpu = inspector.replay.live();
    const scene::Scene& scene = gpu.loaded->scene;
    std::vector<TextureEntry> entries;
    for (std::size_t index = 0; index < scene.textures.size() + 2; ++index) {
        const render::GpuTexture* texture = listed_texture(gpu, index);
        TextureEntry entry{.texture = index, .kind = listed_kind(scene, index)};
        if (index < scene.textures.size()) {
            describe_own_texture(scene, entry);
        } else if (texture != nullptr) {
            entry.unit = entry.kind == scene::TextureKind::texture2d ? load::noise2_unit : load::noise3_unit;
            entry.name = "Noise";
        } else {
            continue;
        }
        entry.size = texture != nullptr ? texture->size : glm::ivec3(0);
        if (texture != nullptr && texture->has_floats())
            entry.texels = scene::EmptyTexelFormat::floats;
        entries.push_back(std::move(entry));
    }
    name_samplers(*gpu.loaded, entries);
    std::ranges::stable_sort(entries, {}, &TextureEntry::unit);
    return entries;
}

Status draw_texture(Inspector& inspector, const TextureView& view, glm::ivec2 size, render::Canvas& canvas) {
    const render::GpuScene& gpu = inspector.replay.live();
    const render::GpuTexture* texture = listed_texture(gpu, view.texture);
    if (texture == nullptr)
        return Failure{"this texture could not be loaded"};
    if (Status fitted = render::resize_canvas(canvas, gpu.driver, size, 1); !fitted)
        return fitted;
    if (!inspector.texture_viewer)
        inspector.texture_viewer =
            render::link_internal_program(gpu.driver, "cover.vert", "texture_view.frag");

    const GLuint program = inspector.texture_viewer->name;
    const scene::TextureKind kind = listed_kind(gpu.loaded->scene, view.texture);
    constexpr std::array samplers{"line", "picture", "volume", "cube", "integers"};
    const int sampler_used = texture->has_integers() ? 4 : static_cast<int>(kind);
    glUseProgram(program);
    // WebGL refuses the draw if any sampler finds a texture of the wrong format, even one that it doesn't
    // read. So whatever the scene has left on these units is taken off.
    for (int unit = 0; const char* sampler : samplers) {
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
        glBindTexture(unit < 4 ? render::gl_target(gpu.driver, static_cast<scene::TextureKind>(unit))
                               : GL_TEXTURE_2D,
                      0);
        glUniform1i(glGetUniformLocation(program, sampler), unit++);
    }
    glUniform1i(glGetUniformLocation(program, "kind"), sampler_used);
    glUniform1i(glGetUniformLocation(program, "channel"),
                texture->has_depths() ? 0 : view.channel.value_or(-1));
    glUniform1f(glGetUniformLocation(program, "slice"), view.slice);
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(sampler_used));
    glBindTexture(render::gl_target(gpu.driver, kind), texture->name);

    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer);
    glViewport(0, 0, size.x, size.y);
    for (const GLenum capability : {GL_BLEND, GL_DEPTH_TEST, GL_SCISSOR_TEST})
        glDisable(capability);
    glBindVertexArray(gpu.vertex_array);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glUseProgram(0);
    render::resolve_canvas(canvas);
    return render::take_driver_error();
}

} // namespace glibview::debug
