#include "base/text.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace glibview::test {
namespace {

std::set<std::string> codes_in_the_source() {
    constexpr std::string_view suffix = "\"_code";
    std::set<std::string> codes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project_file("interpreter"))) {
        const bool is_cpp = entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp";
        const std::string text = is_cpp ? contents_of(entry.path()) : "";
        for (std::size_t end = text.find(suffix); end != std::string::npos;
             end = text.find(suffix, end + 1)) {
            const std::size_t start = text.rfind('"', end - 1) + 1;
            if (start < end)
                codes.insert(text.substr(start, end - start));
        }
    }
    return codes;
}

std::set<std::string> codes_in_the_manual() {
    const std::string text = contents_of(project_file("docs/messages.md"));
    std::set<std::string> codes;
    for (const std::string_view line : split(text, "\n")) {
        if (!line.starts_with("| `"))
            continue;
        for (const std::string_view code : split(line.substr(0, line.find('|', 1)), "|`, "))
            codes.emplace(code);
    }
    return codes;
}

std::vector<std::string> without(const std::set<std::string>& all, const std::set<std::string>& others) {
    std::vector<std::string> rest;
    std::ranges::set_difference(all, others, std::back_inserter(rest));
    return rest;
}

TEST(Codes, TheManualListsJustThoseInUse) {
    const std::set<std::string> used = codes_in_the_source();
    const std::set<std::string> listed = codes_in_the_manual();
    ASSERT_THAT(used, testing::Contains("unknown-command"));
    EXPECT_THAT(without(used, listed), testing::IsEmpty()) << "docs/messages.md lacks these";
    EXPECT_THAT(without(listed, used), testing::IsEmpty()) << "nothing reports these";
}

} // namespace
} // namespace glibview::test
