#include "cli/render/picture_renderer.hpp"

#include "cli/console.hpp"
#include "image/compose.hpp"
#include "image/labels.hpp"
#include "load/controls/value_text.hpp"

namespace glibview::cli {

void PictureRenderer::start(const render::FrameParams& frame, std::span<const load::ControlRange> swept,
                            bool follows) {
    request_.frame_request.frame = frame;
    if (follows)
        request_.step = engine::RenderTargetStep::advance;
    if (options_.transparent)
        request_.frame_request.frame.view.background_intensity = 0;
    pending_ = open_.engine.send(request_);
    request_.step = engine::RenderTargetStep::keep;
    request_.checks_program_coverage = false;

    if (!options_.labels && !options_.video.strip)
        return;
    scene::Values otherwise = frame.values;
    for (const load::ControlRange& range : swept)
        otherwise[range.key] = frame.values.at(range.key) == range.at(0) ? range.at(1) : range.at(0);
    labels_ = load::value_labels(open_.summary, frame.values, frame.seconds);
    highlighted_ =
        image::changed_labels(load::value_labels(open_.summary, otherwise, frame.seconds), labels_);
    if (!options_.labels)
        labels_ = std::exchange(highlighted_, {});
}

Result<image::Picture> PictureRenderer::receive() {
    auto rendered = open_.engine.wait(std::move(pending_));
    if (!rendered)
        return rendered.failure();
    printed_ = std::move(rendered->printed);
    all_looked_empty_ = all_looked_empty_ && rendered->looks_empty;
    had_invisible_program_ = had_invisible_program_ || rendered->may_have_invisible_program;
    if (!options_.show.no_legend)
        image::draw_legend(rendered->picture, rendered->legend);
    image::draw_labels(rendered->picture, labels_, highlighted_);
    return std::move(rendered->picture);
}

Result<image::Picture> PictureRenderer::finish() {
    auto picture = receive();
    for (const std::string& line : std::exchange(printed_, {}))
        write_text(stdout, line + "\n");
    if (!picture || !options_.transparent)
        return picture;
    // A framebuffer's alpha is whatever blending left there. So true transparency is measured, by comparing
    // the picture on black with the picture on white.
    request_.frame_request.frame.view.background_intensity = 1;
    pending_ = open_.engine.send(request_);
    const auto on_white = receive();
    return on_white ? Result(image::recover_alpha(*picture, *on_white)) : on_white.failure();
}

void PictureRenderer::finish_all() {
    if (!needs_explaining())
        open_.engine.shut_down();
}

} // namespace glibview::cli
