#include "support/program.hpp"

#include <gmock/gmock.h>

#include <regex>
#include <set>

namespace glibview::test::man_page {
namespace {

std::set<std::string> captures(const std::string& text, const std::regex& pattern) {
    return {std::sregex_token_iterator(text.begin(), text.end(), pattern, 1), std::sregex_token_iterator()};
}

std::set<std::string> options_in(const std::string& text) {
    return captures(text, std::regex(R"([\s,](--[a-z][-a-z]+|-[a-z]\b))"));
}

/// The line that heads each of the page's entries.
std::string entries() {
    const std::string page = contents_of(project_file("packaging/glibview.1"));
    std::string text;
    for (const std::string& line : captures(page, std::regex(R"(\.TP\n(.*))")))
        text += std::regex_replace(line, std::regex(R"(\\-)"), "-") + "\n";
    return text;
}

TEST(ManPage, HasAnEntryForEachSubcommandAndOptionAndNoOther) {
    const std::string documented = entries();
    std::string help = run_glibview({"--help"}).output;
    const std::set<std::string> subcommands = captures(help, std::regex(R"(\n {2}([a-z]+) {2,}[A-Z])"));
    ASSERT_THAT(subcommands, testing::Contains("render"));
    for (const std::string& subcommand : subcommands) {
        EXPECT_THAT(documented, testing::HasSubstr(".B " + subcommand + "\n"));
        help += run_glibview({subcommand, "--help"}).output;
    }
    EXPECT_THAT(options_in(documented), testing::ContainerEq(options_in(help)));
}

} // namespace
} // namespace glibview::test::man_page
