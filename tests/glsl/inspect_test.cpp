#include "glsl/front_end.hpp"
#include "glsl/inspect/annotated_source.hpp"
#include "glsl/inspect/instrument.hpp"
#include "glsl/inspect/watch_selector.hpp"

#include <gmock/gmock.h>

namespace glibview::glsl::inspect_test {
namespace {

ShaderProgram program_with(const std::string& fragment) {
    ProgramSource source;
    source.stages[scene::Stage::vertex] = make_source("a.vert", "void main() { gl_Position = gl_Vertex; }");
    source.stages[scene::Stage::fragment] = make_source("a.frag", fragment);
    Diagnostics diagnostics;
    const auto no_includes = [](std::string_view, const Source&) -> Result<Source> {
        return Failure{"none"};
    };
    return analyse(source, no_includes, diagnostics);
}

InstrumentationPlan fragment_plan(const ShaderProgram& program) {
    return plan_of(program, {}, scene::Stage::fragment);
}

TEST(InspectPlan, StatementsThatRunTogetherShareACounter) {
    const InstrumentationPlan straight =
        fragment_plan(program_with("void main() { float a = 1.; a += 1.; a += 1.; }"));
    const InstrumentationPlan longer =
        fragment_plan(program_with("void main() { float a = 1.; a += 1.; a += 1.; a += 1.; }"));
    EXPECT_EQ(longer.counters.size(), straight.counters.size());
    EXPECT_EQ(longer.words, straight.words + 1);
}

TEST(InspectPlan, OnlyTheStartOfALargeArrayIsWatched) {
    const InstrumentationPlan plan =
        fragment_plan(program_with("uniform float uMany[5000]; uniform sampler2D uMaps[4]; void main() {}"));
    ASSERT_EQ(plan.watches.size(), 16);
    EXPECT_EQ(plan.watches.back().name, "uMany[15]");
}

TEST(InspectPlan, ADiscardCountsOnlyWhereMainReachesIt) {
    EXPECT_FALSE(can_discard(program_with("void cut() { discard; } void main() {}")));
    EXPECT_TRUE(can_discard(program_with("void cut() { discard; } void main() { cut(); }")));
}

TEST(InspectChoice, SelectorsMustFitTheType) {
    const InstrumentationPlan plan =
        fragment_plan(program_with("void main() { vec2 v = vec2(0.); mat3 m = mat3(1.); float f = 0.; }"));
    for (const char* name : {"v", "v.t", "v[1]", "m", "m[2]", "m[2].z", "m[2][2]", "f"})
        EXPECT_TRUE(resolve_watch(plan, {name})) << name;
    for (const char* name : {"v.z", "v[2]", "v.xy", "vv", "v.", "m[3]", "m.x", "m[", "f.x", "f[0]"})
        EXPECT_FALSE(resolve_watch(plan, {name})) << name;
}

TEST(InspectChoice, AStructureOffersItsParts) {
    const InstrumentationPlan plan =
        fragment_plan(program_with("struct S { float a; }; void main() { S s = S(1.); }"));
    EXPECT_EQ(explain_missing_watch(std::array{&plan}, {"s"}), "'s' has parts; choose one, such as 's.a'");
}

TEST(InspectChoice, IsANameAndPerhapsALine) {
    EXPECT_EQ(*parse_watch_selector(" taps[ i ] : 12"), (WatchSelector{"taps[i]", 12}));
    for (const char* text : {"", ":3", "a:", "a:0", "a:-1", "a:1.5", "a:99999999999"})
        EXPECT_FALSE(parse_watch_selector(text)) << text;
}

TEST(InspectListing, ValuesReadAsGlslWritesThem) {
    EXPECT_EQ(value_text({BaseType::float_, 2, 2}, std::array{1., 0.123456, -HUGE_VAL, -std::nan("")}, 3),
              "((1, 0.123), (-inf, NaN))");
    EXPECT_EQ(value_text({BaseType::integer}, std::array{16777217.}, 3), "16777217");
    EXPECT_EQ(value_text({BaseType::boolean, 2}, std::array{1., 0.}, 3), "(true, false)");
}

} // namespace
} // namespace glibview::glsl::inspect_test
