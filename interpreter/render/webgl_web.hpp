#pragma once

#include "render/driver.hpp"

#include <emscripten/val.h>

#include <cstdint>
#include <memory>

namespace glibview {

/// The WebGL 2 context of a canvas. A page has two, the panels' and the engine's, on one thread.
class WebGlContext {
public:
    /// It is made current.
    static Result<std::unique_ptr<WebGlContext>> create(const emscripten::val& canvas);
    ~WebGlContext();
    WebGlContext(const WebGlContext&) = delete;
    WebGlContext& operator=(const WebGlContext&) = delete;

    const Driver& driver() const { return driver_; }
    bool is_lost() const;

    /// Makes it current until leave(), which brings back the one before.
    void enter();
    void leave() const;

    /// Hands it back at once: a browser allows a page only a few, and would take its time to collect this
    /// one.
    void give_up() const;

private:
    WebGlContext() = default;

    std::uintptr_t handle_ = 0;
    std::uintptr_t entered_from_ = 0;
    emscripten::val context_;
    Driver driver_;
};

} // namespace glibview
