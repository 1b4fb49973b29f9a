// Asks the driver itself what it can do. If the tests asked glibview, one that wrongly refused compute
// shaders would make them skip, and not fail.

#include "support/program.hpp"

#ifdef __linux__
#include <glad/egl.h>
#include <glad/gl.h>
#endif

#include <array>
#include <future>
#include <stdexcept>

namespace glibview::test {
namespace {

struct DriverFacts {
    bool has_opengl_4_3 = false;
    bool is_llvmpipe = false;
};

#ifdef __linux__
/// Leaves the display initialised, since a test's own context may share it.
EGLDisplay open_surfaceless_display() {
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0)
        return EGL_NO_DISPLAY;
    const auto display_of =
        reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(eglGetProcAddress("eglGetPlatformDisplayEXT"));
    EGLDisplay display = display_of(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    const bool is_ready = eglInitialize(display, nullptr, nullptr) == EGL_TRUE &&
                          gladLoaderLoadEGL(display) != 0 && eglBindAPI(EGL_OPENGL_API) == EGL_TRUE;
    return is_ready ? display : EGL_NO_DISPLAY;
}

DriverFacts ask_driver() {
    EGLDisplay display = open_surfaceless_display();
    const auto create_context = [&](EGLint minor_version) {
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION,
                                            minor_version, EGL_NONE};
        return eglCreateContext(display, nullptr, EGL_NO_CONTEXT, version.data());
    };
    EGLContext context = display != EGL_NO_DISPLAY ? create_context(3) : EGL_NO_CONTEXT;
    DriverFacts facts{.has_opengl_4_3 = context != EGL_NO_CONTEXT};
    if (display != EGL_NO_DISPLAY && !facts.has_opengl_4_3)
        context = create_context(1);
    if (context == EGL_NO_CONTEXT)
        throw std::runtime_error("EGL gives the tests no OpenGL 4.1 context");

    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>(eglGetProcAddress("glGetString"));
    const std::string_view renderer = reinterpret_cast<const char*>(get_string(GL_RENDERER));
    facts.is_llvmpipe = renderer.find("llvmpipe") != std::string_view::npos;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);
    eglReleaseThread();
    return facts;
}
#elif defined(__APPLE__)
DriverFacts ask_driver() {
    return {}; // macOS stops at OpenGL 4.1.
}
#else
DriverFacts ask_driver() {
    return {.has_opengl_4_3 = true};
}
#endif

const DriverFacts& driver_facts() {
    // Another thread asks, so that a test's own context stays current on this one.
    static const DriverFacts facts = std::async(std::launch::async, ask_driver).get();
    return facts;
}

} // namespace

bool has_compute() {
    return !is_es_run() && driver_facts().has_opengl_4_3;
}

bool draws_in_software() {
    return driver_facts().is_llvmpipe;
}

} // namespace glibview::test
