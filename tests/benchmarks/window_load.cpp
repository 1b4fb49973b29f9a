#include "window_load.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <span>
#include <stdexcept>
#include <thread>

namespace glibview::bench {
namespace {

using namespace std::chrono_literals;

constexpr auto time_to_start = 5s;

/// The screen, as any other program sees it.
class Onlooker {
public:
    Onlooker() {
        if (!display_)
            throw std::runtime_error("there is no X server");
    }

    XPoint middle_of_window() const {
        Window ignored = 0;
        Window* windows = nullptr;
        unsigned count = 0;
        XQueryTree(display_.get(), root(), &ignored, &ignored, &windows, &count);
        XWindowAttributes largest{};
        for (const Window window : std::span(windows, count)) {
            XWindowAttributes found{};
            XGetWindowAttributes(display_.get(), window, &found);
            if (found.map_state == IsViewable && found.width > largest.width)
                largest = found;
        }
        XFree(windows);
        if (largest.width == 0)
            throw std::runtime_error("the window is not open");
        return {static_cast<short>(largest.x + largest.width / 2),
                static_cast<short>(largest.y + largest.height / 2)};
    }

    void move_pointer(int x, int y) const {
        XWarpPointer(display_.get(), None, root(), 0, 0, 0, 0, x, y);
        XSync(display_.get(), False);
    }

    /// One row, since a picture may reach the screen in several strips.
    std::string pixels_around(XPoint middle) const {
        constexpr int width = 300;
        XImage* image =
            XGetImage(display_.get(), root(), middle.x - width / 2, middle.y, width, 1, AllPlanes, ZPixmap);
        std::string pixels(image->data, static_cast<std::size_t>(image->bytes_per_line));
        XDestroyImage(image);
        return pixels;
    }

private:
    Window root() const { return XDefaultRootWindow(display_.get()); }

    std::unique_ptr<Display, int (*)(Display*)> display_{XOpenDisplay(nullptr), XCloseDisplay};
};

} // namespace

double idle_share(const Command& command) {
    constexpr auto watched = 10s;
    ProcessFamily window(command);
    std::this_thread::sleep_for(time_to_start);
    const double before = window.processor_seconds();
    std::this_thread::sleep_for(watched);
    return (window.processor_seconds() - before) / watched.count();
}

// Buffer swaps would flatter a window that shows one picture of the scene several times.
double dragged_frame_rate(const Command& command) {
    constexpr auto watched = 5s;
    constexpr double radius = 100;
    constexpr double radians_per_second = 4;
    const Onlooker screen;
    const ProcessFamily window(command);
    std::this_thread::sleep_for(time_to_start);
    const XPoint middle = screen.middle_of_window();
    screen.move_pointer(middle.x, middle.y);
    std::this_thread::sleep_for(500ms);
    ProcessFamily({"xdotool", "mousedown", "1"}).wait();

    int changes = 0;
    std::string shown = screen.pixels_around(middle);
    const auto start = std::chrono::steady_clock::now();
    for (auto now = start; now < start + watched; now = std::chrono::steady_clock::now()) {
        const double angle = radians_per_second * std::chrono::duration<double>(now - start).count();
        screen.move_pointer(middle.x + static_cast<int>(radius * std::sin(angle)),
                            middle.y + static_cast<int>(radius * (1 - std::cos(angle))));
        std::string pixels = screen.pixels_around(middle);
        changes += pixels != shown ? 1 : 0;
        shown = std::move(pixels);
        std::this_thread::sleep_for(3ms);
    }
    ProcessFamily({"xdotool", "mouseup", "1"}).wait();
    if (changes == 0)
        throw std::runtime_error("dragging did not change the picture");
    return static_cast<double>(changes) / watched.count();
}

} // namespace glibview::bench
