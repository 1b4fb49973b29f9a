#include "engine/client/blocking_client.hpp"

#include "system/interruption.hpp"

#include <fmt/format.h>

namespace glibview::engine {

BlockingClient::BlockingClient(system::ProcessSpec process_spec)
    : engine_(
          [this] {
              const std::scoped_lock lock(mutex_);
              has_reply_.notify_one();
          },
          std::move(process_spec)) {}

void BlockingClient::restart() {
    engine_.terminate();
    engine_.take_failure();
    failure_.reset();
}

void BlockingClient::limit_from_now(double seconds) {
    limit_seconds_ = seconds;
    limit_start_seconds_ = worked_seconds();
}

bool BlockingClient::is_past_limit(engine::EngineActivity activity) const {
    const bool is_limited =
        limit_seconds_ && (limit_start_seconds_ || activity != engine::EngineActivity::loading);
    return is_limited && worked_seconds() - limit_start_seconds_.value_or(sent_at_seconds_) > *limit_seconds_;
}

void BlockingClient::wait_for(const engine::RequestState& request_state) {
    using Kind = engine::EngineFailure::Kind;
    constexpr std::chrono::milliseconds poll_period{50};
    const engine::EngineActivity activity = engine::activity_of(request_state.request);
    for (bool is_over = false; !is_over && !failure_;) {
        std::unique_lock lock(mutex_);
        is_over = has_reply_.wait_for(lock, poll_period, [&] { return request_state.is_finished.load(); });
        lock.unlock();
        // Ctrl+C comes first, because it also ends the engine, which looks like a crash.
        if (system::InterruptionGuard::interrupted())
            failure_ = {.kind = Kind::interruption, .cause = "interrupted", .activity = activity};
        else if (is_over && !request_state.reply)
            failure_ = engine_.take_failure();
        else if (is_past_limit(activity))
            failure_ = {.kind = Kind::timeout,
                        .cause =
                            fmt::format("still {} after {} s; give the shaders less work, or raise --timeout",
                                        to_string(activity), limit_seconds_.value_or(0)),
                        .activity = activity};
    }
    slowest_answer_seconds_ = std::max(slowest_answer_seconds_, worked_seconds() - sent_at_seconds_);
    if (failure_)
        engine_.terminate();
}

} // namespace glibview::engine
