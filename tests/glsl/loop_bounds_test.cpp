#include "glsl/semantics/loop_bounds.hpp"

#include "glsl/front_end.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace glibview::glsl::loop_bounds_test {
namespace {

/// The bound for a shader with these statements in main(). The uniform `uN` is 10 if `knows_uniforms` is set.
double iterations(const std::string& statements, bool knows_uniforms = false) {
    ProgramSource source;
    source.stages[scene::Stage::vertex] = make_source("a.vert", "void main() { gl_Position = gl_Vertex; }");
    source.stages[scene::Stage::fragment] =
        make_source("a.frag", "#version 330 compatibility\nuniform int uN; const int eight = 8; int global;\n"
                              "void five() { for (int k = 1; k <= 5; k++) global = 0; }\n"
                              "void unused() { for (;;); }\nvoid main() { float x = 0.; " +
                                  statements + " }");
    Diagnostics diagnostics;
    const auto no_includes = [](std::string_view, const Source&) -> Result<Source> {
        return Failure{"none"};
    };
    const ShaderProgram program = analyse(source, no_includes, diagnostics);
    const UniformValues ten = [](std::string_view) { return 10; };
    return LoopBounds(*program.shaders[scene::Stage::fragment], knows_uniforms ? ten : nullptr)
        .total_iterations();
}

TEST(LoopBounds, CountsALoopThatStepsTowardsAConstant) {
    EXPECT_EQ(iterations(""), 0);
    EXPECT_EQ(iterations("for (int i = 1; i <= eight; i++);"), 8);
    EXPECT_EQ(iterations("int i; for (i = 2 * eight; i >= 1; i -= 2);"), 8);
    EXPECT_EQ(iterations("float last = 1.; for (float t = -1.; t <= last; t += .25);"), 9);
    EXPECT_EQ(iterations("for (int i = 1; x < 4. && i <= 20; ++i) x *= x;"), 20);
    EXPECT_EQ(iterations("for (int i = 1; i <= min(uN, 30); ++i);"), 30);
}

TEST(LoopBounds, MultipliesThroughNestsAndCallsAndAddsInTurn) {
    EXPECT_EQ(iterations("five(); five();"), 10);
    EXPECT_EQ(iterations("for (int i = 1; i <= 3; i++) { five(); for (int j = 1; j <= 2; j++) five(); }"),
              3 * (1 + 5 + 2 * (1 + 5)));
}

TEST(LoopBounds, TakesAUniformsValueOnlyIfItIsGiven) {
    const std::string blur = "int radius = uN / 4; for (int i = -radius; i <= radius; i++);";
    EXPECT_EQ(iterations(blur), HUGE_VAL);
    EXPECT_EQ(iterations(blur, true), 5);
}

TEST(LoopBounds, GivesNoBoundToALoopThatMayNotEnd) {
    for (const char* loop :
         {"while (x < 1.);", "for (int i = 0; i < 9; i--);", "for (int i = 0; i < 9; i++) i = 0;",
          "for (global = 0; global < 9; global++) five();", "for (int i = 0; i < 9 || x < 1.; i++);",
          "for (uint i = 9u; i >= 0u; i--);", "for (float t = 0.; t < 1e9; t += 1.);",
          "int n = 3; for (int i = 0; i < n; i++) n++;", "for (int i = 0; i < 9; i += uN / 20);",
          "for (int i = 0, j = 0; i < 9; j++);"})
        EXPECT_EQ(iterations(loop, true), HUGE_VAL) << loop;
}

} // namespace
} // namespace glibview::glsl::loop_bounds_test
