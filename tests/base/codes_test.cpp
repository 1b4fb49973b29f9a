// Holds the index of message codes to the source. tests/pictures/code_examples_test.cpp runs its examples.

#include "base/code_index.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

namespace glibview::test::codes {
namespace {

using Kind = CodeEntryBlock::Kind;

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

std::multiset<std::string> codes_in_the_index() {
    std::multiset<std::string> codes;
    for (const CodeSummary& summary : list_codes())
        codes.insert(summary.code);
    return codes;
}

std::set<std::string> codes_with_a_page() {
    std::set<std::string> codes;
    for (const auto& entry : std::filesystem::directory_iterator(project_file("docs/reference/codes")))
        codes.insert(to_utf8(entry.path().stem()));
    codes.erase("README");
    return codes;
}

template <class All, class Others>
std::vector<std::string> without(const All& all, const Others& others) {
    std::vector<std::string> rest;
    std::ranges::set_difference(all, others, std::back_inserter(rest));
    return rest;
}

TEST(Codes, TheIndexListsEachCodeInUseOnce) {
    const auto used = codes_in_the_source();
    const auto listed = codes_in_the_index();
    ASSERT_THAT(used, testing::Contains("unknown-command"));
    EXPECT_THAT(without(used, listed), testing::IsEmpty()) << "docs/reference/codes/README.md lacks these";
    EXPECT_THAT(without(listed, used), testing::IsEmpty()) << "these are never reported, or are listed twice";
}

TEST(Codes, EachCodeInTheIndexHasAPageAndNoOtherDoes) {
    const auto listed = codes_in_the_index();
    const auto pages = codes_with_a_page();
    EXPECT_THAT(without(listed, pages), testing::IsEmpty()) << "these have no page in docs/reference/codes";
    EXPECT_THAT(without(pages, listed), testing::IsEmpty()) << "docs/reference/codes/README.md lacks these";
}

TEST(Codes, EachPageHasAnExplanationAndTwoExamples) {
    for (const CodeSummary& summary : list_codes()) {
        SCOPED_TRACE(summary.code);
        EXPECT_THAT(summary.topic, testing::Not(testing::IsEmpty()));
        EXPECT_THAT(summary.meaning, testing::EndsWith("."));
        const CodeEntry entry = find_code_entry(summary.code).value_or(CodeEntry());
        EXPECT_EQ(entry.code, summary.code);

        // The outline has one word for each heading, and one for each run of paragraphs or of examples.
        std::vector<std::string> outline;
        for (const CodeEntryBlock& block : entry.blocks) {
            const std::string part = block.kind == Kind::heading     ? block.text
                                     : block.kind == Kind::paragraph ? "text"
                                                                     : "example";
            if (outline.empty() || outline.back() != part)
                outline.push_back(part);
        }
        EXPECT_THAT(outline, testing::ElementsAre("text", "Wrong", "example", "Right", "example"));
    }
}

TEST(Codes, OnlyACodeHasAnEntry) {
    for (const std::string_view name : {"", "README", "no-such-code", "Unknown-Name", "../glib"})
        EXPECT_FALSE(find_code_entry(name)) << name;
}

TEST(Codes, APageIsReadIntoPlainBlocks) {
    const std::string page =
        "# a-code\n\nWrite `v[0](1)`, and\nsee [the limits](../limits.md).\n\n## Wrong\n\n"
        "`a.frag`:\n\n```glsl\n# define A\n\n  `b`\n```\n\n```sh\nglibview a.frag\n```\n";
    const std::vector<CodeEntryBlock> blocks{{Kind::paragraph, "Write 'v[0](1)', and see the limits."},
                                             {Kind::heading, "Wrong"},
                                             {Kind::file, "# define A\n\n  `b`\n", "a.frag"},
                                             {Kind::command, "glibview a.frag\n"}};
    EXPECT_EQ(parse_code_entry(page).code, "a-code");
    EXPECT_EQ(parse_code_entry(page).blocks, blocks);

    // Git may check the pages out with Windows' line endings.
    std::string with_crlf;
    for (const char c : page)
        with_crlf += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_EQ(parse_code_entry(with_crlf).blocks, blocks);
}

} // namespace
} // namespace glibview::test::codes
