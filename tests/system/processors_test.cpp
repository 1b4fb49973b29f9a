#include "system/processors.hpp"

#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace glibview::test::processors {
namespace {

TEST(ProcessorQuota, IsTheLeastOfAGroupAndThoseAboveIt) {
    const ScratchFolder root;
    EXPECT_EQ(system::processor_quota(root.path()), HUGE_VAL);
    root.write("proc/self/cgroup", "0::/jobs/grader\n");
    root.write("sys/fs/cgroup/jobs/grader/cpu.max", "max 100000\n");
    EXPECT_EQ(system::processor_quota(root.path()), HUGE_VAL);
    root.write("sys/fs/cgroup/jobs/cpu.max", "250000 100000\n");
    EXPECT_EQ(system::processor_quota(root.path()), 2.5);
    root.write("sys/fs/cgroup/cpu.max", "50000 100000\n");
    EXPECT_EQ(system::processor_quota(root.path()), 0.5);
}

TEST(ProcessorQuota, IsReadFromVersionOneInsideAContainer) {
    const ScratchFolder root;
    root.write("proc/self/cgroup", "5:cpuset:/docker/1f3\n4:cpu,cpuacct:/docker/1f3\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    EXPECT_EQ(system::processor_quota(root.path()), HUGE_VAL);
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "300000\n");
    EXPECT_EQ(system::processor_quota(root.path()), 3);
}

} // namespace
} // namespace glibview::test::processors
