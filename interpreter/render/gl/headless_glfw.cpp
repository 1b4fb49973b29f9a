#ifndef __linux__

#include "render/gl/headless_context.hpp"

#include "base/objective_c.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace glibview::render {
namespace {

/// Every process of glibview.app starts as a regular application, with an icon in the Dock. GLFW's
/// GLFW_COCOA_MENUBAR only decides whether a program outside a bundle is made one too.
void stay_out_of_dock() {
#ifdef __APPLE__
    constexpr long accessory = 1; // NSApplicationActivationPolicyAccessory, which may still have windows.
    id pool = send_message(objc_getClass("NSAutoreleasePool"), "new");
    send_message<BOOL>(send_message(objc_getClass("NSApplication"), "sharedApplication"),
                       "setActivationPolicy:", accessory);
    send_message<void>(pool, "drain");
#endif
}

} // namespace

struct HeadlessContext::Platform {
    GLFWwindow* window = nullptr;
};

HeadlessContext::HeadlessContext() : platform_(std::make_unique<Platform>()) {}

HeadlessContext::~HeadlessContext() {
    glfwDestroyWindow(platform_->window);
}

std::function<void()> HeadlessContext::message_handler() {
    return glfwPollEvents;
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(glsl::TargetApi target) {
    if (target == glsl::TargetApi::es)
        return Failure{"only on Linux can glibview draw with OpenGL ES"};
    stay_out_of_dock();
    // On macOS: no menu bar, and relative paths keep their meaning.
    glfwInitHint(GLFW_COCOA_MENUBAR, GLFW_FALSE);
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE)
        return Failure{"the window system, which provides OpenGL here, is not available"};
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
#ifdef __APPLE__
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
#endif
    std::unique_ptr<HeadlessContext> headless(new HeadlessContext);
    for (const auto [minor, reports_resets] : context_requests()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                       reports_resets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
        if (headless->platform_->window == nullptr)
            headless->platform_->window = glfwCreateWindow(1, 1, "glibview", nullptr, nullptr);
    }
    if (headless->platform_->window == nullptr)
        return Failure{"glibview needs OpenGL 4.1 or later; update the graphics driver"};
    glfwMakeContextCurrent(headless->platform_->window);
    const auto driver = connect_to_driver(glfwGetProcAddress);
    if (!driver)
        return driver.failure();
    headless->driver_ = *driver;
    return headless;
}

} // namespace glibview::render

#endif
