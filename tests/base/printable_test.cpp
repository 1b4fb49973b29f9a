#include "base/printable.hpp"

#include "base/diagnostics.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(Printable, NoControlGetsThrough) {
    EXPECT_EQ(printable("a\x1B[2J\r\x7F\tb\n"), "a?[2J??    b\n");
    for (int code = 0x80; code <= 0x9F; ++code) {
        const std::string byte(1, static_cast<char>(code));
        EXPECT_EQ(printable("<" + byte + "\xC2" + byte + ">"), "<?\?>") << code;
    }
}

TEST(Printable, CharactersKeepTheirOwnBytes) {
    for (const char* text : {"\xC2\xA0", "Û", "’", "😀", "\xF4\x8F\xBF\xBF", "Latin-1 caf\xE9"})
        EXPECT_EQ(printable(text), text);
}

TEST(Printable, BrokenUtf8HidesNoControl) {
    EXPECT_EQ(printable("\xE2\x9B"), "\xE2?");
    EXPECT_EQ(printable("\xE2\x9B[2J"), "\xE2?[2J");
    EXPECT_EQ(printable("\xC2\xC2\x9B"), "\xC2?");
    EXPECT_EQ(printable("\xC0\x9B"), "\xC0?") << "an overlong escape";
    EXPECT_EQ(printable("\xE0\x82\x9B"), "\xE0??");
    EXPECT_EQ(printable("\xED\xA0\x9B"), "\xED\xA0?") << "a surrogate";
    EXPECT_EQ(printable("\xF4\x90\x80\x9B"), "\xF4???") << "past Unicode's end";
}

TEST(Printable, ADiagnosticShowsNoControlFromItsFile) {
    const Source source = make_source("a.glib", "\xC2\x9B x \x9D\n");
    EXPECT_EQ(to_string(Diagnostic{"no '\xC2\x9B'", line_location(source, 1), {}}),
              "a.glib:1:1: error: no '?'\n    1 | ? x ?\n      | ^~~~~\n");
}

TEST(Printable, JsonKeepsItsMeaning) {
    EXPECT_EQ(printable_json("[\n\t\"Û\xC2\x9B\x7F\\n\"]"), "[\n\t\"Û\\u009b\\u007f\\n\"]");
}

} // namespace
} // namespace glibview::test
