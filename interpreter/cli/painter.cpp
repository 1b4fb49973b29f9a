#include "cli/painter.hpp"

#include "cli/console.hpp"
#include "image/compose.hpp"
#include "image/labels.hpp"
#include "load/value_text.hpp"

namespace glibview {

void Painter::start(const Frame& frame, std::span<const ControlRange> swept, bool follows) {
    request_.shot.frame = frame;
    if (follows)
        request_.step = engine::TextureStep::advance;
    if (options_.transparent)
        request_.shot.frame.view.background_intensity = 0;
    pending_ = open_.engine.send(request_);
    request_.step = engine::TextureStep::keep;
    request_.watches_programs = false;

    if (!options_.labels && !options_.video.strip)
        return;
    Values otherwise = frame.values;
    for (const ControlRange& range : swept)
        otherwise[range.key] = frame.values.at(range.key) == range.at(0) ? range.at(1) : range.at(0);
    labels_ = value_labels(open_.summary, frame.values, frame.seconds);
    marked_ = changed_labels(value_labels(open_.summary, otherwise, frame.seconds), labels_);
    if (!options_.labels)
        labels_ = std::exchange(marked_, {});
}

Result<Picture> Painter::receive() {
    auto rendered = open_.engine.wait(std::move(pending_));
    if (!rendered)
        return rendered.failure();
    printed_ = std::move(rendered->printed);
    all_looked_empty_ = all_looked_empty_ && rendered->looks_empty;
    lacked_a_program_ = lacked_a_program_ || rendered->lacks_a_program;
    if (!options_.show.no_legend)
        draw_legend(rendered->picture, rendered->legend);
    draw_labels(rendered->picture, labels_, marked_);
    return std::move(rendered->picture);
}

Result<Picture> Painter::finish() {
    auto picture = receive();
    for (const std::string& line : std::exchange(printed_, {}))
        write_text(stdout, line + "\n");
    if (!picture || !options_.transparent)
        return picture;
    // A framebuffer's alpha is whatever blending left there. So true transparency is measured, by comparing
    // the picture on black with the picture on white.
    request_.shot.frame.view.background_intensity = 1;
    pending_ = open_.engine.send(request_);
    const auto on_white = receive();
    return on_white ? Result(without_background(*picture, *on_white)) : on_white.failure();
}

void Painter::rest() {
    if (!needs_explaining())
        open_.engine.shut_down();
}

} // namespace glibview
