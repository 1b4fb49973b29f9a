#pragma once

#include "load/loader.hpp"
#include "system/change_waiter.hpp"

#include <functional>
#include <mutex>
#include <thread>

namespace glibview::ui {

/// Loads a scene on a thread of its own, and again whenever a file that it depends on changes.
class LiveLoader {
public:
    /// Until `path` exists, any `fallback` is loaded instead. `wake` is called as each load starts and ends.
    LiveLoader(Path path, std::optional<Path> fallback, LoadOptions options, std::function<void()> wake);
    ~LiveLoader();

    /// The newest load since the last call, or null.
    std::shared_ptr<const LoadedScene> take();
    bool has_news() const;

    /// Loads again now, with nothing taken from earlier loads.
    void reload() { waiter_.interrupt(); }

    /// How much of its model the load under way has read; nothing between loads.
    std::optional<float> progress() const;

private:
    void work(const Path& path, std::optional<Path> fallback, const LoadOptions& options);

    std::function<void()> wake_;
    ChangeWaiter waiter_;
    Progress progress_;
    std::atomic<bool> loading_ = true;
    mutable std::mutex mutex_;
    std::shared_ptr<const LoadedScene> news_;
    std::thread thread_; ///< Last, since it uses the rest.
};

} // namespace glibview::ui
