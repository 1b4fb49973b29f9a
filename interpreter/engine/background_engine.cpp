#include "engine/background_engine.hpp"

namespace glibview::engine {
namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

BackgroundEngine::BackgroundEngine(std::function<void()> wake, Invocation invocation)
    : wake_(std::move(wake)), invocation_(std::move(invocation)), thread_(&BackgroundEngine::work, this) {}

BackgroundEngine::~BackgroundEngine() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
        alert_thread();
    }
    thread_.join();
}

std::shared_ptr<Exchange> BackgroundEngine::post(Request request) {
    auto exchange = std::make_shared<Exchange>(std::move(request));
    const std::scoped_lock lock(mutex_);
    requests_.push_back(exchange);
    if (breakdown_)
        drop_requests();
    alert_thread();
    return exchange;
}

void BackgroundEngine::abandon() {
    const std::scoped_lock lock(mutex_);
    is_abandoned_ = true;
    drop_requests();
    alert_thread();
}

std::optional<Breakdown> BackgroundEngine::take_breakdown() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(breakdown_, std::nullopt);
}

bool BackgroundEngine::take_news() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(has_news_, false);
}

bool BackgroundEngine::has_requests() const {
    const std::scoped_lock lock(mutex_);
    return !requests_.empty();
}

std::optional<double> BackgroundEngine::busy_seconds() const {
    const std::scoped_lock lock(mutex_);
    if (!sent_at_ || std::holds_alternative<ReadScene>(requests_.front()->request))
        return std::nullopt;
    return seconds_since(*sent_at_);
}

void BackgroundEngine::drop_requests() {
    for (const auto& exchange : requests_)
        exchange->is_over = true;
    requests_.clear();
    sent_at_.reset();
}

void BackgroundEngine::alert_thread() {
    has_work_.notify_one();
    if (process_ != nullptr)
        process_->wake();
}

void BackgroundEngine::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        has_work_.wait(lock, [this] { return !requests_.empty() || is_stopping_; });
        if (is_stopping_)
            return;
        is_abandoned_ = false;
        // Starting a process takes a while, and so may killing one that the GPU holds.
        lock.unlock();
        auto process = std::make_unique<EngineProcess>(invocation_);
        lock.lock();
        process_ = process.get();
        converse(*process, lock);
        process_ = nullptr;
        lock.unlock();
        process.reset();
        lock.lock();
    }
}

void BackgroundEngine::converse(EngineProcess& process, std::unique_lock<std::mutex>& lock) {
    while (!is_abandoned_ && !is_stopping_) {
        const auto unsent = !sent_at_ && !requests_.empty() ? requests_.front() : nullptr;
        if (unsent)
            sent_at_ = std::chrono::steady_clock::now();
        lock.unlock();
        if (unsent)
            process.send(unsent->request);
        std::optional<Reply> reply = process.receive(std::nullopt);
        lock.lock();
        if (is_abandoned_)
            return;
        if (process.breakdown()) {
            breakdown_ = process.breakdown();
            drop_requests();
            wake_();
            return;
        }
        if (reply && sent_at_) {
            Exchange& exchange = *requests_.front();
            has_news_ = has_news_ || !std::holds_alternative<ReadScene>(exchange.request);
            exchange.reply = std::move(reply);
            exchange.seconds = seconds_since(*sent_at_);
            exchange.is_over = true;
            sent_at_.reset();
            requests_.pop_front();
            wake_();
        }
    }
}

} // namespace glibview::engine
