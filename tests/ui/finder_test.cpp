#include "ui/platform/finder.hpp"

#include <gtest/gtest.h>

namespace glibview::ui {
namespace {

TEST(Finder, ItsSearchPathGainsThePackageManagersFolders) {
    EXPECT_EQ(with_package_folders("/usr/bin:/bin:/usr/sbin:/sbin"),
              "/usr/bin:/bin:/usr/sbin:/sbin:/opt/homebrew/bin:/usr/local/bin:/opt/local/bin");
    EXPECT_EQ(with_package_folders("/usr/local/bin:/opt/homebrew/bin:/bin"),
              "/usr/local/bin:/opt/homebrew/bin:/bin:/opt/local/bin");
    EXPECT_TRUE(with_package_folders("").starts_with("/usr/bin:/bin:"));
}

} // namespace
} // namespace glibview::ui
