#include "app/document/live_picture.hpp"

#include "engine/catch_up.hpp"

#include <algorithm>

namespace glibview::app {
namespace {

/// Whether the user has changed a control. A change of the clock, the pointer or the window's size is no
/// request for another try.
bool is_users_change(const render::FrameParams& before, const render::FrameParams& now) {
    return before.values != now.values || before.view != now.view || before.samples != now.samples;
}

std::vector<scene::ParameterKey> changed_keys(const scene::Values& before, const scene::Values& now) {
    std::vector<std::pair<scene::ParameterKey, scene::Value>> entries;
    std::ranges::set_symmetric_difference(before, now, std::back_inserter(entries));
    std::vector<scene::ParameterKey> keys(entries.size());
    std::ranges::transform(entries, keys.begin(), [](const auto& entry) { return entry.first; });
    return keys;
}

} // namespace

void LivePicture::step_textures(engine::RenderTargetStep step) {
    if (step_ != engine::RenderTargetStep::reset)
        step_ = step;
}

void LivePicture::poll_frame(LiveScene& scene) {
    if (auto stand_in = standing_in_.take(); stand_in && *stand_in)
        take_picture(std::move(**stand_in));
    auto drawn = drawing_.take();
    if (!drawn)
        return;
    answered_version_ = version_;
    // An error on a line of the user's is listed like any other problem, over the last good picture.
    const bool is_located_error = !*drawn && drawn->failure().where.file;
    scene.record_frame(drawing_.seconds(), is_located_error ? std::optional(drawn->failure()) : std::nullopt);
    status_ = *drawn || is_located_error ? Status() : drawn->failure();
    if (is_located_error)
        request_stand_in(scene);
    if (!*drawn)
        return;
    culprits_.reset();
    good_version_ = version_;
    if (last_request_)
        frame_ = last_request_->frame;
    if (!(*drawn)->image.data.empty()) {
        looks_empty_ = (*drawn)->looks_empty;
        milliseconds_ = (*drawn)->milliseconds;
        // A scene's first frame is not timed, so a quick one is drawn again to measure it.
        constexpr double short_seconds = 1;
        if (!milliseconds_ && drawing_.seconds() < short_seconds)
            read_for_.reset();
    }
    take_picture(std::move(**drawn));
}

void LivePicture::take_picture(engine::DrawResult drawn) {
    if (!is_on_screen_ && !drawn.image.data.empty())
        image_ = std::make_shared<image::Image>(std::move(drawn.image));
    printed_ = std::move(drawn.printed);
}

// If an edit has caused the error, the version before it is drawn. If a control has, that control alone keeps
// its last good value. Either way, the other controls and the view go on working.
void LivePicture::request_stand_in(LiveScene& scene) {
    if (!frame_ || !last_request_ || !scene.accepts_requests() ||
        good_version_->engine_run != scene.shown()->engine_run)
        return;
    render::FrameParams frame = last_request_->frame;
    if (!culprits_)
        culprits_ = good_version_ == version_ ? changed_keys(frame_->values, frame.values)
                                              : std::vector<scene::ParameterKey>();
    if (good_version_ == version_ && culprits_->empty())
        return;
    for (const scene::ParameterKey& key : *culprits_) {
        frame.values.erase(key);
        if (const auto good = frame_->values.find(key); good != frame_->values.end())
            frame.values.insert(*good);
    }
    standing_in_ =
        scene.ask(engine::DrawFrame{.frame_request = {good_version_->prepared.id, std::move(frame)},
                                    .returns_image = !is_on_screen_,
                                    .shows_on_screen = is_on_screen_});
}

void LivePicture::request_frame(LiveScene& scene, engine::DrawFrame request) {
    const engine::FrameRequest& frame_request = request.frame_request;
    const Result<int> earlier =
        catches_up_ ? engine::count_earlier_frames(version_->summary->scene, frame_request.frame.seconds) : 0;
    if (!earlier) {
        answered_version_ = version_;
        status_ = earlier.failure();
        return;
    }
    for (int number = 0; number < *earlier; ++number) {
        engine::DrawFrame earlier_request = engine::earlier_frame(frame_request, number);
        if (number == 0)
            earlier_request.step = engine::RenderTargetStep::reset;
        scene.ask(std::move(earlier_request));
        request.step = engine::RenderTargetStep::advance;
    }
    drawing_ = scene.ask(std::move(request));
}

void LivePicture::refresh(LiveScene& scene, const render::FrameParams& wanted, const Needs& needs) {
    poll_frame(scene);
    const bool is_same_version = version_ == scene.shown();
    if (last_wanted_ && is_users_change(*last_wanted_, wanted))
        was_changed_meanwhile_ = true;
    last_wanted_ = wanted;
    if (is_waiting() || !scene.accepts_requests()) {
        was_changed_meanwhile_ = was_changed_meanwhile_ && !scene.restart_if_failed_or_hung();
        return;
    }
    was_changed_meanwhile_ = false;
    const bool is_same_frame = is_same_version && last_request_ && last_request_->frame == wanted;
    ReadInputs inputs{scene.shown(), wanted.values, wanted.view};
    const bool must_read = needs.readback != Readback::never && read_for_ != inputs;
    const bool was_on_screen = std::exchange(is_on_screen_, needs.is_on_screen);
    if (is_same_frame && !step_ && !must_read && (was_on_screen || !is_on_screen_))
        return;
    const bool reads = must_read || needs.readback == Readback::always;
    if (reads)
        read_for_ = std::move(inputs);
    engine::RenderTargetStep step =
        std::exchange(step_, std::nullopt).value_or(engine::RenderTargetStep::keep);
    if (needs.is_animating && is_same_version && !is_same_frame && step == engine::RenderTargetStep::keep)
        step = engine::RenderTargetStep::advance;
    version_ = scene.shown();
    last_request_ = {version_->prepared.id, wanted};
    request_frame(scene, {*last_request_, step, reads, is_on_screen_});
    ++request_count_;
}

} // namespace glibview::app
