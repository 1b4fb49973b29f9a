#include "ui/platform/desktop_platform.hpp"

#include "render/gl/driver.hpp"
#include "system/environment.hpp"
#include "ui/platform/finder.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cmath>

namespace glibview::ui {
namespace {

constexpr glm::vec2 smallest_window{720, 440};

Failure glfw_failure(std::string_view what) {
    const char* reason = nullptr;
    glfwGetError(&reason);
    return {fmt::format("{} ({})", what, reason ? reason : "no reason given")};
}

WindowEvents& request_redraw(GLFWwindow* window) {
    WindowEvents& inbox = *static_cast<WindowEvents*>(glfwGetWindowUserPointer(window));
    inbox.needs_redraw = true;
    return inbox;
}

void post_input(GLFWwindow* window, InputEvent event) {
    request_redraw(window).input.push_back(event);
}

/// GLFW names keys by their places on a US keyboard.
int key_as_labelled(int key) {
    if (key == GLFW_KEY_KP_ENTER)
        return GLFW_KEY_ENTER;
    const char* label =
        key >= GLFW_KEY_APOSTROPHE && key <= GLFW_KEY_GRAVE_ACCENT ? glfwGetKeyName(key, 0) : nullptr;
    if (label && label[0] >= 'a' && label[0] <= 'z')
        return GLFW_KEY_A + (label[0] - 'a');
    return key;
}

void listen_to_input(GLFWwindow* window) {
    glfwSetCursorPosCallback(window, [](GLFWwindow* w, double x, double y) {
        post_input(w, input::PointerMove{{x, y}});
    });
    glfwSetCursorEnterCallback(window, [](GLFWwindow* w, int entered) {
        glm::dvec2 at;
        glfwGetCursorPos(w, &at.x, &at.y);
        post_input(w, entered ? InputEvent(input::PointerMove{at}) : input::PointerLeave{});
    });
    glfwSetMouseButtonCallback(window, [](GLFWwindow* w, int button, int action, int) {
        post_input(w, input::ButtonEvent{button, action == GLFW_PRESS});
    });
    glfwSetScrollCallback(window, [](GLFWwindow* w, double x, double y) {
        post_input(w, input::Scroll{{x, y}});
    });
    glfwSetKeyCallback(window, [](GLFWwindow* w, int key, int, int action, int) {
        if (action == GLFW_REPEAT) // ImGui repeats held keys itself, given frames.
            request_redraw(w);
        else if (key != GLFW_KEY_UNKNOWN)
            post_input(w, input::KeyEvent{key_as_labelled(key), action != GLFW_RELEASE});
    });
    glfwSetCharCallback(window,
                        [](GLFWwindow* w, unsigned code) { post_input(w, input::CharacterEvent{code}); });
}

void listen_to_window(GLFWwindow* window) {
    glfwSetDropCallback(window, [](GLFWwindow* w, int count, const char** paths) {
        for (int index = 0; index < count; ++index)
            request_redraw(w).dropped.push_back(to_path(paths[index]));
    });
    glfwSetWindowRefreshCallback(window, [](GLFWwindow* w) {
        WindowEvents& inbox = request_redraw(w);
        inbox.is_exposed = true;
        if (system::this_system != system::System::linux_or_bsd && inbox.draw_now)
            inbox.draw_now();
    });
    glfwSetFramebufferSizeCallback(window,
                                   [](GLFWwindow* w, int, int) { request_redraw(w).is_exposed = true; });
    glfwSetWindowContentScaleCallback(window, [](GLFWwindow* w, float, float) { request_redraw(w); });
    glfwSetWindowFocusCallback(window, [](GLFWwindow* w, int) { request_redraw(w); });
    glfwSetWindowIconifyCallback(window, [](GLFWwindow* w, int) { request_redraw(w).is_exposed = true; });
}

GLFWwindow* create_hidden_window() {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    // macOS requires a forward-compatible context. Elsewhere one would only forbid wide lines.
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT,
                   system::this_system == system::System::macos ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "glibview");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "glibview");
    for (const auto [minor, reports_resets] : render::context_requests()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS,
                       reports_resets ? GLFW_LOSE_CONTEXT_ON_RESET : GLFW_NO_ROBUSTNESS);
        if (GLFWwindow* window =
                glfwCreateWindow(static_cast<int>(smallest_window.x), static_cast<int>(smallest_window.y),
                                 "glibview", nullptr, nullptr))
            return window;
    }
    return nullptr;
}

} // namespace

