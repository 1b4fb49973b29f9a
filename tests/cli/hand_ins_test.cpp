#include "cli/class_fixture.hpp"

namespace glibview::test::hand_ins {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;

const std::string red_shader =
    "uniform float uRed, uGreen;\nvoid main() { gl_FragColor = vec4(uRed, uGreen, 0., 1.); }\n";
const std::string red_program = R"(
GLSLProgram Pattern;
void Display() {
    Pattern.SetUniformVariable("uRed", 0.75f);
    Pattern.SetUniformVariable("uGreen", 0.25f);
    OsuSphere(.5, 8, 8);
}
int main() { glutInitWindowSize(16, 16); Pattern.Create("pattern.frag"); glutDisplayFunc(Display); })";
const std::string stale_scene = "Fragment pattern.frag\nProgram P uS0 .5 uT0 .5 uD .1\nSphere\n";

TEST_F(Class, ACppProgramIsCheckedInPlaceOfTheTemplatesScene) {
    folder.write("all.zip", zip_of({{"ann_101_9001_sample-1.cpp", red_program},
                                    {"ann_101_9002_pattern-1.frag", red_shader},
                                    {"bo_102_9003_p1.zip", zip_of({{"p1/sample.cpp", red_program},
                                                                   {"p1/glslprogram.cpp", "// The library."},
                                                                   {"p1/pattern.glib", stale_scene},
                                                                   {"p1/pattern.frag", red_shader}})},
                                    {"cy_103_9004_sample.cpp", red_program},
                                    {"di_104_9005_hello.cpp", "int main() {}"}}));
    EXPECT_THAT(check({"all.zip"}), ElementsAre("ann 101 ok", "bo 102 ok", "cy 103 error", "di 104 error"));
    ASSERT_EQ(scenes.size(), 4U);
    EXPECT_THAT(scenes[1]["path"], EndsWith("sample.cpp"));
    EXPECT_EQ(scenes[1]["blank"], false);
    EXPECT_THAT(ran.errors,
                HasSubstr("pattern.glib: note: this scene is not checked, because its shaders read"));
    EXPECT_THAT(ran.errors, HasSubstr("sample.cpp:8:57: error: cannot find 'pattern.frag'"));
}

TEST_F(Class, AFolderWithACppProgramIsRenderedAndChecked) {
    write_all("p1",
              {{"sample.cpp", red_program}, {"pattern.glib", stale_scene}, {"pattern.frag", red_shader}});
    EXPECT_EQ(render(folder / "p1").at(8, 8), as_bytes({.75F, .25F, 0.F}));
    ran = run_glibview({"check", "p1", "--json"}, folder.path());
    EXPECT_EQ(ran.exit_code, 0);
    EXPECT_THAT(nlohmann::json::parse(ran.output)["scenes"].at(0)["path"], EndsWith("sample.cpp"));
}

TEST_F(Class, TheSquareThatAProgramMakesOfStripsKeepsItsTextureCoordinates) {
    folder.write("st.vert",
                 "varying vec2 st; void main() { st = gl_MultiTexCoord0.st; gl_Position = ftransform(); }");
    folder.write("st.frag", "varying vec2 st; void main() { gl_FragColor = vec4(step(.5, st), 0., 1.); }");
    const Path program = folder.write("sample.cpp", R"(GLSLProgram P;
        void Display() { P.Use(); glBegin(GL_QUAD_STRIP);
            for (int s = 0; s < 2; s++) for (int t = 0; t < 2; t++) { glTexCoord2f(s, t); glVertex2f(2 * s - 1, 2 * t - 1); }
            glEnd(); }
        int main() { glutInitWindowSize(16, 16); P.Create("st.vert", "st.frag"); })");
    const Pixels picture = render(program);
    const Pixels quad = render(folder.write(
        "a.glib", "WindowSize 16 16\nOrtho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\n"
                  "Vertex st.vert\nFragment st.frag\nProgram P\nglBegin gl_quads\nglTexCoord 0 0\nglVertex "
                  "-1 -1\nglTexCoord 1 0\n"
                  "glVertex 1 -1\nglTexCoord 1 1\nglVertex 1 1\nglTexCoord 0 1\nglVertex -1 1\nglEnd\n"));
    for (const auto& [x, y] : {std::pair(2, 2), {13, 2}, {2, 13}})
        EXPECT_EQ(picture.at(x, y), quad.at(x, y));
}

TEST_F(Class, TheInstructorsSceneKeepsTheValuesThatItDoesNotSet) {
    write_all("mine", {{"p1.glib", camera + "Fragment oval.frag\nProgram Oval uGreen .5\nSphere\n"}});
    write_all(
        "class",
        {{"ann/own.glib", "Variable uGreen 1\nFragment dots.frag\nProgram P uRed <0 .25 1> uOld 1\n"},
         {"ann/dots.frag", red_shader},
         {"bo/sample.cpp", red_program},
         {"bo/pattern.glib", stale_scene},
         {"bo/pattern.frag", red_shader},
         {"cy/p1.glib", "Texture2D 7 red.ppm\nFragment src/a.frag\nProgram P uImage 7\nColor 0 0 0\nBox\n"},
         {"cy/red.ppm", std::string("P6 1 1 255\n\xFF\0\0", 14)},
         {"cy/src/a.frag", "uniform sampler2D uImage; uniform float uGreen;\n"
                           "void main() { gl_FragColor = uGreen * texture2D(uImage, vec2(.5)); }"},
         {"di/mine.frag", broken}});
    EXPECT_THAT(check({"class", "--scene=mine/p1.glib"}),
                ElementsAre("ann  ok", "bo  ok", "cy  ok", "di  error"));
    const auto values_of = [](const nlohmann::json& checked) {
        std::string text;
        for (const auto& parameter : checked["parameters"])
            text += fmt::format("{} {} ", parameter["name"].get<std::string>(), parameter["value"].dump());
        return text;
    };
    EXPECT_EQ(values_of(scenes[0]), "uGreen 0.5 uRed 0.25 ");
    EXPECT_EQ(values_of(scenes[1]), "uGreen 0.5 uRed 0.75 ");
    for (const auto& checked : scenes) {
        EXPECT_TRUE(std::filesystem::exists(folder / checked["path"].get<std::string>())) << checked["path"];
        for (const auto& diagnostic : checked["diagnostics"])
            EXPECT_TRUE(std::filesystem::exists(folder / diagnostic["file"].get<std::string>()))
                << diagnostic;
    }
}

} // namespace
} // namespace glibview::test::hand_ins
