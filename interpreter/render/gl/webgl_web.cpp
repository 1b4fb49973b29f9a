#include "render/gl/webgl_web.hpp"

#include "render/gl/gl_object.hpp"

#include <emscripten/html5_webgl.h>

namespace glibview::render {
namespace {

using emscripten::val;

GlFunction find_webgl_function(const char* name) {
    return reinterpret_cast<GlFunction>(emscripten_webgl_get_proc_address(name));
}

GLenum webgl_reset_status() {
    return emscripten_is_webgl_context_lost(emscripten_webgl_get_current_context())
               ? GL_UNKNOWN_CONTEXT_RESET_ARB
               : GL_NO_ERROR;
}

val webgl_attributes() {
    val attributes = val::object();
    attributes.set("majorVersion", 2);
    attributes.set("enableExtensionsByDefault", true);
    attributes.set("preserveDrawingBuffer", true); // Printing the page and "Save image" need this.
    for (const char* unwanted : {"alpha", "depth", "stencil", "antialias"})
        attributes.set(unwanted, false);
    return attributes;
}

} // namespace

Result<std::unique_ptr<WebGlContext>> WebGlContext::create(const val& canvas) {
    std::unique_ptr<WebGlContext> made(new WebGlContext);
    // Emscripten's C function finds a canvas only by a selector.
    made->handle_ =
        val::module_property("GL").call<std::uintptr_t>("createContext", canvas, webgl_attributes());
    if (made->handle_ == 0)
        return Failure{
            "the browser gives this page no WebGL 2; turn on its graphics acceleration, or restart it"};
    made->context_ = canvas.call<val>("getContext", val("webgl2"));
    made->enter();
    auto driver = made->is_lost() ? Failure{"the browser has taken WebGL away from this page; restart it"}
                                  : connect_to_driver(find_webgl_function);
    if (!driver) {
        made->leave();
        return driver.failure();
    }
    made->driver_ = std::move(*driver);
    // A lost context is WebGL's word for a reset, so check_for_reset() finds it as it does on a desktop.
    GLAD_GL_ARB_robustness = 1;
    glad_glGetGraphicsResetStatusARB = webgl_reset_status;
    return made;
}

WebGlContext::~WebGlContext() {
    if (handle_ != 0)
        emscripten_webgl_destroy_context(handle_);
}

bool WebGlContext::is_lost() const {
    return context_.call<bool>("isContextLost");
}

void WebGlContext::enter() {
    entered_from_ = emscripten_webgl_get_current_context();
    emscripten_webgl_make_context_current(handle_);
}

void WebGlContext::leave() const {
    emscripten_webgl_make_context_current(entered_from_);
}

void WebGlContext::give_up() const {
    if (const val extension = context_.call<val>("getExtension", val("WEBGL_lose_context"));
        !extension.isNull())
        extension.call<void>("loseContext");
}

} // namespace glibview::render
