#include "engine/client/local_engine.hpp"

namespace glibview::engine {

LocalEngine::LocalEngine(const Files& files, std::function<void()> wake, Scheduler later,
                         const render::Screen* screen)
    : files_(files), wake_(std::move(wake)), later_(std::move(later)), screen_(screen) {}

std::shared_ptr<RequestState> LocalEngine::post(Request request) {
    auto request_state = std::make_shared<RequestState>(std::move(request));
    if (failure_) {
        request_state->is_finished = true;
    } else {
        requests_.push_back(request_state);
        schedule();
    }
    return request_state;
}

void LocalEngine::terminate() {
    is_terminated_ = true; // The engine is destroyed before its next request.
    for (const auto& request_state : std::exchange(requests_, {}))
        request_state->is_finished = true;
}

void LocalEngine::schedule() {
    if (std::exchange(*is_scheduled_, true))
        return;
    later_([this, alive = std::weak_ptr(is_scheduled_)] {
        if (!alive.expired())
            work();
    });
}

void LocalEngine::work() {
    *is_scheduled_ = false;
    if (std::exchange(is_terminated_, false))
        engine_.reset();
    constexpr std::chrono::milliseconds time_slice{
        30}; // After this long, the page gets to handle its events.
    const auto deadline = std::chrono::steady_clock::now() + time_slice;
    while (!requests_.empty() && std::chrono::steady_clock::now() < deadline)
        answer_next();
    if (!requests_.empty())
        schedule();
    wake_();
}

void LocalEngine::answer_next() {
    RequestState& request_state = *requests_.front();
    // Browsers also take contexts away for reasons of their own. But a slow frame can cause a loss that is
    // reported late, so the scene is blamed unless its last request was quick.
    constexpr double quick_request_seconds = 1;
    if (const Status alive = engine_ ? engine_->check_context() : Status(); !alive)
        return fail_with({EngineFailure::Kind::gpu_reset, alive.error(), "", EngineActivity::drawing,
                          last_request_seconds_ < quick_request_seconds});
    if (!engine_)
        engine_ = std::make_unique<Engine>(files_, screen_);

    const auto start = std::chrono::steady_clock::now();
    Reply reply = engine_->reply_to(request_state.request);
    last_request_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    worked_seconds_ += last_request_seconds_;
    if (reply.is_fatal)
        return fail_with(
            engine_failure_from(std::get<Failure>(reply.answer), activity_of(request_state.request)));
    has_new_answers_ = has_new_answers_ || !std::holds_alternative<LoadScene>(request_state.request);
    request_state.reply = std::move(reply);
    request_state.seconds = last_request_seconds_;
    request_state.is_finished = true;
    requests_.pop_front();
}

void LocalEngine::fail_with(EngineFailure failure) {
    failure_ = std::move(failure);
    terminate();
    engine_.reset();
}

} // namespace glibview::engine
