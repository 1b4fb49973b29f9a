#include "ui/live_loader.hpp"

#include "base/find_file.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <utility>

namespace glibview::ui {

LiveLoader::LiveLoader(Path path, std::optional<Path> fallback, LoadOptions options,
                       std::function<void()> wake)
    : wake_(std::move(wake)),
      thread_(&LiveLoader::work, this, std::move(path), std::move(fallback), std::move(options)) {}

LiveLoader::~LiveLoader() {
    progress_.cancelled = true;
    waiter_.interrupt();
    thread_.join();
}

std::shared_ptr<const LoadedScene> LiveLoader::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(news_, nullptr);
}

bool LiveLoader::has_news() const {
    const std::scoped_lock lock(mutex_);
    return news_ != nullptr;
}

std::optional<float> LiveLoader::progress() const {
    return loading_ ? std::optional(progress_.fraction.load()) : std::nullopt;
}

void LiveLoader::work(const Path& path, std::optional<Path> fallback, const LoadOptions& options) {
    auto loader = std::make_unique<Loader>(disk(), options);
    while (!progress_.cancelled) {
        progress_.fraction = 0;
        loading_ = true;
        wake_();
        std::map<Path, FileStamp> stamps;
        if (fallback) {
            const Path folder = full_path(path).parent_path();
            stamps[folder] = disk().stamp(folder);
            if (find_file(disk(), to_utf8(path.filename()), folder).found)
                fallback.reset();
        }
        const auto loaded = loader->load(fallback.value_or(path), progress_);
        if (!fallback)
            stamps.clear();
        stamps.insert(loaded->dependencies.begin(), loaded->dependencies.end());
        {
            const std::scoped_lock lock(mutex_);
            news_ = loaded;
        }
        loading_ = false;
        wake_();
        if (!waiter_.wait(stamps))
            loader = std::make_unique<Loader>(disk(), options);
    }
}

} // namespace glibview::ui
