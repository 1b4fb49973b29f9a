#include "ui/diagnosis.hpp"

#include "base/limits.hpp"
#include "system/environment.hpp"
#include "ui/host.hpp"

namespace glibview::ui {

SecondOpinion::SecondOpinion(const LiveScene& scene, Frame frame, std::function<void()> wake)
    : engine_(start_engine(std::move(wake))), frame_(std::move(frame)) {
    engine_->ask(engine::ReadScene{.path = scene.newest().path,
                                   .options = scene.options(),
                                   .afresh = true,
                                   .working_folder = first_working_folder()});
    preparing_ = engine_->ask(engine::PrepareScene());
}

std::optional<Diagnostics> SecondOpinion::take() {
    if (!engine_)
        return std::nullopt;
    if (const auto prepared = preparing_.take(); prepared && *prepared)
        explaining_ = engine_->ask(engine::ExplainCrash{{(*prepared)->id, frame_}});
    auto found = explaining_.take();
    const bool is_under_way = preparing_.is_open() || explaining_.is_open();
    if (is_under_way && engine_->busy_seconds() <= limits::explaining_seconds)
        return std::nullopt;
    engine_.reset();
    return found && *found ? std::move(**found) : Diagnostics();
}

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
        second_opinion_.reset();
        return std::nullopt;
    }
    if (!second_opinion_) {
        second_opinion_.emplace(scene, picture.shot()->frame, wake_);
        asked_ = {};
    }
    return second_opinion_->take();
}

} // namespace glibview::ui
