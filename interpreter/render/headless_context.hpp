#pragma once

#include "render/driver.hpp"

#include <functional>
#include <memory>

namespace glibview {

/// An OpenGL context with nothing on screen, current on the thread that made it: EGL on Linux, which needs
/// no display, and a hidden window elsewhere. It must outlive every Renderer, GpuScene and Canvas.
class HeadlessContext {
public:
    static Result<std::unique_ptr<HeadlessContext>> create(glsl::Target target = glsl::Target::desktop);
    ~HeadlessContext();

    /// To be called now and then by a program that keeps a context for long, or Windows takes its hidden
    /// window for hung. Null where there is no need.
    static std::function<void()> message_handler();

    const Driver& driver() const { return driver_; }

private:
    HeadlessContext();

    struct Platform;
    std::unique_ptr<Platform> platform_;
    Driver driver_;
};

} // namespace glibview
