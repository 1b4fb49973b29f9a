#include "built_scene.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/save_values.hpp"

namespace glibview::test {
namespace {

/// Evaluates an expression as the x of a Translate that follows the lines in `above`.
float worked_out(const std::string& number, const std::string& above = "", double seconds = 0,
                 const scene::Values& values = {}) {
    const scene::Scene scene = clean_scene(above + "\nTranslate " + number + " 0 0\nBox");
    const scene::EvaluatedScene evaluated(scene, seconds, values);
    EXPECT_TRUE(evaluated.status()) << number;
    return evaluated.model(scene.draws.at(0))[3].x;
}

TEST(Expressions, AreGlslsOnFloats) {
    const std::vector<std::pair<std::string, float>> rows{{"1 + 2 * 3", 7},
                                                          {"(1 + 2) * 3", 9},
                                                          {"1/2", .5},
                                                          {"8 - 3 - 2", 3},
                                                          {"8 / 4 / 2", 1},
                                                          {"2*-3", -6},
                                                          {"- -2", 2},
                                                          {"1e-1 + .5f + 2.", 2.6},
                                                          {"1 < 2", 1},
                                                          {"2 <= 1", 0},
                                                          {"1 < 2 == 2 > 1", 1},
                                                          {"1 != 1", 0},
                                                          {"1 || 0 && 0", 1},
                                                          {"!true ^^ true", 1},
                                                          {"0 ? 1 : 0 ? 2 : 3", 3},
                                                          {"1 > 0 ? 4 : sqrt(-1)", 4},
                                                          {"mod(-1, 3)", 2},
                                                          {"7 % 4", 3},
                                                          {"fract(-.25)", .75},
                                                          {"sin(PI / 6)", .5},
                                                          {"degrees(atan(1, -1))", 135},
                                                          {"degrees(atan(1))", 45},
                                                          {"pow(2, 10)", 1024},
                                                          {"mix(2, 4, .25)", 2.5},
                                                          {"step(1, 1)", 1},
                                                          {"smoothstep(1, 3, 1.5)", .15625},
                                                          {"clamp(7, 0, 5)", 5},
                                                          {"sign(-3)", -1},
                                                          {"roundEven(2.5)", 2},
                                                          {"int(-2.7)", -2},
                                                          {"min(1/0, 3)", 3},
                                                          {"inversesqrt(4)", .5},
                                                          {"log2(exp2(3))", 3}};
    for (const auto& [text, value] : rows)
        EXPECT_FLOAT_EQ(worked_out("$(" + text + ")"), value) << text;
}

TEST(Expressions, RandomIsAFixedHash) {
    // SplitMix64's first output from the seed 0 starts with these bits.
    EXPECT_EQ(worked_out("$(random(0))"), 0xE220A8 / 16777216.F);
    EXPECT_EQ(worked_out("$(random(-0))"), worked_out("$(random(0))"));
    std::array<int, 4> quarters{};
    for (const scene::Draw& draw : clean_scene("For i 1 2000\nColor $(random(i)) 0 0\nBox\nEndFor").draws)
        ++quarters.at(static_cast<std::size_t>(4 * draw.state.color.value_or(glm::vec4(1)).r));
    EXPECT_THAT(quarters, testing::Each(testing::AllOf(testing::Gt(440), testing::Lt(560))));
}

TEST(Expressions, NameVariablesAndTheClock) {
    const std::string variables = "Variable a <0 2 5>\nVariable c {.1 .2 .3}\nVariable v [4 5 6 7 8]\n"
                                  "Variable on <true>\nVariable twice $(2 * a)\n";
    EXPECT_EQ(worked_out("$a", variables), 2);
    EXPECT_EQ(worked_out("-$a", variables), -2);
    EXPECT_EQ(worked_out("$c.g", variables), .2F);
    EXPECT_EQ(worked_out("$(c.a + v.z + v[4] + $on)", variables), 16);
    EXPECT_EQ(worked_out("$twice", variables, 0, {{scene::variable_key("a"), {3}}}), 6);
    EXPECT_EQ(worked_out("$twice", variables, 0, {{scene::variable_key("twice"), {1}}}), 1);
    EXPECT_EQ(worked_out("$(Timer + u_time)", "Timer 4", 5), 5.25);
    EXPECT_EQ(worked_out("$twice", variables + "Keytimes a 0 0 2 4", 1), 4);
    EXPECT_EQ(worked_out("$a", variables + "Keytimes a 0 0 2 4", 1, {{scene::variable_key("a"), {3}}}), 3);
}

TEST(Expressions, ReadAsTheRestOfAFileDoes) {
    EXPECT_EQ(worked_out("$(1 + \\ # one\n# a comment\n  2)"), 3);
    EXPECT_EQ(worked_out("$(4 \xE2\x88\x92 1)"), 3);
    EXPECT_EQ(clean_scene("#+ Variable a 2\nglTranslatef($a, $(max(a, 3)), 0); Box").draws[0].model[3].y, 3);
    const scene::Scene scene =
        clean_scene("Color <1 0 0>\nTranslate(1, 2, 3)\nObj $a.obj\nObj $(old).obj\nTexture2D 5 $b.bmp");
    EXPECT_EQ(std::get<scene::shape::ModelFile>(scene.draws[0].shape).file.name, "$a.obj");
    EXPECT_EQ(std::get<scene::shape::ModelFile>(scene.draws[1].shape).file.name, "$(old).obj");
    EXPECT_EQ(scene.textures[0].files.at(0).name, "$b.bmp");
}

TEST(Expressions, MistakesAreLocatedAndExplained) {
    const std::string above = "Variable speed <0 1 2>\nVariable v [1 2]\n";
    const std::vector<std::pair<std::string, std::string>> rows{
        {"Scale $(2 * sped)", "3:13: error: unknown name 'sped'; did you mean 'speed'?"},
        {"Scale $late\nVariable late 1", "3:8: error: unknown name 'late'"},
        {"Translate $(1 + 2 0 0", "3:12: error: this '(' has no ')'"},
        {"Translate 0 0 $(sin(1)", "3:16: error: this '(' has no ')'"},
        {"Program P a [1 $(2 3]", "3:17: error: this '(' has no ')'"},
        {"Scale $(1 +)", "3:12: error: a number or a name is missing before ')'"},
        {"Scale $(2 speed)", "3:11: error: an operator is missing before 'speed'"},
        {"Scale $(1 ? 2)", "3:11: error: this '?' has no ':'"},
        {"Scale $(2^3)", "3:10: error: an expression has no '^'"},
        {"Scale $speed*2", "3:13: error: '*' is outside the expression; write '$(speed*2)'"},
        {"Scale $(sinn(1))", "3:9: error: unknown function 'sinn'; did you mean 'sin"},
        {"Scale $(pow(1))", "3:9: error: 'pow' takes 2 arguments, not 1"},
        {"Scale $(1 + sqrt(1 - 2))", "3:13: error: this is sqrt(-1), which is NaN"},
        {"Scale $(1 / 0)", "3:9: error: this is 1 / 0, which is infinite"},
        {"Scale $v", "3:8: error: 'v' has several numbers; choose one, as with 'v.x'"},
        {"Scale $v.z", "3:8: error: 'v' has only 2 numbers"},
        {"Color $v", "3:1: error: Color has too few numbers"},
        {"Sphere $speed",
         "3:9: error: 'speed' can change from frame to frame, but Sphere takes only what is known"},
        {"Texture2D 5 $(64 + Timer) 64", "3:20: error: 'Timer' follows the clock, but Texture2D takes only"},
        {"For i 1 $u_time\nScale $i\nEndFor", "3:10: error: 'u_time' follows the clock, but For takes only"},
        {"Variable d $(2 * speed)\nBox $d", "4:6: error: 'd' can change"},
        {"Variable n 2\nVariable m $n\nKeytimes n 0 1 1 2\nBox $m", "6:6: error: 'm' can change"},
        {"Box $v.x\nKeytimes v 0 [1 2]", "4:10: error: 'v' can't have Keytimes"},
        {"Sphere 1 $(1e6)", "3:10: error: Sphere's slices must be from 1 to the limit of 100000, not 1e+06"},
        {"Variable speed 2", "3:10: error: line 1 already has a Variable called 'speed'"},
        {"Variable w\nScale $w", "3:1: error: Variable lacks its value"},
        {"Scale $(" + std::string(2000, '(') + ")", "3:7: error: this expression is longer than the limit"}};
    for (const auto& [text, start] : rows)
        expect_only(above + text, start);
}

TEST(Expressions, AFrameThatHasNoValueFailsAtItsCause) {
    const scene::Scene scene =
        clean_scene("Variable a <-1 1 1>\nVariable root $(sqrt(a))\nScale $(1 + root)\nBox");
    const scene::EvaluatedScene evaluated(scene, 0, {{scene::variable_key("a"), {-1}}});
    ASSERT_FALSE(evaluated.status());
    EXPECT_EQ(evaluated.status().failure().where.text(), "sqrt(a)");
    EXPECT_EQ(evaluated.status().error(), "this is sqrt(-1), which is NaN, not a number");
    EXPECT_EQ(worked_out("$(1 / u_time)", "", 4), .25);
}

TEST(Expressions, TransformsStayFunctionsOfTheFrame) {
    const scene::Scene scene =
        clean_scene("Timer 4\nTranslate 0 0 5\nPushMatrix\nRotate $(360 * Timer) 0 0 1\n"
                    "Translate 2 0 0\nBox\nPopMatrix\nBox");
    EXPECT_EQ(moved(scene.draws[0].model, {0, 0, 0}), glm::ivec3(2, 0, 5));
    const scene::EvaluatedScene later(scene, 1, {});
    EXPECT_EQ(moved(later.model(scene.draws[0]), {0, 0, 0}), glm::ivec3(0, 2, 5));
    EXPECT_EQ(moved(later.model(scene.draws[1]), {1, 0, 0}), glm::ivec3(1, 0, 5));
    EXPECT_TRUE(scene.follows_clock());
    EXPECT_FALSE(clean_scene("Variable a <0 1 2>\nScale $a").follows_clock());
}

TEST(Expressions, AVariableThatAMeshDependsOnIsFrozen) {
    const std::string text = "Variable n 3\nFor i 1 $n\nTranslate $n 0 0\nBox\nEndFor";
    const scene::Scene scene = clean_scene(text);
    EXPECT_EQ(scene.draws.size(), 3U);
    EXPECT_EQ(scene::EvaluatedScene(scene, 0, {{scene::variable_key("n"), {9}}}).model(scene.draws[0])[3].x,
              3);
    EXPECT_EQ(clean_scene(text, {{scene::variable_key("n"), {5}}}).draws.size(), 5U);
}

TEST(Expressions, SavingWritesAVariableAndKeepsAnExpression) {
    const scene::Scene scene = clean_scene("#+ Variable a <0 1 2> # note\nProgram P b $a c {$a 0 0}");
    const scene::EditedScene edited = scene::with_values(
        scene, {{scene::variable_key("a"), {1.5}}, {{"P", 1, "b"}, {7}}, {{"P", 1, "c"}, {1, .5, 0}}});
    EXPECT_EQ(edited.text, "#+ Variable a <0 1.5 2> # note\nProgram P b $a c {$a 0.5 0}");
    EXPECT_THAT(edited.left_out, testing::ElementsAre("b"));
}

} // namespace
} // namespace glibview::test
