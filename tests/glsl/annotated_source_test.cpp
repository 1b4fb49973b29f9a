#include "glsl/trace/annotated_source.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

TEST(AnnotatedSource, EachControlInALineIsOneBlank) {
    EXPECT_EQ(glsl::printable_line("a\xC2\x9B\x9B\tÛ\x1B\nz\r"), "a   Û  z");
}

} // namespace
} // namespace glibview::test
