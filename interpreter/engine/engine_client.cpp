#include "engine/engine_client.hpp"

#include "system/interruption.hpp"

#include <fmt/format.h>

namespace glibview {

void EngineClient::limit_from_now(double seconds) {
    limit_ = seconds;
    limit_start_ = std::chrono::steady_clock::now();
}

void EngineClient::send(const engine::Request& request) {
    if (loss_ == Loss::none)
        process_.send(request);
}

engine::Reply EngineClient::lose(Loss loss, std::string message) {
    loss_ = loss;
    failure_ = {.message = std::move(message),
                .code = loss == Loss::timeout        ? "timeout"_code
                        : loss == Loss::interruption ? "interrupted"_code
                                                     : "crash"_code};
    return {failure_};
}

engine::Reply EngineClient::wait_for_reply() {
    constexpr std::chrono::milliseconds look_up_period{50};
    const Time start = limit_start_.value_or(std::chrono::steady_clock::now());
    const bool is_limited = limit_start_ || process_.activity() != engine::Activity::reading;
    while (loss_ == Loss::none) {
        std::optional<engine::Reply> reply = process_.receive(look_up_period);
        if (InterruptionGuard::interrupted())
            return lose(Loss::interruption, "interrupted");
        if (const auto& breakdown = process_.breakdown())
            return lose(breakdown->is_crash ? Loss::crash : Loss::reset, breakdown->message());
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
        if (is_limited && limit_ && taken.count() > *limit_)
            return lose(Loss::timeout,
                        fmt::format("still {} after {} s; look for an endless loop, or raise --timeout",
                                    to_string(process_.activity()), *limit_));
        if (reply)
            return std::move(*reply);
    }
    return {failure_};
}

} // namespace glibview
