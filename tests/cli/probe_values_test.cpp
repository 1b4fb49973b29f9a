#include "cli/probe_fixture.hpp"

#include <fmt/format.h>

namespace glibview::test::probed_values {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::IsEmpty;

class ProbedValues : public Probing {
protected:
    /// Returns "line name value" for each value, with " xN" if the line ran several times.
    std::vector<std::string> values_in(const std::string& shader,
                                       const std::vector<std::string>& options = {}) {
        write_shader(shader);
        answer = probe("4,8", options);
        std::vector<std::string> rows;
        for (const json& value : answer.at("values")) {
            const int count = value.at("count");
            rows.push_back(fmt::format("{} {} {}{}", value.at("line").get<int>(),
                                       value.at("name").get<std::string>(), value.at("value").dump(),
                                       count > 1 ? fmt::format(" x{}", count) : ""));
        }
        return rows;
    }

    std::vector<int> lines_that_ran(int times) const {
        std::vector<int> lines;
        for (const json& line : answer.at("lines")) {
            if (line.at("count") == times)
                lines.push_back(line.at("line"));
        }
        return lines;
    }

    json answer;
};

TEST_F(ProbedValues, EveryTypeIsExact) {
    EXPECT_THAT(values_in(R"(uniform int uFour = 4; void main() {
        int x = uFour;
        int big = 2147483643 + x, low = -big - 1;
        uint all = 0xFFFFFFFBu + uint(x);
        bvec2 truths = bvec2(x == 4, x == 5);
        ivec3 whole = ivec3(-x, 16777217, 0);
        float tenth = .1;
        double third = 1.lf / (x - 1);
        mat2x3 wide = mat2x3(1, 2, 3, x, 5, 6);
        gl_FragColor = vec4(2., -1., .5, 1.);
    })"),
                ElementsAre("2 uFour 4", "3 x 4", "4 big 2147483647", "4 low -2147483648", "5 all 4294967295",
                            "6 truths [true,false]", "7 whole [-4,16777217,0]", "8 tenth 0.1",
                            "9 third 0.3333333333333333", "10 wide [[1.0,2.0,3.0],[4.0,5.0,6.0]]",
                            "11 gl_FragColor [2.0,-1.0,0.5,1.0]"));
    EXPECT_EQ(answer.at("color"), json::parse("[2, -1, 0.5, 1]"));
}

TEST_F(ProbedValues, AZeroKeepsItsSignAmongOtherConstants) {
    std::string shader = "void main() {\nivec4 zeros = ivec4(0);\n";
    for (int i = 0; i < 5; ++i)
        shader += "gl_FragColor = vec4(-1.);\n";
    values_in(shader + "}");
    EXPECT_EQ(value_of(answer, "zeros"), json::parse("[0, 0, 0, 0]"));
}

TEST_F(ProbedValues, AnElementThatWasNeverSetSpoilsNoOtherValue) {
    EXPECT_THAT(
        values_in(
            "void fill(out float x) { x = 9.; }\nvoid main() {\nfloat a[20];\nint n = 18;\nfill(a[n]);\n"
            "gl_FragColor = vec4(a[18]);\n}"),
        testing::IsSupersetOf({"2 x 9.0", "5 n 18", "7 gl_FragColor [9.0,9.0,9.0,9.0]"}));
}

TEST_F(ProbedValues, NanAndInfinitySurvive) {
    EXPECT_THAT(values_in(R"(uniform float uLess = -1., uZero = 0.;
    void main() {
        vec3 odd = vec3(sqrt(uLess), 1. / uZero, uLess / uZero);
        gl_FragColor = vec4(odd, 1.);
    })"),
                ElementsAre("2 uLess -1.0", "2 uZero 0.0", R"(4 odd ["NaN","Infinity","-Infinity"])",
                            R"(5 gl_FragColor ["NaN","Infinity","-Infinity",1.0])"));
    EXPECT_EQ(answer.at("color").at(0), "NaN");
}

TEST_F(ProbedValues, LoopsGiveTheirLastValuesAndCounts) {
    EXPECT_THAT(values_in(R"(void main() {
        int sum = 0;
        for (int i = 0; i < 10; i++) {
            if (i == 1) continue;
            if (i == 4)
                break;
            sum += i;
        }
        while (sum-- > 3) ;
        do sum += 2;
        while (sum < 7);
        for (int never = 0; never < 0; never++)
            sum = 0;
        gl_FragColor = vec4(1.);
    })"),
                ElementsAre("3 sum 0", "4 i 4 x5", "5 if false x5", "6 if true x4", "8 sum 5 x3",
                            "10 sum 2 x3", "11 sum 8 x3", "12 while false x3",
                            "15 gl_FragColor [1.0,1.0,1.0,1.0]"));
    EXPECT_THAT(lines_that_ran(0), ElementsAre(14));
    EXPECT_THAT(lines_that_ran(5), ElementsAre(4, 5));
}

