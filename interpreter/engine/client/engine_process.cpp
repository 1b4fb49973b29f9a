#include "engine/client/engine_process.hpp"

#include "base/text.hpp"
#include "engine/client/wire.hpp"
#include "engine/engine.hpp"
#include "engine/memory_estimate.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/memory_watchdog.hpp"
#include "system/parent_pipe.hpp"

#include <fmt/format.h>

namespace glibview::engine {
namespace {

constexpr std::chrono::seconds exit_timeout{3};

/// The exit code of an engine that has passed its memory limit.
/// No driver or C library is known to use this number.
constexpr int out_of_memory_exit_code = 77;

} // namespace

void serve_requests() {
    Engine engine(system::disk());
    system::MemoryWatchdog watchdog(out_of_memory_exit_code);
    const auto answer = [&](std::string_view message) {
        const std::optional<Request> request = decode_request(message);
        if (!request)
            std::_Exit(EXIT_FAILURE);
        if (const auto* read = std::get_if<LoadScene>(&*request))
            system::enter_folder(read->working_folder);
        else if (std::holds_alternative<DrawFrame>(*request) || std::holds_alternative<RenderFrame>(*request))
            system::tune_allocator_for_frames();
        watchdog.set_limit(engine.memory_limit_bytes(*request));
        const std::string reply = encode(engine.reply_to(*request));
        watchdog.set_limit(std::nullopt);
        system::send_to_parent(reply);
    };
    system::serve_parent(answer, render::HeadlessContext::message_handler());
}

system::ProcessSpec engine_process_spec() {
    // The path is looked up only once, since Linux forgets it when an upgrade replaces the program.
    static const std::string program = to_utf8(system::executable_path());
    return {.arguments = {program, std::string(engine_flag)}, .inherits_stderr = true};
}

EngineProcess::EngineProcess(const system::ProcessSpec& process_spec) : process_(process_spec) {}

void EngineProcess::send(const Request& request) {
    activity_ = activity_of(request);
    const std::string bytes = encode(request);
    // If the write fails, receive() finds the reason.
    std::ignore = process_.write(system::message_header(bytes.size()) + bytes);
}

std::optional<Reply> EngineProcess::receive(system::Timeout timeout) {
    try {
        return read_reply(timeout);
    } catch (const std::bad_alloc&) {
        failure_ = engine_failure_from(out_of_memory_failure(), activity_);
        return std::nullopt;
    }
}

std::optional<Reply> EngineProcess::read_reply(system::Timeout timeout) {
    constexpr std::size_t max_message_bytes = std::size_t{1} << 31; // No picture is this large.
    if (failure_)
        return std::nullopt;
    const bool has_header = process_.read(header_, system::message_header_size, timeout);
    const bool is_corrupt = has_header && system::message_size(header_) > max_message_bytes;
    if (!has_header || is_corrupt || !process_.read(body_, system::message_size(header_), timeout)) {
        if (is_corrupt || process_.is_output_at_end())
            record_crash();
        return std::nullopt;
    }
    std::optional<Reply> reply = decode_reply(body_);
    if (activity_ == EngineActivity::drawing)
        system::tune_allocator_for_frames();
    if (activity_ == EngineActivity::explaining) // A later crash must not be blamed on the explanation.
        activity_ = EngineActivity::drawing;
    header_.clear();
    body_.clear();
    if (!reply) {
        record_crash();
    } else if (reply->is_fatal) {
        failure_ = engine_failure_from(std::get<Failure>(reply->answer), activity_);
        process_.kill();
        reply.reset();
    }
    return reply;
}

void EngineProcess::shut_down() {
    process_.finish(exit_timeout);
}

void EngineProcess::record_crash() {
    const system::ProcessResult end = process_.finish(exit_timeout);
    if (end.exit_code == out_of_memory_exit_code) {
        failure_ = engine_failure_from(out_of_memory_failure(), activity_);
        return;
    }
    constexpr std::size_t max_stderr_bytes = 2000;
    failure_ = {EngineFailure::Kind::crash,
                end.state == system::ProcessState::signalled ? fmt::format("signal {}", end.signal)
                : end.state == system::ProcessState::exited
                    ? fmt::format("status {:#x}", static_cast<unsigned>(end.exit_code))
                    : end.description,
                std::string(trimmed(end.errors).substr(0, max_stderr_bytes)), activity_};
}

} // namespace glibview::engine
