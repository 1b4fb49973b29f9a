#pragma once

#include "render/gl/driver.hpp"

#include <functional>
#include <memory>

namespace glibview::render {

/// An OpenGL context with nothing on screen. It is current on the thread that made it. On Linux it comes from
/// EGL, which needs no display, and elsewhere from a hidden window.
/// It must outlive every GpuScene and Canvas.
class HeadlessContext {
public:
    static Result<std::unique_ptr<HeadlessContext>> create(glsl::TargetApi target = glsl::TargetApi::desktop);
    ~HeadlessContext();

    /// A function that a long-running program must call now and then, or Windows decides that its hidden
    /// window has hung. Null where there is no need.
    static std::function<void()> message_handler();

    const Driver& driver() const { return driver_; }

private:
    HeadlessContext();

    struct Platform;
    std::unique_ptr<Platform> platform_;
    Driver driver_;
};

struct EglDevice {
    void* handle = nullptr;
    bool is_software = false;
};

/// Orders the devices with graphics cards first. `always_software` is the value of LIBGL_ALWAYS_SOFTWARE. If
/// Mesa takes that for yes, the cards are left out: Mesa won't draw in software once a card has been chosen,
/// and NVIDIA's driver never does.
std::vector<EglDevice> devices_to_try(std::vector<EglDevice> devices, std::string_view always_software);

} // namespace glibview::render
