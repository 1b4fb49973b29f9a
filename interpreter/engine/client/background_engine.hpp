#pragma once

#include "engine/client/engine_client.hpp"
#include "engine/client/engine_process.hpp"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace glibview::engine {

/// The desktop's EngineClient: an engine in a child process, and a thread that talks to it. The window polls
/// it, and the subcommands wait for it through a BlockingClient.
class BackgroundEngine final : public EngineClient {
public:
    /// `wake` is called on another thread, after each answer and after a failure of the engine. It must not
    /// call this object.
    explicit BackgroundEngine(std::function<void()> wake,
                              system::ProcessSpec process_spec = engine_process_spec());
    ~BackgroundEngine() override;

    /// Kills the process, whatever it is doing.
    void terminate() override;
    /// Lets the process exit normally. The destructor waits a few seconds for that.
    void shut_down();

    std::optional<EngineFailure> take_failure() override;
    bool take_new_answers() override;
    bool has_requests() const override;
    std::optional<double> busy_seconds() const override;
    double worked_seconds() const override;

private:
    /// What the thread is to do with the process that it has.
    enum class ProcessOrder { keep, shut_down, kill };

    std::shared_ptr<RequestState> post(Request request) override;
    void run_thread();
    /// Sends requests and collects their replies, until the process fails or is no longer wanted.
    void exchange_messages(EngineProcess& process, std::unique_lock<std::mutex>& lock);
    void end_process(ProcessOrder order);
    void drop_requests();
    void alert_thread();

    const std::function<void()> wake_;
    const system::ProcessSpec process_spec_;
    mutable std::mutex mutex_;
    std::condition_variable has_work_;
    std::deque<std::shared_ptr<RequestState>> requests_;
    double worked_seconds_ = 0;
    /// The value of `worked_seconds_` when the first of `requests_` was sent, if it has been.
    std::optional<double> sent_at_seconds_;
    EngineProcess* process_ = nullptr; ///< The thread owns the process. Other threads may only wake it.
    ProcessOrder order_ = ProcessOrder::keep;
    std::optional<EngineFailure> failure_;
    bool has_new_answers_ = false;
    bool is_stopping_ = false;
    std::thread thread_; ///< Declared last, since it uses all the other members.
};

} // namespace glibview::engine
