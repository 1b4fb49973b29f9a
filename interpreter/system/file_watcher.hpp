#pragma once

#include "base/files.hpp"

#include <functional>
#include <map>

namespace glibview {

/// Watches files of disk(), and never waits.
class FileWatcher {
public:
    virtual ~FileWatcher() = default;

    /// Watches these in place of any others, until one differs from its stamp.
    virtual void watch(std::map<Path, FileStamp> stamps) = 0;

    /// Whether one does. It says so once.
    virtual bool take_change() = 0;
};

/// `wake` is called, perhaps on another thread, when there is a change to take.
std::unique_ptr<FileWatcher> make_file_watcher(std::function<void()> wake);

} // namespace glibview
