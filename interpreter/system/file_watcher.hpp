#pragma once

#include "base/files.hpp"

#include <functional>
#include <map>

namespace glibview::system {

/// Watches files of disk() for changes, without blocking.
class FileWatcher {
public:
    virtual ~FileWatcher() = default;

    /// Replaces the set of watched files. Watching stops when a file differs from its stamp.
    virtual void watch(std::map<Path, FileStamp> stamps) = 0;

    /// Whether a watched file has changed. Each change is reported once.
    virtual bool take_change() = 0;
};

/// `wake` is called, perhaps on another thread, when there is a change to take.
std::unique_ptr<FileWatcher> make_file_watcher(std::function<void()> wake);

} // namespace glibview::system
