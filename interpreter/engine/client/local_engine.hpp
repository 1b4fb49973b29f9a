#pragma once

#include "engine/client/engine_client.hpp"
#include "engine/engine.hpp"
#include "render/screen.hpp"

#include <deque>

namespace glibview::engine {

/// A web page's EngineClient. The program has only one thread there, so the engine runs on it, between
/// messages, and no request can be interrupted.
class LocalEngine final : public EngineClient {
public:
    /// Calls a function soon, from the page's event loop.
    using Scheduler = std::function<void(std::function<void()>)>;

    /// `files` and any `screen` must outlive this object. `wake` is called after answers, and after a failure
    /// of the engine.
    LocalEngine(const Files& files, std::function<void()> wake, Scheduler later,
                const render::Screen* screen = nullptr);

    void terminate() override;
    std::optional<EngineFailure> take_failure() override { return std::exchange(failure_, std::nullopt); }
    bool take_new_answers() override { return std::exchange(has_new_answers_, false); }
    bool has_requests() const override { return !requests_.empty(); }
    std::optional<double> busy_seconds() const override { return std::nullopt; }
    double worked_seconds() const override { return worked_seconds_; }

private:
    std::shared_ptr<RequestState> post(Request request) override;
    void schedule();
    void work();
    void answer_next();
    void fail_with(EngineFailure failure);

    const Files& files_;
    const std::function<void()> wake_;
    const Scheduler later_;
    const render::Screen* const screen_;
    /// A scheduled task holds a weak pointer to this flag, so it can tell if this object has been destroyed.
    const std::shared_ptr<bool> is_scheduled_ = std::make_shared<bool>(false);
    std::unique_ptr<Engine> engine_;
    std::deque<std::shared_ptr<RequestState>> requests_;
    std::optional<EngineFailure> failure_;
    double last_request_seconds_ = 0;
    double worked_seconds_ = 0;
    bool has_new_answers_ = false;
    bool is_terminated_ = false;
};

} // namespace glibview::engine
