#include "render/passes/draw_state.hpp"

#include "glsl/semantics/shader.hpp"

namespace glibview::render {
namespace {

GLenum gl_factor(scene::BlendFactor factor) {
    constexpr std::array<GLenum, scene::blend_factor_names.size()> factors{GL_ZERO,
                                                                           GL_ONE,
                                                                           GL_SRC_COLOR,
                                                                           GL_ONE_MINUS_SRC_COLOR,
                                                                           GL_SRC_ALPHA,
                                                                           GL_ONE_MINUS_SRC_ALPHA,
                                                                           GL_DST_ALPHA,
                                                                           GL_ONE_MINUS_DST_ALPHA,
                                                                           GL_DST_COLOR,
                                                                           GL_ONE_MINUS_DST_COLOR,
                                                                           GL_SRC_ALPHA_SATURATE};
    return factors[static_cast<std::size_t>(factor)];
}

} // namespace

bool is_wireframe(const scene::Scene& scene, const scene::Draw& draw, const scene::View& view) {
    return view.wireframe && scene.passes[draw.pass].shows_wireframe && !draw.state.covers_target;
}

bool shader_sizes_points(const load::LoadedScene& loaded, const scene::Draw& draw) {
    return draw.state.shader_point_size && loaded.shaders[draw.program]->writes_point_size;
}

bool tests_depth(const load::LoadedScene& loaded, const scene::Draw& draw) {
    return draw.state.depth_test &&
           (!draw.state.covers_target ||
            loaded.shaders[draw.program]->shaders[scene::Stage::fragment]->find_built_in("gl_FragDepth") !=
                nullptr);
}

void apply_draw_state(const GpuScene& gpu, std::size_t draw) {
    const scene::Draw& drawn = gpu.loaded->scene.draws[draw];
    set_enabled(GL_DEPTH_TEST, tests_depth(*gpu.loaded, drawn));
    set_enabled(GL_BLEND, drawn.state.blend);
    apply_raster_state(drawn.state.raster);
    if (gpu.driver.has.point_size)
        set_enabled(GL_PROGRAM_POINT_SIZE, shader_sizes_points(*gpu.loaded, drawn));
    if (gpu.driver.has.adjacency)
        glPatchParameteri(GL_PATCH_VERTICES, drawn.state.patch_vertices);
}

void apply_raster_state(const scene::RasterState& raster) {
    constexpr std::array<GLenum, scene::faces_names.size()> faces{GL_BACK, GL_FRONT, GL_FRONT_AND_BACK};
    glBlendFunc(gl_factor(raster.source), gl_factor(raster.destination));
    glDepthFunc(GL_NEVER + static_cast<GLenum>(raster.depth_function));
    glDepthMask(raster.writes_depth ? GL_TRUE : GL_FALSE);
    set_enabled(GL_CULL_FACE, raster.culling_enabled);
    glCullFace(faces[static_cast<std::size_t>(raster.cull_face)]);
    glFrontFace(raster.front_is_clockwise ? GL_CW : GL_CCW);
}

void clear_depths(float depth) {
    GLboolean writes = GL_TRUE;
    glGetBooleanv(GL_DEPTH_WRITEMASK, &writes);
    glDepthMask(GL_TRUE);
    glClearBufferfv(GL_DEPTH, 0, &depth);
    glDepthMask(writes);
}

} // namespace glibview::render
