// Checks that each link in the manual leads to a file and a heading, and that the contents list every page.

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <cctype>
#include <regex>
#include <set>
#include <sstream>

namespace glibview::test::manual_links {
namespace {

std::vector<Path> pages_under_docs() {
    std::vector<Path> pages;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project_file("docs"))) {
        if (entry.path().extension() == ".md")
            pages.push_back(entry.path().lexically_normal());
    }
    return pages;
}

/// The lines of a page that are outside its fenced examples.
std::vector<std::string> prose_lines(const Path& page) {
    std::vector<std::string> prose;
    std::istringstream lines(contents_of(page));
    bool is_in_example = false;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("```"))
            is_in_example = !is_in_example;
        else if (!is_in_example)
            prose.push_back(line);
    }
    return prose;
}

/// The anchors that GitHub gives a page's headings: "## Part 2: a shadow" has "part-2-a-shadow".
std::set<std::string> heading_anchors(const Path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : prose_lines(page)) {
        if (!line.starts_with('#'))
            continue;
        std::string anchor;
        for (const char character : line.substr(line.find(' ') + 1)) {
            const auto byte = static_cast<unsigned char>(character);
            if (character == ' ')
                anchor += '-';
            else if (std::isalnum(byte) != 0 || character == '-' || character == '_')
                anchor += static_cast<char>(std::tolower(byte));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

struct PageLink {
    Path file;
    std::string anchor; ///< Empty for a link to a whole file.
};

/// The links and images of a page. An address on the web has a colon, and is left out.
std::vector<PageLink> local_links(const Path& page) {
    static const std::regex pattern(R"(\]\(([^)#: ]*)(?:#([^) ]*))?\))");
    std::vector<PageLink> links;
    for (const std::string& line : prose_lines(page)) {
        for (std::sregex_iterator match(line.begin(), line.end(), pattern), end; match != end; ++match) {
            const Path file = match->length(1) == 0 ? page : page.parent_path() / to_path(match->str(1));
            links.push_back({file.lexically_normal(), match->str(2)});
        }
    }
    return links;
}

TEST(Manual, EveryLinkLeadsToAFileAndAHeading) {
    std::vector<Path> pages = pages_under_docs();
    for (const char* name : {"README.md", "CONTRIBUTING.md", "CHANGELOG.md"})
        pages.push_back(project_file(name));
    int anchor_count = 0;
    for (const Path& page : pages) {
        SCOPED_TRACE(to_utf8(page));
        for (const PageLink& link : local_links(page)) {
            if (!std::filesystem::exists(link.file)) {
                ADD_FAILURE() << "there is no " << to_utf8(link.file);
            } else if (!link.anchor.empty()) {
                EXPECT_THAT(heading_anchors(link.file), testing::Contains(link.anchor)) << to_utf8(link.file);
                ++anchor_count;
            }
        }
    }
    EXPECT_GT(anchor_count, 50);
}

TEST(Manual, TheContentsListEveryPage) {
    std::set<std::string> listed;
    for (const char* contents : {"docs/README.md", "docs/reference/codes/README.md"}) {
        for (const PageLink& link : local_links(project_file(contents)))
            listed.insert(to_utf8(link.file));
    }
    for (const Path& page : pages_under_docs()) {
        if (page.filename() != "README.md") {
            EXPECT_TRUE(listed.contains(to_utf8(page))) << to_utf8(page);
        }
    }
}

} // namespace
} // namespace glibview::test::manual_links
