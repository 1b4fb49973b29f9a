#include "app/files/hardcopy.hpp"

#include "base/threads.hpp"
#include "image/labels.hpp"
#include "load/controls/value_text.hpp"
#include "output/write_picture.hpp"

namespace glibview::app {
namespace {

Result<glm::ivec2> write_hardcopy(engine::RenderResult rendered, const std::vector<std::string>& labels,
                                  const Path& path) {
    image::draw_legend(rendered.picture, rendered.legend);
    if (!labels.empty())
        image::draw_labels(rendered.picture, labels);
    if (const Status written = output::write_picture(path, rendered.picture); !written)
        return written.failure();
    return rendered.picture.size;
}

} // namespace

Hardcopy::Hardcopy(Document& document, Path path, const HardcopyOptions& options) : path_(std::move(path)) {
    render::FrameParams frame = document.frame();
    frame.mouse_pixels *= glm::vec2(options.size) / glm::vec2(frame.size);
    frame.size = options.size;
    frame.view.selected.reset();
    frame.view.axes = options.axes;
    if (options.labels)
        labels_ = load::value_labels(document.summary(), frame.values, frame.seconds);
    if (document.live.accepts_requests()) {
        rendering_ = document.live.ask(engine::RenderFrame{
            .frame_request = {document.version->prepared.id, std::move(frame)},
            .overlay = document.inspection.is_open ? overlay_request(document) : debug::OverlayRequest()});
    }
}

std::optional<Result<glm::ivec2>> Hardcopy::poll() {
    if (writing_.valid()) {
        const bool is_written = writing_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
        return is_written ? std::optional(writing_.get()) : std::nullopt;
    }
    auto rendered = rendering_.take();
    if (!rendered && rendering_.is_open())
        return std::nullopt;
    if (!rendered)
        return Failure{"no picture was made, since the scene can't be drawn just now"};
    if (!*rendered)
        return rendered->failure();
    writing_ = std::async(on_a_thread_if_possible, write_hardcopy, std::move(**rendered), labels_, path_);
    return std::nullopt;
}

} // namespace glibview::app
