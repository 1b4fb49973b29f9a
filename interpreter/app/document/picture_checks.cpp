#include "app/document/picture_checks.hpp"

namespace glibview::app {
namespace {

/// A picture is at rest after this long without a new frame. A shorter pause is part of a series, as when a
/// shader follows the pointer, or the window is being resized.
constexpr double rest_seconds = 0.25;

} // namespace

bool PictureChecker::update(LiveScene& scene, const LivePicture& picture, const PictureDiagnoser& diagnoser,
                            const PictureDiagnoser::UserActivity& activity, bool needs_exact_size) {
    const bool can_check = !scene.problems().has_errors() && !activity.is_animating;
    bool is_news = take_answer();
    is_news = follow_version(scene, can_check) || is_news;
    if (std::exchange(last_picture_, picture.request_count()) != picture.request_count())
        rested_at_ = activity.now + rest_seconds;
    due_at_ = HUGE_VAL;
    if (!can_check || !activity.is_at_rest || scene.is_waiting() || !scene.accepts_explanations() ||
        picture.last_request() == nullptr || !picture.is_from(*scene.shown()))
        return is_news;
    CheckedInputs inputs{scene.shown(), picture.last_request()->frame};
    if (checking_.is_open() || is_checked(inputs, needs_exact_size))
        return is_news;
    if (activity.now < rested_at_) {
        due_at_ = rested_at_;
        return is_news;
    }
    engine::CheckFrame request{.frame_request = *picture.last_request(), .takes_one_step = true};
    for (const debug::DiagnosticWithViewHint& reason : diagnoser.reasons())
        request.explained.push_back(reason.diagnostic.where);
    checking_ = scene.ask(std::move(request));
    asked_ = std::move(inputs);
    return is_news;
}

bool PictureChecker::has_marks_for(const render::FrameParams& frame) const {
    return !has_old_places_ && checked_.frame.view == frame.view && checked_.frame.size == frame.size;
}

bool PictureChecker::take_answer() {
    auto answer = checking_.take();
    if (!answer || (*answer && !(*answer)->is_complete))
        return false;
    const bool had_findings = !result_.diagnostics.all().empty();
    checked_ = asked_;
    has_old_places_ = false;
    result_ = *answer ? std::move(**answer) : engine::CheckResult();
    return had_findings || !result_.diagnostics.all().empty();
}

// After a save, the old findings stay until the new ones have come, so that the list doesn't blink. Their
// fixes go at once, since those would edit text that has moved.
bool PictureChecker::follow_version(const LiveScene& scene, bool will_check) {
    const bool is_outdated = checked_.version != scene.shown() || scene.problems().has_errors();
    if (!is_outdated || result_.diagnostics.all().empty() || (has_old_places_ && will_check))
        return false;
    const Diagnostics old = std::exchange(result_.diagnostics, {});
    for (Diagnostic finding : will_check ? old.all() : std::vector<Diagnostic>()) {
        finding.fixes.clear();
        result_.diagnostics.add(std::move(finding));
    }
    has_old_places_ = true;
    checked_ = {};
    return true;
}

// The list of problems takes room from the picture. If a new size always meant a new check, a finding could
// come and go for ever.
bool PictureChecker::is_checked(const CheckedInputs& inputs, bool needs_exact_size) const {
    const render::FrameParams& before = checked_.frame;
    const render::FrameParams& now = inputs.frame;
    return checked_.version == inputs.version && before.values == now.values && before.view == now.view &&
           before.seconds == now.seconds && (!needs_exact_size || before.size == now.size);
}

} // namespace glibview::app
