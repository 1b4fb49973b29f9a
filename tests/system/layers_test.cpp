#include "base/text.hpp"
#include "support/scratch_folder.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace glibview::test {
namespace {

bool reaches_disk(const Path& source) {
    const std::string text = contents_of(source);
    return std::ranges::any_of(split(text, " \n(&"), [](std::string_view word) {
        const bool uses_library = word.find("std::filesystem") != std::string_view::npos &&
                                  word.find("std::filesystem::path") == std::string_view::npos;
        return uses_library || word == "<fstream>" || word == "<uv.h>" || word.ends_with("fopen");
    });
}

/// The build keeps these layers from including system/. The standard library would still let them past Files.
TEST(Layers, UpToTheRendererNeverTouchTheDisk) {
    ASSERT_TRUE(reaches_disk(project_file("interpreter/system/disk.cpp")));
    for (const char* layer : {"base", "archive", "glib", "scene", "geometry", "image", "glsl", "cpp", "load",
                              "language", "pack", "render", "debug", "rubric"}) {
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(project_file("interpreter") / layer))
            EXPECT_FALSE(entry.is_regular_file() && reaches_disk(entry.path())) << entry.path();
    }
}

} // namespace
} // namespace glibview::test
