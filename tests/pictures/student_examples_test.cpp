// Draws the complete examples in docs/students. A fenced block is a file of an example if its first line is a
// comment that holds only the file's name.

#include "support/program.hpp"

#include <gtest/gtest.h>

#include <regex>
#include <sstream>

namespace glibview::test::student_examples {
namespace {

/// The text of each file that a page gives, by the file's name.
std::map<std::string, std::string> example_files(const Path& page) {
    const std::regex name_comment(R"((?:#|//) ([\w-]+\.\w+))");
    std::map<std::string, std::string> files;
    std::istringstream lines(contents_of(page));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("```"))
            continue;
        std::string block;
        while (std::getline(lines, line) && line != "```")
            block += line + "\n";
        const std::string first_line = block.substr(0, block.find('\n'));
        if (std::smatch name; std::regex_match(first_line, name, name_comment))
            files[name.str(1)] = block;
    }
    return files;
}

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
