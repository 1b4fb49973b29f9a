#include "system/disk.hpp"
#include "system/file_watcher.hpp"

#include <algorithm>

namespace glibview::system {
namespace {

class StampWatcher final : public FileWatcher {
public:
    void watch(std::map<Path, FileStamp> stamps) override { stamps_ = std::move(stamps); }

    bool take_change() override {
        const bool differs = std::ranges::any_of(
            stamps_, [](const auto& entry) { return disk().stamp(entry.first) != entry.second; });
        if (differs)
            stamps_.clear();
        return differs;
    }

private:
    std::map<Path, FileStamp> stamps_;
};

} // namespace

/// Whatever writes to a page's files wakes the window itself.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the desktop's keeps it.
std::unique_ptr<FileWatcher> make_file_watcher(std::function<void()> /*wake*/) {
    return std::make_unique<StampWatcher>();
}

} // namespace glibview::system
