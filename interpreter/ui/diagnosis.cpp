#include "ui/diagnosis.hpp"

#include "system/environment.hpp"
#include "ui/host.hpp"

namespace glibview::ui {

bool Diagnosis::follow(LiveScene& scene, const LivePicture& picture, const Moment& moment) {
    bool is_news = false;
    if (auto answer = explaining_.take()) {
        answered_at_ = moment.now;
        reasons_ = *answer ? std::move(**answer) : std::vector<Reason>();
        is_news = true;
    }
    if (const auto found = follow_breakdown(scene, picture)) {
        reasons_.clear();
        for (const Diagnostic& diagnostic : found->all())
            reasons_.push_back({diagnostic});
        is_news = true;
    }
    const bool has_errors = scene.problems().has_errors() && !scene.has_broken_down();
    const auto is_outdated = [&](const Reason& reason) {
        return has_errors || (reason.is_of_picture && !picture.looks_empty());
    };
    is_news = std::erase_if(reasons_, is_outdated) > 0 || is_news;
    if (!has_errors)
        ask_if_due(scene, picture, moment);
    return is_news;
}

void Diagnosis::ask_if_due(LiveScene& scene, const LivePicture& picture, const Moment& moment) {
    const Frame* frame = picture.frame();
    if (explaining_.is_open() || !scene.takes_explaining() || frame == nullptr ||
        !picture.is_of(*scene.shown()))
        return;
    Occasion occasion{scene.shown(), frame->values, frame->view, picture.looks_empty()};
    const bool is_wanted = moment.is_at_rest || picture.looks_empty() || !reasons_.empty();
    // A question must follow the frame that it is about, since it draws that frame again.
    const bool is_in_turn = moment.is_animating ? moment.now - answered_at_ > 1 + 4 * explaining_.seconds()
                                                : !picture.is_waiting();
    if (occasion == asked_ || !is_wanted || !is_in_turn)
        return;
    explaining_ = scene.ask(engine::ExplainFrame{*picture.shot(), occasion.looks_empty});
    asked_ = std::move(occasion);
}

std::optional<Diagnostics> Diagnosis::follow_breakdown(const LiveScene& scene, const LivePicture& picture) {
    // In a page, a second engine would share the thread.
    if (this_system == System::browser || picture.shot() == nullptr || scene.is_loading() ||
        !scene.has_crashed()) {
        crash_diagnoser_.reset();
        return std::nullopt;
    }
    if (!crash_diagnoser_) {
        const engine::ReadScene load{.path = scene.newest().path,
                                     .options = scene.options(),
                                     .afresh = true,
                                     .working_folder = first_working_folder()};
        crash_diagnoser_.emplace(start_engine(wake_), load, picture.shot()->frame);
        asked_ = {};
    }
    return crash_diagnoser_->take();
}

} // namespace glibview::ui
