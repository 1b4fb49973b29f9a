#include "render/gl/driver.hpp"

#include "base/text.hpp"
#include "render/gl/gl_object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::render {
namespace {

/// A reset is remembered, since a driver may report it only once.
bool context_was_reset = false;
bool checks_are_quick = false;

const char* gl_text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

Driver with_limits(Driver driver) {
    driver.max_texture_size = std::min(gl_integer(GL_MAX_TEXTURE_SIZE), gl_integer(GL_MAX_RENDERBUFFER_SIZE));
    driver.max_3d_texture_size = gl_integer(GL_MAX_3D_TEXTURE_SIZE);
    driver.is_llvmpipe = lower_case(driver.name).find("llvmpipe") != std::string::npos;
    if (driver.is_llvmpipe || driver.target == glsl::TargetApi::es)
        driver.max_loop_iterations = limits::software_loop_iterations;
    driver.max_samples = gl_integer(GL_MAX_SAMPLES);
    return driver;
}

bool has_vertex_storage() {
    constexpr std::array<GLenum, 4> counts{
        GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, GL_MAX_TESS_CONTROL_SHADER_STORAGE_BLOCKS,
        GL_MAX_TESS_EVALUATION_SHADER_STORAGE_BLOCKS, GL_MAX_GEOMETRY_SHADER_STORAGE_BLOCKS};
    return GLAD_GL_VERSION_4_3 != 0 &&
           std::ranges::all_of(counts, [](GLenum count) { return gl_integer(count) > 0; });
}

Result<Driver> connect_to_desktop(GlFunctionFinder find) {
    if (gladLoadGL(find) == 0 || GLAD_GL_VERSION_4_1 == 0)
        return Failure{"glibview needs OpenGL 4.1 or later; update the graphics driver"};
    std::array<GLfloat, 2> line_widths{};
    glGetFloatv(GL_ALIASED_LINE_WIDTH_RANGE, line_widths.data());
    const bool forward_compatible =
        (gl_integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) != 0;
    return with_limits({
        .name = fmt::format("{}, OpenGL {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)),
        .glsl_version = 100 * gl_integer(GL_MAJOR_VERSION) + 10 * gl_integer(GL_MINOR_VERSION),
        .max_line_width_pixels = forward_compatible ? 1 : line_widths[1],
        .has = {.compute = GLAD_GL_VERSION_4_3 != 0,
                .vertex_storage = has_vertex_storage(),
                // GL_VIEWPORT_SUBPIXEL_BITS is no guide: llvmpipe gives 0, and keeps the fraction.
                .fractional_viewports = !std::string_view(gl_text(GL_RENDERER)).starts_with("virgl")},
    });
}

/// Uses only what OpenGL ES 3.0 has, even if the driver has more,
/// so that Mesa runs the code that a browser does.
Result<Driver> connect_to_es(GlFunctionFinder find) {
    if (gladLoadGLES2(find) == 0 || GLAD_GL_ES_VERSION_3_0 == 0)
        return Failure{"glibview needs WebGL 2, or OpenGL ES 3.0"};
    GLAD_GL_VERSION_4_1 = GLAD_GL_ARB_robustness = GLAD_GL_MESA_framebuffer_flip_y = 0;
    return with_limits({
        .name = fmt::format("{}, {}", gl_text(GL_RENDERER), gl_text(GL_VERSION)),
        .target = glsl::TargetApi::es,
        .glsl_version = 300,
        .has = {.fractional_viewports = false,
                .polygon_modes = false,
                .adjacency = false,
                .point_size = false,
                .textures_1d = false,
                .texture_borders = false,
                .float_textures = GLAD_GL_EXT_color_buffer_float != 0 &&
                                  GLAD_GL_OES_texture_float_linear != 0 && GLAD_GL_EXT_float_blend != 0,
                .feedback_loops = false,
                .blocking_queries = false,
                .depth_readback = false},
    });
}

} // namespace

std::vector<ContextRequest> context_requests() {
#ifdef __APPLE__
    return {{1, false}};
#else
    std::vector<ContextRequest> requests;
    for (int minor = 6; minor >= 1; --minor)
        requests.insert(requests.end(), {{minor, true}, {minor, false}});
    return requests;
#endif
}

Result<Driver> connect_to_driver(GlFunctionFinder find) {
    context_was_reset = false;
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(find("glGetString"));
    const GLubyte* version = get_string != nullptr ? get_string(GL_VERSION) : nullptr;
    if (version != nullptr &&
        std::string_view(reinterpret_cast<const char*>(version)).starts_with("OpenGL ES"))
        return connect_to_es(find);
    return connect_to_desktop(find);
}

Status check_for_reset() {
    if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR)
        context_was_reset = true;
    if (!context_was_reset)
        return {};
    return Failure{
        "the system has reset the graphics card, as it does when a frame takes too long (on Windows, "
        "two seconds); give the shaders less work, or make the picture smaller"};
}

QuickChecks::QuickChecks() {
    checks_are_quick = true;
}

QuickChecks::~QuickChecks() {
    checks_are_quick = false;
}

bool QuickChecks::are_on() {
    return checks_are_quick;
}

Status take_driver_error() {
    const GLenum error = checks_are_quick ? GL_NO_ERROR : glGetError();
    // A driver may hold several errors, or after a reset give the same one for ever.
    for (int more = 0; error != GL_NO_ERROR && more < 16 && glGetError() != GL_NO_ERROR;)
        ++more;
    if (Status alive = check_for_reset(); !alive || error == GL_NO_ERROR)
        return alive;
    if (error == GL_OUT_OF_MEMORY)
        return Failure{.message = "the graphics driver has run out of memory", .code = "out-of-memory"_code};
    return Failure{
        fmt::format("the graphics driver refused part of this scene (OpenGL error {:#06x})", error)};
}

} // namespace glibview::render
