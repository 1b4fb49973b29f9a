#pragma once

#include "engine/engine.hpp"
#include "engine/service.hpp"

#include <deque>

namespace glibview::engine {

/// An Engine on the caller's own thread, for a web page, which has no other. It works between the page's
/// events, and no request can be interrupted. Its context must be current, unless it has none yet.
class LocalEngine final : public Service {
public:
    /// Calls a function soon, when nothing else is under way.
    using Scheduler = std::function<void(std::function<void()>)>;

    /// `files` must outlive it. `wake` is called after answers, and after a breakdown.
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
    void break_down(Breakdown breakdown);

    const Files& files_;
    const std::function<void()> wake_;
    const Scheduler later_;
    /// What is scheduled holds it weakly, and so may outlive this object.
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
