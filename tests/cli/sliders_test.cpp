#include "cli/class_fixture.hpp"

namespace glibview::test::sliders {
namespace {

using testing::HasSubstr;

TEST_F(Class, AControlsEffectIsTheMostThatItChanges) {
    folder.write("a.glib", "WindowSize 16 16\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nFragment a.frag\n"
                           "Program P uAmp <0 0 1> uFreq <1 2 9> uTurn <0 0 360> uSpeed <0 1 2> uOn <false> "
                           "uTint {1 1 1} uIdle <0 0 1> uAbsent <0 0 1> uFixed 1\nQuadXY 0 1\n");
    folder.write("a.frag", R"(uniform float uAmp, uFreq, uTurn, uSpeed, uIdle, uFixed, Timer;
        uniform bool uOn;
        uniform vec4 uTint;
        void main() {
            float row = gl_FragCoord.y;
            vec3 color = vec3(.1 + min(uIdle, 0.));
            if (row < 8.) color.r = uAmp * uFreq / 9.;
            else if (row < 12.) color.g = .5 + .5 * cos(4. * radians(uTurn));
            else if (row < 14.) color.b = uSpeed * Timer;
            else if (uOn) color = uTint.rgb;
            gl_FragColor = vec4(color, uFixed);
        })");
    check({"a.glib", "--sliders", "--report=r"});
    std::vector<nlohmann::json> effects;
    for (const auto& parameter : scenes[0]["parameters"])
        effects.push_back(parameter.at("effect"));
    EXPECT_EQ(nlohmann::json(effects),
              nlohmann::json::parse("[0.5, 0.5, 0.25, 0.125, 0.125, 0.125, 0, 0, null]"));
    EXPECT_THAT(csv, HasSubstr(",uIdle uAbsent,"));
    EXPECT_THAT(ran.errors, HasSubstr("NO EFFECT a.glib (uIdle, uAbsent)\n"));
    EXPECT_THAT(folder.read("r/index.html"),
                HasSubstr("uFreq</span> changes 50% of the picture, with uAmp = 1</figcaption>"
                          "<div class=\"strip\" style=\"--stills:5\">"));
}

TEST_F(Class, AVariableIsTriedInExpressionsAndInShaders) {
    folder.write("a.glib",
                 "WindowSize 16 16\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\n"
                 "Variable reach <0 0 1>\nVariable way <-1 1 1>\nVariable uRed <0 1 1>\n"
                 "Variable idle <true>\nVariable count 2\nFragment a.frag\n"
                 "For i 1 $count\nProgram P\nTranslate $(reach * way / 4) 0 0\nEndFor\nQuadXY 0 .5\n");
    folder.write("a.frag", "uniform float uRed; void main() { gl_FragColor = vec4(uRed, 1., 0., 1.); }");
    check({"a.glib", "--sliders", "--report=r"});
    std::vector<nlohmann::json> effects;
    for (const auto& parameter : scenes[0]["parameters"])
        effects.push_back(parameter.at("effect"));
    EXPECT_EQ(nlohmann::json(effects), nlohmann::json::parse("[0.25, 0.5, 0.25, 0, null]"));
    EXPECT_THAT(folder.read("r/index.html"), HasSubstr("<h4>Variables</h4>"));
}

TEST_F(Class, AValueThatCannotBeDrawnIsSkipped) {
    folder.write("a.glib", camera + "Variable size <0 1 2>\nScale $(1 / size)\nSphere .5\n");
    check({"a.glib", "--sliders"});
    EXPECT_GT(scenes[0]["parameters"][0]["effect"], 0.1);
}

TEST_F(Class, ASliderThatNeedsSeveralOthersIsFoundToWork) {
    folder.write("a.frag",
                 "uniform bool uA, uB, uC; uniform int uMode; uniform float uK, uL;\n"
                 "void main() { gl_FragColor = vec4(uA && !uB ? uK : .1, uMode == 2 && uB && uC ? uL : 1., "
                 "uA ? 1. : .5, 1.); }");
    folder.write("a.glib", camera +
                               "Fragment a.frag\nProgram P uA <false> uB <true> uC <false> uMode <0 0 3> "
                               "uK <0 .5 1> uL <0 .5 1>\nSphere\n");
    check({"a.glib", "--sliders", "--report=r"});
    for (const auto& parameter : scenes[0]["parameters"])
        EXPECT_GT(parameter["effect"], 0.1) << parameter["name"];
    EXPECT_THAT(folder.read("r/index.html"), HasSubstr("with uA = true, uB = false</figcaption>"));
}

TEST_F(Class, AnIdleSliderIsToldFromOneThatMovesWithItInTheSearch) {
    folder.write(
        "a.frag",
        "uniform bool uA, uB; uniform float uIdle, uK, uUnread;\n"
        "void main() { gl_FragColor = vec4(uA && !uB ? uK : .1, min(uIdle, 0.), uA ? 1. : .5, 1.); }");
    folder.write("a.glib", camera +
                               "Fragment a.frag\nProgram P uA <false> uB <true> uIdle <0 .5 1> uK <0 .5 1> "
                               "uUnread <0 .5 1>\nSphere\n");
    check({"a.glib", "--sliders"});
    EXPECT_THAT(ran.errors, HasSubstr("NO EFFECT a.glib (uIdle, uUnread)\n"));
}

TEST_F(Class, ASliderThatActsFromFrameToFrameIsFoundToWork) {
    folder.write("trail.glsl",
                 "#iChannel0 \"self\"\n#iUniform float fade = 0.9 in { 0.0, 1.0 }\n"
                 "void mainImage(out vec4 c, in vec2 xy) { vec2 st = xy / iResolution.xy;\n"
                 "c = max(fade * texture(iChannel0, st), step(abs(st.x - iTime / 2.), .05)); }");
    check({"trail.glsl", "--sliders", "--size=32x32"});
    EXPECT_GT(scenes[0]["parameters"][0]["effect"], 0.3);
}

TEST_F(Class, ALoopThatASliderMakesEndlessIsAnErrorWithThatValue) {
    folder.write("a.frag",
                 "uniform float uStep;\nvoid main() { float s = 0.;\n"
                 "for (float x = 0.; x < 1.; x += uStep) s += .1;\ngl_FragColor = vec4(s, 1., 0., 1.); }");
    folder.write("a.glib", camera + "Fragment a.frag\nProgram P uStep <0 .1 1>\nSphere\n");
    check({"a.glib", "--sliders"});
    EXPECT_EQ(ran.exit_code, 1);
    ASSERT_EQ(scenes[0]["diagnostics"].size(), 1);
    EXPECT_EQ(scenes[0]["diagnostics"][0]["code"], "endless-loop");
    EXPECT_THAT(ran.errors, HasSubstr("a.frag:3:1: error: with uStep = 0, this loop doesn't end"));
    EXPECT_GT(scenes[0]["parameters"][0]["effect"], 0.1);
}

TEST_F(Class, FramingMovesOnlyASceneThatLooksTheWrongWay) {
    write_all("class", {{"away/a.glib", "WindowSize 32 32\nLookAt 0 0 3 0 0 9 0 1 0\nSphere\n"},
                        {"fine/a.glib", camera + "Translate .5 0 0\nSphere .5\n"},
                        {"tiny/a.glib", camera + "Sphere .001\n"}});
    check({"class"});
    EXPECT_THAT(ran.errors, HasSubstr("BLANK " + to_utf8(Path("class") / "away" / "a.glib")));
    check({"class", "--frame"});
    for (const auto& checked : scenes) {
        EXPECT_EQ(checked["blank"], false);
        EXPECT_EQ(checked["status"], "ok");
        EXPECT_EQ(checked["diagnostics"].size(),
                  checked["path"].get<std::string>().find("fine") == std::string::npos ? 1 : 0);
    }
    EXPECT_FALSE(render(folder / "class/away/a.glib", {"--frame"}).is_one_color());
}

} // namespace
} // namespace glibview::test::sliders
