#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace glibview::bench {

using Command = std::vector<std::string>;

/// A running command, measured together with all that it starts, which system/process.hpp can't do. Its
/// standard output is dropped, and it is killed with this object.
class ProcessFamily {
public:
    explicit ProcessFamily(Command command);
    ProcessFamily(const ProcessFamily&) = delete;
    ProcessFamily& operator=(const ProcessFamily&) = delete;
    ~ProcessFamily();

    /// Each of these throws if the command has failed.
    void wait();
    bool has_ended();

    /// Waits for the end, watching so often that the command is slowed.
    double peak_megabytes();

    /// So far. Throws if the command has ended.
    double processor_seconds();

private:
    void reap(int options);

    std::string program_;
    pid_t root_ = 0; ///< 0 once it has ended.
    double largest_member_kilobytes_ = 0;
};

} // namespace glibview::bench
