#include "engine/engine_client.hpp"

#include "system/interruption.hpp"

#include <fmt/format.h>

namespace glibview {
namespace {

EngineClient::Loss loss_in(const engine::Breakdown& breakdown) {
    using Kind = engine::Breakdown::Kind;
    return breakdown.kind == Kind::crash       ? EngineClient::Loss::crash
           : breakdown.kind == Kind::gpu_reset ? EngineClient::Loss::reset
                                               : EngineClient::Loss::out_of_memory;
}

} // namespace

EngineClient::EngineClient(Invocation invocation) : invocation_(std::move(invocation)) {
    restart();
}

void EngineClient::restart() {
    process_.emplace(invocation_);
    loss_ = Loss::none;
}

void EngineClient::limit_from_now(double seconds) {
    limit_seconds_ = seconds;
    limit_start_seconds_ = waited_seconds_;
}

void EngineClient::send(const engine::Request& request) {
    if (loss_ == Loss::none)
        process_->send(request);
}

engine::Reply EngineClient::lose(Loss loss, Failure failure) {
    loss_ = loss;
    failure_ = std::move(failure);
    return {failure_};
}

engine::Reply EngineClient::wait_for_reply() {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds poll_period{50};
    const double asked_at_seconds = waited_seconds_;
    const double start_seconds = limit_start_seconds_.value_or(asked_at_seconds);
    const bool is_limited = limit_start_seconds_ || process_->activity() != engine::Activity::reading;
    while (loss_ == Loss::none) {
        const Clock::time_point polled_at = Clock::now();
        std::optional<engine::Reply> reply = process_->receive(poll_period);
        // A poll can only take much longer than its period if this process was not running.
        waited_seconds_ += std::chrono::duration<double>(
                               std::min<Clock::duration>(Clock::now() - polled_at, 2 * poll_period))
                               .count();
        slowest_answer_seconds_ = std::max(slowest_answer_seconds_, waited_seconds_ - asked_at_seconds);
        if (InterruptionGuard::interrupted())
            return lose(Loss::interruption, {.message = "interrupted", .code = "interrupted"_code});
        if (const auto& breakdown = process_->breakdown())
            return lose(loss_in(*breakdown), breakdown->failure());
        if (is_limited && limit_seconds_ && waited_seconds_ - start_seconds > *limit_seconds_) {
            process_->kill();
            return lose(
                Loss::timeout,
                {.message = fmt::format("still {} after {} s; give the shaders less work, or raise --timeout",
                                        to_string(process_->activity()), *limit_seconds_),
                 .code = "timeout"_code});
        }
        if (reply)
            return std::move(*reply);
    }
    return {failure_};
}

} // namespace glibview
