#include "render/gl/headless_context.hpp"
#include "render/gl/webgl_web.hpp"

namespace glibview::render {

struct HeadlessContext::Platform {};

HeadlessContext::HeadlessContext() = default;
HeadlessContext::~HeadlessContext() = default;

std::function<void()> HeadlessContext::message_handler() {
    return nullptr;
}

Result<std::unique_ptr<HeadlessContext>> HeadlessContext::create(glsl::TargetApi target) {
    if (target != glsl::TargetApi::es)
        return Failure{"a browser has no desktop OpenGL"};
    auto driver = connect_to_webgl();
    if (!driver)
        return driver.failure();
    std::unique_ptr<HeadlessContext> context(new HeadlessContext);
    context->driver_ = std::move(*driver);
    return context;
}

} // namespace glibview::render
