#pragma once

#include "engine/engine.hpp"
#include "engine/service.hpp"

#include <deque>

namespace glibview::engine {

/// A web page's EngineClient. The page has only one thread, so the engine runs on it, between the page's
/// events, and no request can be interrupted. Once the engine has an OpenGL context, that context must be
/// current when the engine runs.
class LocalEngine final : public Service {
public:
    /// Calls a function soon, from the page's event loop.
    using Scheduler = std::function<void(std::function<void()>)>;

    /// `files` must outlive this object. `wake` is called after answers, and after a failure of the engine.
    LocalEngine(const Files& files, std::function<void()> wake, Scheduler later);

    void abandon() override;
    std::optional<Breakdown> take_breakdown() override { return std::exchange(breakdown_, std::nullopt); }
    bool take_news() override { return std::exchange(has_news_, false); }
    bool has_requests() const override { return !requests_.empty(); }
    std::optional<double> busy_seconds() const override { return std::nullopt; }
    double worked_seconds() const override { return worked_seconds_; }

private:
    std::shared_ptr<Exchange> post(Request request) override;
    void schedule();
    void work();
    void answer_next();
    void break_down(Breakdown failure);

    const Files& files_;
    const std::function<void()> wake_;
    const Scheduler later_;
    /// A scheduled task holds a weak pointer to this flag, so it can tell if this object has been destroyed.
    const std::shared_ptr<bool> is_scheduled_ = std::make_shared<bool>(false);
    std::unique_ptr<Engine> engine_;
    std::deque<std::shared_ptr<Exchange>> requests_;
    std::optional<Breakdown> breakdown_;
    double last_seconds_ = 0;
    double worked_seconds_ = 0;
    bool has_news_ = false;
    bool is_abandoned_ = false;
};

} // namespace glibview::engine
