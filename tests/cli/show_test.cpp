#include "cli/probe_fixture.hpp"

namespace glibview::test::showing {
namespace {

using testing::HasSubstr;

constexpr glm::ivec3 lowest{68, 1, 84}, highest{253, 231, 37}, not_run{92}, nan_mark{255, 0, 255},
    infinity_mark{0, 255, 255};

class Show : public Probing {
protected:
    Show() {
        write_shader(R"(float twice(float level) { return 2. * level; }
        void main() {
            vec2 at = floor(gl_FragCoord.xy);
            float level = 100. + at.x;
            if (at.y > 7.) {
                level = -at.x;
                mat2 turn = mat2(0., 0., at.x, 15.);
            }
            float root = sqrt(at.x - 2.) / (at.y - 3.);
            gl_FragColor = vec4(twice(level), at.y > 11. ? root : 0., 0., 1.);
        })");
    }

    Pixels show(std::vector<std::string> options, bool has_legend = false) const {
        options.insert(options.begin(), {"render", "square.glib", "-o", "out.png"});
        if (!has_legend)
            options.emplace_back("--no-legend");
        const system::ProcessResult result = run(options);
        EXPECT_TRUE(result.succeeded()) << result.errors;
        return read_pixels(folder / "out.png");
    }
};

TEST_F(Show, AScalarSpansTheRampWithItsLastValueInMain) {
    const Pixels picture = show({"--show", "level"});
    EXPECT_EQ(picture.at(15, 15), lowest);
    EXPECT_EQ(picture.at(15, 0), highest);
}

TEST_F(Show, ALineChoosesTheValueThere) {
    const Pixels first = show({"--show", "level:5"});
    EXPECT_EQ(first.at(0, 15), lowest);
    EXPECT_EQ(first.at(15, 15), highest);
    const Pixels second = show({"--show", "level:7"});
    EXPECT_EQ(second.at(0, 15), highest);
    EXPECT_EQ(second.at(0, 0), not_run);
}

TEST_F(Show, AVectorIsRedAndGreenAndItsPartsCanBeChosen) {
    EXPECT_EQ(show({"--show", "at"}).at(3, 15), glm::ivec3(51, 255, 0));
    EXPECT_EQ(show({"--show", "at", "--range", "0,5"}).at(1, 15), glm::ivec3(51, 255, 0));
    EXPECT_EQ(show({"--show", "at.y"}).at(0, 15), highest);
    EXPECT_EQ(show({"--show", "turn[1]"}).at(3, 15), glm::ivec3(51, 255, 0));
}

TEST_F(Show, NanAndInfinityAreMarkedOnRequestAndNeverAffectTheRange) {
    const Pixels plain = show({"--show", "root"});
    EXPECT_EQ(plain.at(0, 8), glm::ivec3(0));
    EXPECT_EQ(plain.at(15, 4), highest);
    const Pixels marked = show({"--show", "root", "--show-nan"});
    EXPECT_EQ(marked.at(0, 8), nan_mark);
    EXPECT_EQ(marked.at(8, 3), infinity_mark);
}

TEST_F(Show, WithNoVariableANanInTheColourDiffersFromOneInAVariable) {
    const Pixels picture = show({"--show-nan"});
    EXPECT_EQ(picture.at(0, 14), nan_mark);
    EXPECT_EQ(picture.at(0, 8), glm::ivec3(150, 60, 170));
    EXPECT_EQ(picture.at(8, 3), glm::ivec3(50, 130, 150));
    EXPECT_EQ(picture.at(8, 5), glm::ivec3(picture.at(8, 5).r)) << "what is sound is grey";
}

TEST_F(Show, AShapeWithoutTheVariableStillHidesWhatIsBehindIt) {
    write_shader("void main() { gl_FragColor = vec4(1.); }", "white.frag");
    write_scene("QuadXY\nFragment white.frag\nProgram White\nQuadXY 1 .5\n");
    const Pixels picture = show({"--show", "at.x"});
    EXPECT_EQ(picture.at(8, 8), glm::ivec3(63));
    EXPECT_EQ(picture.at(0, 8), lowest);
}

TEST_F(Show, TheLegendStandsInTheLowerLeftCorner) {
    const Pixels bare = show({"--show", "at.x", "--size", "400x400"});
    const Pixels explained = show({"--show", "at.x", "--size", "400x400"}, true);
    EXPECT_EQ(explained.at(300, 300), bare.at(300, 300));
    bool has_ramp_end = false;
    for (int x = 0; x < 200; ++x)
        has_ramp_end = has_ramp_end || explained.at(x, 20) == highest;
    EXPECT_TRUE(has_ramp_end);
}

TEST_F(Show, AnExpressionIsComputedAtTheEndOfMainOrAfterALine) {
    EXPECT_EQ(show({"--show", "vec2(abs(level), at.y)", "--range", "0,15"}).at(3, 15),
              glm::ivec3(51, 255, 0));
    EXPECT_EQ(show({"--show", "vec2(twice(level) - 200.):5", "--range", "0,30"}).at(3, 15),
              glm::ivec3(51, 51, 0));
    const Pixels inner = show({"--show", "level < -7. ? 1 : 0:7"});
    EXPECT_EQ(inner.at(15, 15), highest);
    EXPECT_EQ(inner.at(0, 15), lowest);
    EXPECT_EQ(inner.at(0, 0), not_run);
}

TEST_F(Show, AnExpressionFindsTheBlockOrTheStageThatHasItsVariables) {
    const Pixels block = show({"--show", "turn[1].yx", "--range", "0,15"});
    EXPECT_EQ(block.at(3, 15), glm::ivec3(255, 51, 0));
    EXPECT_EQ(block.at(3, 0), not_run);
    EXPECT_LE(color_distance(show({"--show", "gl_Vertex.xy * .5 + .5", "--range", "0,1"}).at(4, 8),
                             as_bytes(glm::vec3(4.5, 8.5, 0) / 16.F)),
              1);
}

TEST_F(Show, AnExpressionSeesMacrosAndAnEarlyReturn) {
    write_shader("#define HALF(x) ((x) * \\\n .5) // Half.\nvoid main() {\nfloat x = floor(gl_FragCoord.x);\n"
                 "gl_FragColor = vec4(1.);\nif (x < 8.) return;\nx = 0.;\n}");
    const Pixels picture = show({"--show", "vec2(HALF(x))", "--range", "0,5"});
    EXPECT_EQ(picture.at(2, 0), glm::ivec3(51, 51, 0));
    EXPECT_EQ(picture.at(9, 0), glm::ivec3(0));
}

TEST_F(Show, TheCostIsTheNumberOfStatementsThatRan) {
    // Six statements always run, counting the `return` of twice(). Two more run in the upper half.
    const Pixels picture = show({"--show-cost", "--range", "6,8"});
    EXPECT_EQ(picture.at(3, 3), lowest);
    EXPECT_EQ(picture.at(3, 12), highest);
    EXPECT_EQ(probe("3,3").at("cost"), 6);
    EXPECT_THAT(run({"probe", "square.glib", "--at", "3,12", "--show-cost"}).output,
                testing::AllOf(HasSubstr("    7  1  12% |"), HasSubstr("In all, 8 statements ran.")));
}

TEST_F(Show, AWrongChoiceSaysWhatThereIsAndWritesNothing) {
    for (const auto& [choice, message] :
         {std::pair("levle", "no shader here gives 'levle' a value; did you mean 'level'?"),
          std::pair("level:6", "'level' gets no value on line 6; it gets one on lines 2, 5, 7"),
          std::pair("1. + sqrt(levle)", "expression:1:11: error: 'levle'"),
          std::pair("length(at", "expression:1:7: error: this '(' is never closed"),
          std::pair("at +", "expression:1:5: error: the expression stops too soon"),
          std::pair("at + vec3(1.)", "expression:1:"), std::pair("level++", "must not change a variable"),
          std::pair("at); discard; (at", "expression:1:3: error: this ')' closes nothing"),
          std::pair("2. * level:99", "no shader here has code on line 99"),
          std::pair("level:x", "'level:x' is not a variable's name, or a name and a line")}) {
        const system::ProcessResult result =
            run({"render", "square.glib", "-o", "out.png", "--show", choice});
        EXPECT_FALSE(result.succeeded());
        EXPECT_THAT(result.errors, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(folder / "out.png"));
    }
}

} // namespace
} // namespace glibview::test::showing
