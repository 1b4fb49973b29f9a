#ifdef __linux__

#include "render/gl/headless_context.hpp"

#include <glad/egl.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

namespace glibview::render {
namespace {

template <class Function>
Function egl_extension(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EglDevice> egl_devices() {
    const auto list = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto describe = egl_extension<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::array<EGLDeviceEXT, 16> handles{};
    EGLint count = 0;
    if (list != nullptr && describe != nullptr)
        list(static_cast<EGLint>(handles.size()), handles.data(), &count);
    std::vector<EglDevice> devices;
    for (EGLDeviceEXT handle : std::span(handles).first(static_cast<std::size_t>(count))) {
        const char* extensions = describe(handle, EGL_EXTENSIONS);
        devices.push_back({handle, extensions != nullptr &&
                                       std::strstr(extensions, "EGL_MESA_device_software") != nullptr});
    }
    return devices;
}

/// The EGL platforms to try: each device, and then Mesa's surfaceless platform.
std::vector<std::pair<EGLenum, void*>> egl_platforms() {
    const char* always_software = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    std::vector<std::pair<EGLenum, void*>> platforms;
    for (const EglDevice& device :
         devices_to_try(egl_devices(), always_software != nullptr ? always_software : ""))
        platforms.emplace_back(EGL_PLATFORM_DEVICE_EXT, device.handle);
    platforms.emplace_back(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
    return platforms;
}

EGLContext create_context(EGLDisplay display, glsl::TargetApi target) {
    const bool is_es = target == glsl::TargetApi::es;
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       is_es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint configs = 0;
    if (gladLoaderLoadEGL(display) == 0 ||
        eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE ||
        eglChooseConfig(display, wanted.data(), &config, 1, &configs) == EGL_FALSE || configs == 0)
        return EGL_NO_CONTEXT;
    if (is_es)
        return eglCreateContext(display, config, EGL_NO_CONTEXT,
                                std::array<EGLint, 3>{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}.data());
    for (const auto [minor, reports_resets] : context_requests()) {
        std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION,       4,
                                       EGL_CONTEXT_MINOR_VERSION,       minor,
                                       EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
        if (reports_resets)
            attributes.insert(attributes.end(),
                              {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
        attributes.push_back(EGL_NONE);
        if (EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
            context != EGL_NO_CONTEXT)
            return context;
    }
    return EGL_NO_CONTEXT;
}

} // namespace

/// The display stays initialised: other contexts in the process may share it.
struct HeadlessContext::Platform {
    EGLDisplay display = EGL_NO_DISPLAY;
    EGLContext context = EGL_NO_CONTEXT;
};

HeadlessContext::HeadlessContext() : platform_(std::make_unique<Platform>()) {}

HeadlessContext::~HeadlessContext() {
    if (platform_->context == EGL_NO_CONTEXT)
        return;
    eglMakeCurrent(platform_->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(platform_->display, platform_->context);
}

std::function<void()> HeadlessContext::message_handler() {
    return nullptr;
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(glsl::TargetApi target) {
    const Failure none{"no OpenGL 4.1 driver answers through EGL; on Debian or Ubuntu, install libegl1, "
                       "libegl-mesa0 and libgl1-mesa-dri"};
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0)
        return none;
    const auto display_of = egl_extension<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    if (display_of == nullptr)
        return none;

    for (const auto& [platform, device] : egl_platforms()) {
        EGLDisplay display = display_of(platform, device, nullptr);
        if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
            continue;
        std::unique_ptr<HeadlessContext> headless(new HeadlessContext);
        *headless->platform_ = {display, create_context(display, target)};
        if (headless->platform_->context == EGL_NO_CONTEXT ||
            eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->platform_->context) ==
                EGL_FALSE)
            continue;
        if (const auto driver = connect_to_driver(eglGetProcAddress)) {
            headless->driver_ = *driver;
            return headless;
        }
    }
    return none;
}

} // namespace glibview::render

#endif
