#include "system/change_waiter.hpp"

#include "system/disk.hpp"
#include "system/environment.hpp"

#include <uv.h>

#include <atomic>
#include <set>
#include <thread>

namespace glibview::system {
namespace {

/// An editor saves a file in several steps. The save counts as finished after this long with no change.
constexpr std::chrono::milliseconds debounce_time{10};

std::map<Path, FileStamp> current_stamps(std::map<Path, FileStamp> stamps) {
    enter_folder(initial_working_folder());
    for (auto& [path, stamp] : stamps)
        stamp = disk().stamp(path);
    return stamps;
}

/// Folders are watched, not files, because a save by rename replaces the file that a watch would follow.
std::set<Path> folders_to_watch(const std::map<Path, FileStamp>& stamps) {
    namespace fs = std::filesystem;
    std::set<Path> folders;
    std::error_code ignored;
    for (const auto& entry : stamps) {
        const Path named = initial_working_folder() / entry.first;
        for (Path path : {named, fs::weakly_canonical(named, ignored)}) {
            while (path.has_relative_path() && !fs::is_directory(path, ignored))
                path = path.parent_path();
            folders.insert(path);
        }
    }
    return folders;
}

template <class Handle>
uv_handle_t* as_uv_handle(Handle* handle) {
    return reinterpret_cast<uv_handle_t*>(handle);
}

} // namespace

/// The callbacks are empty. Any event only wakes the loop, and then the files' stamps show what has changed.
struct ChangeWaiter::Loop {
    uv_loop_t loop{};
    uv_async_t wake{};
    uv_timer_t poll{};
    std::uint64_t poll_ms = 0;
    std::map<Path, uv_fs_event_t> watches;
    std::atomic<bool> interrupted = false;

    void watch(const std::set<Path>& folders) {
        for (const Path& folder : folders) {
            uv_fs_event_t& event = watches[folder];
            uv_fs_event_init(&loop, &event);
            // If the system has no watch to spare, the poll still sees the change.
            uv_fs_event_start(
                &event, [](uv_fs_event_t*, const char*, int, int) {}, to_utf8(folder).c_str(), 0);
        }
    }

    void unwatch() {
        std::size_t open = watches.size();
        for (auto& [folder, event] : watches) {
            event.data = &open;
            uv_close(as_uv_handle(&event),
                     [](uv_handle_t* handle) { --*static_cast<std::size_t*>(handle->data); });
        }
        while (open > 0)
            uv_run(&loop, UV_RUN_NOWAIT);
        watches.clear();
    }

    void sleep() {
        uv_update_time(&loop);
        uv_timer_start(
            &poll, [](uv_timer_t*) {}, poll_ms, poll_ms);
        uv_run(&loop, UV_RUN_ONCE);
    }
};

ChangeWaiter::ChangeWaiter(std::chrono::milliseconds poll_period) : loop_(std::make_unique<Loop>()) {
    loop_->poll_ms = static_cast<std::uint64_t>(poll_period.count());
    uv_loop_init(&loop_->loop);
    uv_async_init(&loop_->loop, &loop_->wake, nullptr);
    uv_timer_init(&loop_->loop, &loop_->poll);
}

ChangeWaiter::~ChangeWaiter() {
    uv_close(as_uv_handle(&loop_->wake), nullptr);
    uv_close(as_uv_handle(&loop_->poll), nullptr);
    uv_run(&loop_->loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop_->loop);
}

bool ChangeWaiter::wait(const std::map<Path, FileStamp>& stamps) {
    loop_->watch(folders_to_watch(stamps));
    auto latest = current_stamps(stamps);
    while (latest == stamps && !loop_->interrupted) {
        loop_->sleep();
        latest = current_stamps(stamps);
    }
    loop_->unwatch();
    for (auto earlier = stamps; latest != earlier && !loop_->interrupted;) {
        std::this_thread::sleep_for(debounce_time);
        earlier = std::exchange(latest, current_stamps(stamps));
    }
    return !loop_->interrupted.exchange(false);
}

void ChangeWaiter::interrupt() {
    loop_->interrupted = true;
    uv_async_send(&loop_->wake);
}

} // namespace glibview::system