TEST_F(ProbedValues, FunctionsShowParametersResultsAndEarlyReturns) {
    EXPECT_THAT(values_in(R"(float unused(float a) { return a; }
    bool halve(int whole, out int part, inout int calls) {
        calls++;
        part = whole / 2;
        if (whole > 5)
            return true;
        return false;
    }
    void main() {
        int part, calls = 0;
        halve(20, part, calls);
        if (halve(part, part, calls)) {
            gl_FragColor = vec4(part);
            return;
        }
        gl_FragColor = vec4(0.);
    })"),
                ElementsAre("3 whole 10 x2", "3 calls 1 x2", "4 calls 2 x2", "5 part 5 x2", "6 if true x2",
                            "7 return true x2", "11 calls 0", "12 part 10", "12 calls 1", "13 part 5",
                            "13 calls 2", "13 if true", "14 gl_FragColor [5.0,5.0,5.0,5.0]"));
    EXPECT_THAT(lines_that_ran(0), ElementsAre(2, 8, 17));
}

TEST_F(ProbedValues, BranchesAndSwitchesRunOnlyTheirOwnLines) {
    EXPECT_THAT(values_in(R"(uniform int uCase = 1;
    void main() {
        int n = 0;
        switch (uCase) {
        case 0: n += 1; break;
        case 1: n += 10;
        case 2: n += 100; break;
        default: n += 1000;
        }
        if (n < 0) n = 1;
        else if (n > 100) if (n > 200) n = 2; else n = 3;
        else n = 4;
        gl_FragColor = vec4(n);
    })"),
                ElementsAre("2 uCase 1", "4 n 0", "5 switch 1", "7 n 10", "8 n 110", "11 if false",
                            "12 if true", "12 if false", "12 n 3", "14 gl_FragColor [3.0,3.0,3.0,3.0]"));
    EXPECT_THAT(lines_that_ran(0), ElementsAre(6, 9, 13));
}

TEST_F(ProbedValues, ShadowedNamesKeepTheirOwnValues) {
    EXPECT_THAT(values_in(R"(int n = 1;
    void main() {
        n += 1;
        {
            vec2 n = vec2(n++);
            float uvec4 = n.x, floatBitsToUint = 7.;
        }
        gl_FragColor = vec4(n);
    })"),
                ElementsAre("4 n 2", "6 n [2.0,2.0]", "7 uvec4 2.0", "7 floatBitsToUint 7.0",
                            "9 gl_FragColor [3.0,3.0,3.0,3.0]"));
}

TEST_F(ProbedValues, WritesThroughSwizzlesIndicesAndMembersHappenOnce) {
    EXPECT_THAT(values_in(R"(struct Ray { vec2 origin; int sample; };
    void main() {
        vec3 v = vec3(0.);
        v.zx = vec2(1., 2.);
        int i = 1;
        v[i++] += 5.;
        float many[100];
        many[i++] = 9.;
        Ray rays[2];
        rays[0] = Ray(v.xy, i);
        rays[0].origin.y *= 2.;
        Ray copy = rays[0];
        gl_FragColor = vec4(copy.origin, many[2], i);
    })"),
                ElementsAre("4 v [0.0,0.0,0.0]", "5 v [2.0,0.0,1.0]", "6 i 1", "7 v [2.0,5.0,1.0]", "7 i 2",
                            "9 many[i++] 9.0", "9 i 3", "11 rays[0].origin [2.0,5.0]", "11 rays[0].sample 3",
                            "12 rays[0].origin.y 10.0", "13 copy.origin [2.0,10.0]", "13 copy.sample 3",
                            "14 gl_FragColor [2.0,10.0,9.0,3.0]"));
}

TEST_F(ProbedValues, MacrosAndIncludesHaveTheirOwnPlaces) {
    folder.write("twice.glsl", "int twice(int n) {\n    return 2 * n;\n}\n");
    EXPECT_THAT(values_in(R"(#include "twice.glsl"
    #define v 3
    #define BUMP(x) x += v; x = twice(x)
    #define REPEAT(n) for (int k = 0; k < n; ++k)
    void main() {
        int total = 1;
        BUMP(total);
    #if 0
        total = 0;
    #endif
        REPEAT(2) total++;
        gl_FragColor = vec4(total);
    })"),
                ElementsAre("7 total 1", "8 total 4", "8 total 8", "12 k 1 x2", "12 total 10 x2",
                            "13 gl_FragColor [10.0,10.0,10.0,10.0]", "1 n 4", "2 return 8"));
    EXPECT_EQ(answer.at("values").back().at("file"), "twice.glsl");
}

