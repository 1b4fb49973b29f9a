#include "render/gl/headless_context.hpp"
#include "render/gl/webgl_web.hpp"

namespace glibview::render {

struct HeadlessContext::Platform {
    std::unique_ptr<WebGlContext> context;
};

HeadlessContext::HeadlessContext() : platform_(std::make_unique<Platform>()) {}

HeadlessContext::~HeadlessContext() {
    if (platform_->context)
        platform_->context->give_up();
}

std::function<void()> HeadlessContext::message_handler() {
    return nullptr;
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(glsl::TargetApi target) {
    if (target != glsl::TargetApi::es)
        return Failure{"a browser has no desktop OpenGL"};
    // This is not an OffscreenCanvas, since in Safari 16 those have no WebGL.
    auto canvas =
        emscripten::val::global("document").call<emscripten::val>("createElement", std::string("canvas"));
    canvas.set("width", 1);
    canvas.set("height", 1);
    auto context = WebGlContext::create(canvas);
    if (!context)
        return context.failure();
    std::unique_ptr<HeadlessContext> headless(new HeadlessContext);
    headless->driver_ = (*context)->driver();
    headless->platform_->context = std::move(*context);
    return headless;
}

} // namespace glibview::render
