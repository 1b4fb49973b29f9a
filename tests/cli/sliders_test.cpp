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

TEST_F(Class, AValueThatCannotBeDrawnIsPassedOver) {
    folder.write("a.glib", camera + "Variable size <0 1 2>\nScale $(1 / size)\nSphere .5\n");
    check({"a.glib", "--sliders"});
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
