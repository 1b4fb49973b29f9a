// Draws the complete examples in docs/students.

#include "support/manual_examples.hpp"

#include <gtest/gtest.h>

namespace glibview::test::student_examples {
namespace {

TEST(StudentExamples, DrawSomethingWithNoWarning) {
    int scene_count = 0;
    for (const auto& page : std::filesystem::directory_iterator(project_file("docs/students"))) {
        // Each page has a folder of its own, because a student may have read no other page.
        const ScratchFolder folder;
        std::vector<Path> scenes;
        for (const auto& [name, text] : example_files(page.path())) {
            const Path file = folder.write(name, text);
            if (name.ends_with(".glib"))
                scenes.push_back(file);
        }
        for (const Path& scene : scenes) {
            EXPECT_FALSE(render(scene, {"--strict", "--size=96x96"}).is_one_color()) << to_utf8(scene);
            ++scene_count;
        }
    }
    EXPECT_GE(scene_count, 5);
}

} // namespace
} // namespace glibview::test::student_examples
