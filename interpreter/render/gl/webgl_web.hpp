#pragma once

#include "render/gl/driver.hpp"

#include <emscripten/val.h>

#include <cstdint>
#include <memory>

namespace glibview::render {

/// The WebGL 2 context of a canvas. A page has two on one thread: one for the panels, and one for the engine.
class WebGlContext {
public:
    /// Creates the context, and makes it current.
    static Result<std::unique_ptr<WebGlContext>> create(const emscripten::val& canvas);
    ~WebGlContext();
    WebGlContext(const WebGlContext&) = delete;
    WebGlContext& operator=(const WebGlContext&) = delete;

    const Driver& driver() const { return driver_; }
    bool is_lost() const;

    /// Makes this context current until leave(), which restores the previous one.
    void enter();
    void leave() const;

    /// Releases the context at once. A browser allows a page only a few, and its garbage collector may be
    /// slow to free one.
    void give_up() const;

private:
    WebGlContext() = default;

    std::uintptr_t handle_ = 0;
    std::uintptr_t entered_from_ = 0;
    emscripten::val context_;
    Driver driver_;
};

} // namespace glibview::render
