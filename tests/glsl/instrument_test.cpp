#include "glsl/front_end.hpp"
#include "glsl/instrument/instrument.hpp"
#include "glsl/instrument/search_focus.hpp"
#include "glsl/instrument/watch_selector.hpp"
#include "glsl/trace/annotated_source.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::glsl::instrument_test {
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

SiteTable fragment_sites(const ShaderProgram& program) {
    return find_sites(program, {}, scene::Stage::fragment);
}

TEST(InspectPlan, AStatementWithAValueNeedsOnlyOneTap) {
    const auto taps = [](const std::string& fragment) {
        return instrument(program_with(fragment), {}, base_version, {InstrumentMode::steps})
            ->layout.sites.size();
    };
    EXPECT_EQ(taps("void main() { float a = 1.; a += 1.; a += 1.; }"),
              taps("void main() { float a = 1.; a += 1.; }") + 1);
}

TEST(InspectPlan, OnlyTheStartOfALargeArrayIsListed) {
    std::vector<Site> sites =
        fragment_sites(program_with("uniform float uMany[5000]; uniform sampler2D uMaps[4]; void main() {}"))
            .sites;
    std::erase_if(sites, [](const Site& site) { return !site.is_listed; });
    ASSERT_EQ(sites.size(), 16);
    EXPECT_EQ(sites.back().name, "uMany[15]");
}

TEST(InspectPlan, ASearchRecordsFewExpressionsHoweverManyCallsThereAre) {
    // A driver inlines f0 4,096 times.
    std::string text = "float f0(float x) { return fract(x * 17.); }\n";
    for (int level = 1; level <= 12; ++level)
        text += fmt::format("float f{0}(float x) {{ return f{1}(x) + f{1}(2. * x); }}\n", level, level - 1);
    SearchFocus focus(std::make_shared<ShaderProgram>(
                          program_with(text + "void main() { gl_FragColor = vec4(f12(gl_FragCoord.x)); }")),
                      scene::Stage::fragment);
    const auto shader = [&]() -> const Shader& { return *focus.program()->shaders[scene::Stage::fragment]; };
    const auto records = [&](auto test) {
        return std::ranges::find_if(focus.operands(),
                                    [&](Index index) { return test(shader().expressions[index]); });
    };
    const auto is_fract = [](const Expression& call) { return call.calls("fract"); };
    EXPECT_EQ(records(is_fract), focus.operands().end());
    ASSERT_TRUE(focus.widen(*records([&](const Expression& call) {
        return call.function != none &&
               shader().functions[call.function].name.find("call") == std::string_view::npos;
    })));
    EXPECT_NE(records(is_fract), focus.operands().end());
    EXPECT_LT(focus.operands().size(), 1000);
}

TEST(InspectPlan, ADiscardCountsOnlyWhereMainReachesIt) {
    EXPECT_FALSE(can_discard(program_with("void cut() { discard; } void main() {}")));
    EXPECT_TRUE(can_discard(program_with("void cut() { discard; } void main() { cut(); }")));
}

TEST(InspectChoice, SelectorsMustFitTheType) {
    const SiteTable plan =
        fragment_sites(program_with("void main() { vec2 v = vec2(0.); mat3 m = mat3(1.); float f = 0.; }"));
    for (const char* name : {"v", "v.t", "v[1]", "m", "m[2]", "m[2].z", "m[2][2]", "f"})
        EXPECT_TRUE(resolve_watch(plan, {name})) << name;
    for (const char* name : {"v.z", "v[2]", "v.xy", "vv", "v.", "m[3]", "m.x", "m[", "f.x", "f[0]"})
        EXPECT_FALSE(resolve_watch(plan, {name})) << name;
}

TEST(InspectChoice, AStructureOffersItsParts) {
    const SiteTable plan =
        fragment_sites(program_with("struct S { float a; }; void main() { S s = S(1.); }"));
    EXPECT_EQ(explain_missing_watch(std::array{&plan}, {"s"}), "'s' has parts; choose one, such as 's.a'");
}

TEST(InspectChoice, IsANameAndPerhapsALine) {
    EXPECT_EQ(*parse_watch_selector(" taps[ i ] : 12"), (WatchSelector{"taps[ i ]", 12}));
    EXPECT_EQ(*parse_watch_selector("a ? 1 : 2"), WatchSelector{"a ? 1 : 2"});
    EXPECT_EQ(*parse_watch_selector("a ? 1 : 2:7"), (WatchSelector{"a ? 1 : 2", 7}));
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
} // namespace glibview::glsl::instrument_test