Result<std::unique_ptr<DesktopPlatform>> DesktopPlatform::create() {
    std::unique_ptr<DesktopPlatform> platform(new DesktopPlatform);
    listen_to_finder([&inbox = platform->events()](Path file) {
        inbox.dropped.push_back(std::move(file));
        inbox.needs_redraw = true;
    });
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    if (glfwInit() == GLFW_FALSE)
        return Failure{glfw_failure("cannot open a window").message + "; 'glibview render' needs no display"};
    if (const Status opened = platform->open(); !opened)
        return opened.failure();
    return platform;
}

Status DesktopPlatform::open() {
    window_ = create_hidden_window();
    if (!window_)
        return glfw_failure("cannot open a window with OpenGL 4.1");
    glfwMakeContextCurrent(window_);
    if (const auto driver = render::connect_to_driver(glfwGetProcAddress); !driver)
        return driver.failure();
    glfwSwapInterval(1);

    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr;
        mode && mode->refreshRate > 0)
        refresh_period_ = 1.0 / mode->refreshRate;
    glfwSetWindowUserPointer(window_, &events());
    listen_to_input(window_);
    listen_to_window(window_);
    return {};
}

Status DesktopPlatform::reopen() {
    const glm::ivec2 size = size_in_points();
    glm::ivec2 corner{0};
    glfwGetWindowPos(window_, &corner.x, &corner.y);
    glfwDestroyWindow(window_);
    title_.clear();
    if (Status opened = open(); !opened)
        return opened;
    resize(size);
    glfwSetWindowPos(window_, corner.x, corner.y);
    return {};
}

DesktopPlatform::~DesktopPlatform() {
    glfwTerminate();
    listen_to_finder(nullptr);
}

DisplayScale DesktopPlatform::density() const {
    const int points = size_in_points().x;
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    const float ratio = points > 0 ? static_cast<float>(size_in_pixels().x) / static_cast<float>(points) : 1;
    // The ratio is rounded to twentieths, or the rounding of sizes would make it jitter as
    // the window is resized.
    const float pixels_per_point = std::max(std::round(ratio * 20) / 20, 1.0F);
    return {pixels_per_point, std::max(scale / pixels_per_point, 1.0F)};
}

glm::ivec2 DesktopPlatform::size_in_points() const {
    glm::ivec2 size{0};
    glfwGetWindowSize(window_, &size.x, &size.y);
    return size;
}

glm::ivec2 DesktopPlatform::size_in_pixels() const {
    glm::ivec2 size{0};
    glfwGetFramebufferSize(window_, &size.x, &size.y);
    return size;
}

bool DesktopPlatform::is_minimised() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_TRUE;
}

bool DesktopPlatform::should_close() const {
    return glfwWindowShouldClose(window_) == GLFW_TRUE;
}

void DesktopPlatform::resize(glm::vec2 points) {
    if (glfwGetWindowAttrib(window_, GLFW_MAXIMIZED) == GLFW_TRUE)
        return;
    const float zoom = density().zoom;
    glm::ivec2 least = smallest_window * zoom;
    glm::ivec2 size = glm::max(glm::ivec2(glm::ceil(points)), least);
    glm::ivec2 corner{0};
    glm::ivec2 room{0};
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, &corner.x, &corner.y, &room.x, &room.y);
    const glm::ivec2 decoration = glm::vec2(16, 48) * zoom;
    if (room.x > decoration.x && room.y > decoration.y) {
        size = glm::min(size, room - decoration);
        least = glm::min(least, size);
        corner += (room - size + glm::ivec2(0, decoration.y / 2)) / 2;
        if (glfwGetWindowAttrib(window_, GLFW_VISIBLE) == GLFW_FALSE)
            glfwSetWindowPos(window_, corner.x, corner.y);
    }
    glfwSetWindowSizeLimits(window_, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window_, size.x, size.y);

    // A window manager takes a moment to agree, and a slow scene shouldn't first be drawn at the old size.
    constexpr double timeout_seconds = 0.2;
    const double deadline = wall_clock() + timeout_seconds;
    while (size_in_points() != size && wall_clock() < deadline)
        wait(deadline - wall_clock());
}

void DesktopPlatform::show() {
    glfwShowWindow(window_);
}

void DesktopPlatform::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title)
        glfwSetWindowTitle(window_, title.c_str());
}

void DesktopPlatform::connect_gui() {
    ImGui_ImplGlfw_InitForOpenGL(window_, false);
    ImGui_ImplOpenGL3_Init("#version 410 core");
}

void DesktopPlatform::disconnect_gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
}

void DesktopPlatform::begin_frame() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
}

void DesktopPlatform::present() {
    glfwSwapBuffers(window_);
}

void DesktopPlatform::wait(double seconds) {
    if (seconds <= 0)
        glfwPollEvents();
    else if (std::isinf(seconds))
        glfwWaitEvents();
    else
        glfwWaitEventsTimeout(seconds);
}

void DesktopPlatform::wake() {
    glfwPostEmptyEvent();
}

} // namespace glibview::ui
