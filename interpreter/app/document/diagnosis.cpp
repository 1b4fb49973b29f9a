#include "app/document/diagnosis.hpp"

#include "system/environment.hpp"

namespace glibview::app {

bool PictureDiagnoser::update(LiveScene& scene, const LivePicture& picture, const UserActivity& activity) {
    bool is_news = false;
    if (auto answer = explaining_.take()) {
        answered_at_ = activity.now;
        reasons_ = *answer ? std::move(**answer) : std::vector<debug::DiagnosticWithViewHint>();
        is_news = true;
    }
    if (const auto found = diagnose_crash(scene, picture)) {
        reasons_.clear();
        for (const Diagnostic& diagnostic : found->all())
            reasons_.push_back({diagnostic});
        is_news = true;
    }
    const bool has_errors = scene.problems().has_errors() && !scene.has_engine_failed();
    const auto is_outdated = [&](const debug::DiagnosticWithViewHint& reason) {
        return has_errors || (reason.is_picture_empty && !picture.looks_empty());
    };
    is_news = std::erase_if(reasons_, is_outdated) > 0 || is_news;
    if (!has_errors)
        ask_if_due(scene, picture, activity);
    return is_news;
}

void PictureDiagnoser::ask_if_due(LiveScene& scene, const LivePicture& picture,
                                  const UserActivity& activity) {
    const render::FrameParams* frame = picture.frame();
    if (explaining_.is_open() || !scene.accepts_explanations() || frame == nullptr ||
        !picture.is_from(*scene.shown()))
        return;
    ExplainedInputs inputs{scene.shown(), frame->values, frame->view, picture.looks_empty()};
    const bool is_wanted = activity.is_at_rest || picture.looks_empty() || !reasons_.empty();
    // A request must follow the frame that it is about, since it draws that frame again.
    const bool is_in_turn = activity.is_animating
                                ? activity.now - answered_at_ > 1 + 4 * explaining_.seconds()
                                : !picture.is_waiting();
    if (inputs == asked_ || !is_wanted || !is_in_turn)
        return;
    explaining_ = scene.ask(engine::ExplainFrame{*picture.last_request(), inputs.looks_empty});
    asked_ = std::move(inputs);
}

std::optional<Diagnostics> PictureDiagnoser::diagnose_crash(const LiveScene& scene,
                                                            const LivePicture& picture) {
    // In a page, a second engine would share the thread.
    if (system::this_system == system::System::browser || picture.last_request() == nullptr ||
        scene.is_loading() || !scene.has_crashed()) {
        crash_diagnoser_.reset();
        return std::nullopt;
    }
    if (!crash_diagnoser_) {
        const engine::LoadScene load{.path = scene.newest().path,
                                     .options = scene.options(),
                                     .bypass_cache = true,
                                     .working_folder = system::initial_working_folder()};
        crash_diagnoser_.emplace(host_.start_engine(), load, picture.last_request()->frame);
        asked_ = {};
    }
    return crash_diagnoser_->take();
}

} // namespace glibview::app
