#include "engine/client/background_engine.hpp"

namespace glibview::engine {

BackgroundEngine::BackgroundEngine(std::function<void()> wake, system::ProcessSpec process_spec)
    : wake_(std::move(wake)), process_spec_(std::move(process_spec)),
      thread_(&BackgroundEngine::run_thread, this) {}

BackgroundEngine::~BackgroundEngine() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
        alert_thread();
    }
    thread_.join();
}

std::shared_ptr<RequestState> BackgroundEngine::post(Request request) {
    auto request_state = std::make_shared<RequestState>(std::move(request));
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request_state);
    if (failure_)
        drop_requests();
    alert_thread();
    return request_state;
}

void BackgroundEngine::terminate() {
    end_process(ProcessOrder::kill);
}

void BackgroundEngine::shut_down() {
    end_process(ProcessOrder::shut_down);
}

void BackgroundEngine::end_process(ProcessOrder order) {
    const std::scoped_lock lock(mutex_);
    order_ = std::max(order_, order);
    drop_requests();
    alert_thread();
}

std::optional<EngineFailure> BackgroundEngine::take_failure() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(failure_, std::nullopt);
}

bool BackgroundEngine::take_new_answers() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(has_new_answers_, false);
}

bool BackgroundEngine::has_requests() const {
    const std::scoped_lock lock(mutex_);
    return !requests_.empty();
}

std::optional<double> BackgroundEngine::busy_seconds() const {
    const std::scoped_lock lock(mutex_);
    if (!sent_at_seconds_ || std::holds_alternative<LoadScene>(requests_.front()->request))
        return std::nullopt;
    return worked_seconds_ - *sent_at_seconds_;
}

double BackgroundEngine::worked_seconds() const {
    const std::scoped_lock lock(mutex_);
    return worked_seconds_;
}

void BackgroundEngine::drop_requests() {
    for (const auto& request_state : requests_)
        request_state->is_finished = true;
    requests_.clear();
    sent_at_seconds_.reset();
}

void BackgroundEngine::alert_thread() {
    has_work_.notify_one();
    if (process_ != nullptr)
        process_->wake();
}

void BackgroundEngine::run_thread() {
    std::unique_lock lock(mutex_);
    while (true) {
        has_work_.wait(lock, [this] { return !requests_.empty() || is_stopping_; });
        if (is_stopping_)
            return;
        order_ = ProcessOrder::keep;
        // Starting a process takes a while, and so may killing one that is stuck in the driver.
        lock.unlock();
        auto process = std::make_unique<EngineProcess>(process_spec_);
        lock.lock();
        process_ = process.get();
        exchange_messages(*process, lock);
        process_ = nullptr;
        const bool exits_normally = order_ == ProcessOrder::shut_down;
        lock.unlock();
        if (exits_normally)
            process->shut_down();
        process.reset();
        lock.lock();
    }
}

void BackgroundEngine::exchange_messages(EngineProcess& process, std::unique_lock<std::mutex>& lock) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds poll_period{50};
    while (order_ == ProcessOrder::keep && !is_stopping_) {
        const auto unsent = !sent_at_seconds_ && !requests_.empty() ? requests_.front() : nullptr;
        if (unsent)
            sent_at_seconds_ = worked_seconds_;
        const system::Timeout timeout = sent_at_seconds_ ? system::Timeout(poll_period) : std::nullopt;
        lock.unlock();
        const Clock::time_point polled_at = Clock::now();
        if (unsent)
            process.send(unsent->request);
        std::optional<Reply> reply = process.receive(timeout);
        // A poll can take much longer than its period only if this process was paused.
        const std::chrono::duration<double> polled =
            std::min<Clock::duration>(Clock::now() - polled_at, 2 * poll_period);
        lock.lock();
        if (order_ != ProcessOrder::keep)
            return;
        if (sent_at_seconds_)
            worked_seconds_ += polled.count();
        if (process.failure()) {
            failure_ = process.failure();
            drop_requests();
            wake_();
            return;
        }
        if (reply && sent_at_seconds_) {
            RequestState& request_state = *requests_.front();
            has_new_answers_ = has_new_answers_ || !std::holds_alternative<LoadScene>(request_state.request);
            request_state.reply = std::move(reply);
            request_state.seconds = worked_seconds_ - *sent_at_seconds_;
            request_state.is_finished = true;
            sent_at_seconds_.reset();
            requests_.pop_front();
            wake_();
        }
    }
}

} // namespace glibview::engine
