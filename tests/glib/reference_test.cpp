// Keeps docs/reference/glib.md in step with the command table. tests/pictures draws its examples.

#include "support/reference.hpp"

#include "glib/parser.hpp"

#include <gmock/gmock.h>

#include <regex>
#include <set>

namespace glibview::test {
namespace {

TEST(Reference, GivesEveryFormWithItsDefaults) {
    const std::string text = std::regex_replace(glib_reference(), std::regex(R"(\\\|)"), "|");
    const auto quotes = [&](std::string_view words) {
        return text.find("`" + std::string(words) + "`") != std::string::npos;
    };
    for (const glib::CommandSpec& command : glib::command_table()) {
        for (const glib::CommandSignature& form : command.signatures)
            EXPECT_TRUE(quotes(glib::usage(command, form, glib::Defaults::shown))) << command.name;
        for (const std::string_view alias : command.aliases)
            EXPECT_TRUE(alias.starts_with("gl") || quotes(alias)) << alias;
    }
    for (const std::string_view name : glib::unsupported_commands())
        EXPECT_TRUE(quotes(name)) << name;
}

TEST(Reference, ListsNoCommandThatIsNotThere) {
    const std::string text = glib_reference();
    const std::regex row(R"(\n\| `([A-Za-z]\w*))");
    int rows = 0;
    for (std::sregex_iterator match(text.begin(), text.end(), row), end; match != end; ++match, ++rows)
        EXPECT_NE(glib::find_command(match->str(1)), nullptr) << match->str(1);
    EXPECT_GT(rows, 50);
}

TEST(Reference, ShowsEveryCommandInAnExample) {
    std::set<std::string_view> unshown;
    for (const glib::CommandSpec& command : glib::command_table())
        unshown.insert(command.name);
    Diagnostics diagnostics;
    for (const std::string& example : glib_reference_examples())
        glib::parse(make_source("example", example), diagnostics,
                    [&](const glib::Command& command) { unshown.erase(command.spec->name); });
    EXPECT_THAT(unshown, testing::IsEmpty());
}

} // namespace
} // namespace glibview::test
