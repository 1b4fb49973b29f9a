#include "support/program.hpp"
#include "support/reference.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

TEST(ReferenceExamples, DrawSomethingWithNoWarning) {
    const ScratchFolder folder;
    std::filesystem::copy(project_file("scenes"), folder.path());
    folder.write("ramp.tex", std::string("\2\0\0\0\0\0\0\xFF\xFF\xFF\xFF\xFF", 12));
    const std::vector<std::string> examples = glib_reference_examples();
    ASSERT_FALSE(examples.empty());
    for (const std::string& example : examples) {
        if (example.find("\nCompute ") != std::string::npos && !has_compute())
            continue;
        const Pixels picture = render(folder.write("example.glib", example), {"--strict", "--size=96x96"});
        EXPECT_FALSE(picture.is_one_color()) << example;
    }
}

} // namespace
} // namespace glibview::test
