#include "app/document/live_picture.hpp"

#include "engine/catch_up.hpp"

namespace glibview::app {
namespace {

/// Whether the user has changed a control. A change of the clock, the pointer or the window's size is no
/// request for another try.
bool is_users_change(const render::FrameParams& before, const render::FrameParams& now) {
    return before.values != now.values || before.view != now.view || before.samples != now.samples;
}

} // namespace

void LivePicture::step_textures(engine::RenderTargetStep step) {
    if (step_ != engine::RenderTargetStep::reset)
        step_ = step;
}

void LivePicture::poll_frame(LiveScene& scene) {
    auto drawn = drawing_.take();
    if (!drawn)
        return;
    answered_version_ = version_;
    // An error on a line of the user's is listed like any other problem, over the last good picture.
    const bool is_located_error = !*drawn && drawn->failure().where.file;
    scene.record_frame(drawing_.seconds(), is_located_error ? std::optional(drawn->failure()) : std::nullopt);
    status_ = *drawn || is_located_error ? Status() : drawn->failure();
    if (!*drawn)
        return;
    image_ = std::make_shared<image::Image>(std::move((*drawn)->image));
    if (last_request_)
        frame_ = last_request_->frame;
    looks_empty_ = (*drawn)->looks_empty;
    milliseconds_ = (*drawn)->milliseconds;
    printed_ = std::move((*drawn)->printed);
    // A scene's first frame is not timed, so a quick one is drawn again to measure it.
    constexpr double short_seconds = 1;
    if (!milliseconds_ && drawing_.seconds() < short_seconds && !step_)
        step_ = engine::RenderTargetStep::keep;
}

void LivePicture::request_frame(LiveScene& scene, const engine::FrameRequest& frame_request,
                                engine::RenderTargetStep step) {
    const Result<int> earlier =
        catches_up_ ? engine::count_earlier_frames(version_->summary->scene, frame_request.frame.seconds) : 0;
    if (!earlier) {
        answered_version_ = version_;
        status_ = earlier.failure();
        return;
    }
    for (int number = 0; number < *earlier; ++number) {
        engine::DrawFrame request = engine::earlier_frame(frame_request, number);
        if (number == 0)
            request.step = engine::RenderTargetStep::reset;
        scene.ask(std::move(request));
        step = engine::RenderTargetStep::advance;
    }
    drawing_ = scene.ask(engine::DrawFrame{frame_request, step});
}

void LivePicture::refresh(LiveScene& scene, const render::FrameParams& wanted, bool is_animating) {
    poll_frame(scene);
    const bool is_same_version = version_ == scene.shown();
    if (last_wanted_ && is_users_change(*last_wanted_, wanted))
        was_changed_meanwhile_ = true;
    last_wanted_ = wanted;
    if (drawing_.is_open() || !scene.accepts_requests()) {
        was_changed_meanwhile_ = was_changed_meanwhile_ && !scene.restart_if_failed_or_hung();
        return;
    }
    was_changed_meanwhile_ = false;
    const bool is_same_frame = is_same_version && last_request_ && last_request_->frame == wanted;
    if (is_same_frame && !step_)
        return;
    engine::RenderTargetStep step =
        std::exchange(step_, std::nullopt).value_or(engine::RenderTargetStep::keep);
    if (is_animating && is_same_version && !is_same_frame && step == engine::RenderTargetStep::keep)
        step = engine::RenderTargetStep::advance;
    version_ = scene.shown();
    last_request_ = {version_->prepared.id, wanted};
    request_frame(scene, *last_request_, step);
    ++request_count_;
}

} // namespace glibview::app