TEST_F(ProbedValues, InputsBuiltInsAndDerivativesAreThoseOfThePixel) {
    write_scene("Color 1 .5 0\nQuadXY\n");
    values_in(R"(in vec2 vST;
    vec2 doubled = 2. * vST;
    void main() {
        vec2 slope = vec2(dFdx(gl_TexCoord[0].s), dFdy(doubled.t));
        gl_FragColor = gl_Color * gl_FrontMaterial.shininess;
    })");
    EXPECT_NEAR(value_of(answer, "vST").at(0), 4.5 / 16, 1e-6);
    EXPECT_NEAR(value_of(answer, "doubled").at(1), 17. / 16, 1e-6);
    EXPECT_NEAR(value_of(answer, "gl_TexCoord[0]").at(1), 8.5 / 16, 1e-6);
    EXPECT_NEAR(value_of(answer, "slope").at(0), 1. / 16, 1e-6);
    EXPECT_NEAR(value_of(answer, "slope").at(1), 2. / 16, 1e-6);
    EXPECT_NEAR(value_of(answer, "gl_Color").at(1), 0.5, 1e-6);
    EXPECT_EQ(value_of(answer, "gl_FrontMaterial.shininess"), 8);
}

TEST_F(ProbedValues, ADiscardedFragmentIsListedOnlyWhenAskedFor) {
    const std::string shader = R"(uniform int uLimit = 2;
    int march() {
        for (int steps = 0; ; ++steps)
            if (steps > uLimit) discard;
        return 0;
    }
    void main() {
        int before = 1;
        int after = march();
        gl_FragColor = vec4(after);
    })";
    EXPECT_THAT(values_in(shader), IsEmpty());
    EXPECT_EQ(answer.at("program"), nullptr);
    EXPECT_THAT(values_in(shader, {"--discarded"}),
                ElementsAre("2 uLimit 2", "4 steps 3 x4", "5 if true x4", "9 before 1"));
    EXPECT_EQ(answer.at("color"), nullptr);
    EXPECT_THAT(lines_that_ran(0), ElementsAre(6, 11));
}

TEST_F(ProbedValues, ACounterThatOutlastsItsLoopHasTheValueThatEndedIt) {
    EXPECT_THAT(values_in("void main() {\nint n;\nfor (n = 0; n < 5; n++) {}\ngl_FragColor = vec4(1.);\n}"),
                testing::Contains("4 n 5 x6"));
    EXPECT_THAT(
        run({"render", "square.glib", "--show", "n", "--range", "4,5", "--no-legend", "-o", "n.png"}).errors,
        IsEmpty());
    EXPECT_EQ(read_pixels(folder / "n.png").at(8, 8), glm::ivec3(253, 231, 37)); // The top of the scale.
}

TEST_F(ProbedValues, EachElementThatALineWritesIsListed) {
    EXPECT_THAT(values_in("void main() {\nfloat a[40];\na[3] = a[30] = 8.;\na[30]++;\nfloat b = --a[30] + "
                          "a[3]--;\ngl_FragColor = vec4(b);\n}"),
                testing::IsSupersetOf(
                    {"4 a[3] 8.0", "4 a[30] 8.0", "5 a[30] 9.0", "6 a[30] 8.0", "6 a[3] 7.0", "6 b 16.0"}));
}

TEST_F(ProbedValues, ALoopThatTheDriverCutsShortIsMentioned) {
    write_shader("uniform int uMore;\nvoid main() {\nfloat x = 0.;\nfor (int i = 0; i < 80000 + uMore; i++) "
                 "x += 1.;\ngl_FragColor = vec4(x, 0., 0., 1.);\n}");
    const system::ProcessResult result = run({"probe", "square.glib", "--at", "4,4"});
    EXPECT_THAT(result.output + result.errors,
                testing::AnyOf(testing::HasSubstr("(80000, 0, 0, 1)"),
                               testing::ContainsRegex("square.frag:5:1: [a-z]+: this loop")));
}

TEST_F(ProbedValues, AShaderWithItsOwnOutputsAndManyValuesIsReadWhole) {
    std::string shader = "out vec3 color;\nvoid main() {\nmat4 m = mat4(0.);\n";
    for (int i = 0; i < 20; ++i)
        shader += "m[3][3] += 1.;\n";
    values_in(shader + "color = vec3(m[3][3]);\n}");
    for (int i = 0; i <= 20; ++i)
        EXPECT_EQ(answer.at("values").at(i).at("value").at(3).at(3), i);
    EXPECT_EQ(answer.at("color"), json::parse("[20, 20, 20, 1]"));
}

} // namespace
} // namespace glibview::test::probed_values
