#include "base/diagnostics.hpp"

#include <gtest/gtest.h>

namespace glibview::test::silence {
namespace {

bool is_reported(const std::string& text, Severity severity = Severity::warning, std::size_t offset = 0) {
    Diagnostics diagnostics;
    diagnostics.add({"A message.", {make_source("a", text), offset}, "wrong-w"_code, severity});
    return !diagnostics.all().empty();
}

TEST(Silence, ACommentSilencesItsCodeOnItsLine) {
    for (const char* text : {"x; // glibview: ignore wrong-w", "x; /*glibview:ignore wrong-w*/\r\n",
                             "Sphere # Glibview: Ignore no-divide, wrong-w."}) {
        EXPECT_FALSE(is_reported(text)) << text;
        EXPECT_FALSE(is_reported(text, Severity::note)) << text;
        EXPECT_TRUE(is_reported(text, Severity::error)) << text;
    }
    for (const char* text : {"x; // glibview: ignore no-divide", "x; // glibview: ignore wrong-width",
                             "x; // wrong-w", "x;\n// glibview: ignore wrong-w", "glibview ignore wrong-w"})
        EXPECT_TRUE(is_reported(text)) << text;
}

TEST(Silence, AnyLineSilencesAMessageAboutTheWholeFile) {
    EXPECT_FALSE(is_reported("Sphere\n# glibview: ignore wrong-w\n", Severity::note, Location::whole));
}

} // namespace
} // namespace glibview::test::silence
