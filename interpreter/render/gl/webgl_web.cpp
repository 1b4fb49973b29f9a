#include "render/gl/webgl_web.hpp"

#include "render/gl/gl_object.hpp"

#include <emscripten/html5_webgl.h>

namespace glibview::render {
namespace {

using emscripten::val;

val& adopted_canvas() {
    static val canvas;
    return canvas;
}

GlFunction find_webgl_function(const char* name) {
    return reinterpret_cast<GlFunction>(emscripten_webgl_get_proc_address(name));
}

GLenum webgl_reset_status() {
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())
               ? GL_UNKNOWN_CONTEXT_RESET_ARB
               : GL_NO_ERROR;
}

} // namespace

void adopt_webgl_context(const val& context) {
    val attributes = val::object();
    attributes.set("majorVersion", 2);
    adopted_canvas() = context["canvas"];
    emscripten_webgl_make_context_current(
        val::module_property("GL").call<std::uintptr_t>("registerContext", context, attributes));
}

Result<Driver> connect_to_webgl() {
    if (webgl_reset_status() != GL_NO_ERROR)
        return Failure{"the browser has taken WebGL away from this page"};
    auto driver = connect_to_driver(find_webgl_function);
    // A lost context is WebGL's word for a reset, so check_for_reset() finds it as it does on a desktop.
    GLAD_GL_ARB_robustness = 1;
    glad_glGetGraphicsResetStatusARB = webgl_reset_status;
    return driver;
}

void resize_drawing_buffer(glm::ivec2 size) {
    for (const auto& [side, pixels] : {std::pair("width", size.x), std::pair("height", size.y)}) {
        if (adopted_canvas()[side].as<int>() != pixels)
            adopted_canvas().set(side, pixels);
    }
}

} // namespace glibview::render
