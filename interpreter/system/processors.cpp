#include "system/processors.hpp"

#include <uv.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace glibview::system {
namespace {

/// Version 2 of control groups has both numbers in one file, and version 1 has a file for each. No limit is
/// "max" in the first, and -1 in the second.
double quota_in(const Path& group) {
    double quota_microseconds = 0;
    double period_microseconds = 0;
    std::ifstream(group / "cpu.max") >> quota_microseconds >> period_microseconds;
    std::ifstream(group / "cpu.cfs_quota_us") >> quota_microseconds;
    std::ifstream(group / "cpu.cfs_period_us") >> period_microseconds;
    return quota_microseconds > 0 && period_microseconds > 0 ? quota_microseconds / period_microseconds
                                                             : HUGE_VAL;
}

} // namespace

double processor_quota(const Path& root) {
    double least = HUGE_VAL;
    std::ifstream groups(root / "proc/self/cgroup");
    // The lines are like "0::/user.slice" in version 2, and "4:cpu,cpuacct:/docker/1f3" in version 1.
    for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                            std::getline(groups, controllers, ':') &&
                                            std::getline(groups, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos)
            continue;
        // Each group above ours limits it too, and a container may see its own group as the topmost.
        Path group = root / "sys/fs/cgroup" / (controllers.empty() ? "" : "cpu");
        least = std::min(least, quota_in(group));
        for (const Path& name : Path(path).relative_path())
            least = std::min(least, quota_in(group /= name));
    }
    return least;
}

std::size_t usable_processors() {
    // libuv follows the affinity mask, but the releases before 1.49 don't know of quotas.
    const double processors = std::min<double>(uv_available_parallelism(), processor_quota("/"));
    return static_cast<std::size_t>(std::max(std::floor(processors), 1.));
}

} // namespace glibview::system
