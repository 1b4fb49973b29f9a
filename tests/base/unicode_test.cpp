#include "base/unicode.hpp"

#include "base/text.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(Unicode, DecodesEachLength) {
    EXPECT_TRUE(code_points("aé宿😀") == U"aé宿😀");
    EXPECT_EQ(first_character("宿題").length_bytes, 3);
    EXPECT_TRUE(is_utf8("aé宿😀"));
    EXPECT_TRUE(is_utf8(std::string_view("a\0b", 3)));
}

TEST(Unicode, ReadsAStrayByteAsLatin1) {
    EXPECT_TRUE(code_points("caf\xE9.x") == U"café.x");
    // Cut short, a lone continuation, overlong, a surrogate, and past the last code point.
    for (const std::string_view text : {"\xE5\xAE", "\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_FALSE(is_utf8(text));
        EXPECT_EQ(code_points(text).size(), text.size());
    }
}

TEST(Unicode, ComposesTheDecomposedNamesOfAMac) {
    EXPECT_EQ(to_nfc("E\u0301"), "\u00C9");
    EXPECT_EQ(to_nfc("\u1112\u1161\u11AB"), "\uD55C"); // Korean.
    EXPECT_EQ(to_nfc("\u30AB\u3099"), "\u30AC");       // Japanese.
    EXPECT_EQ(to_nfc("e\u0323\u0302"), "\u1EC7");      // Vietnamese.
    EXPECT_EQ(to_nfc("e\u0302\u0323"), "\u1EC7");
}

TEST(Unicode, IgnoresCaseInAnyScriptButNotAccents) {
    EXPECT_EQ(case_folded("E\u0301.FRAG"), "\u00E9.frag");
    EXPECT_TRUE(equal_ignoring_case("ЗАКАТ", "закат"));
    EXPECT_TRUE(equal_ignoring_case("ΦΩΣ", "φως"));
    EXPECT_FALSE(equal_ignoring_case("\u00E9", "e"));
    EXPECT_FALSE(equal_ignoring_case("a\xFE", "a\xFF"));
}

} // namespace
} // namespace glibview::test
