#include "cli/probe_fixture.hpp"

#include <fmt/format.h>

namespace glibview::test::probed_scenes {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Probe : public Probing {
protected:
    static glm::dvec3 vector_of(const json& numbers) {
        return {numbers.at(0).get<double>(), numbers.at(1).get<double>(),
                numbers.size() > 2 ? numbers.at(2).get<double>() : 0};
    }

    /// Adds a quarter to what unit 5 held, and then shows it.
    void write_feedback_scene() const {
        write_shader("uniform sampler2D uLast;\nin vec2 vST;\nvoid main() {\n"
                     "    float level = texture(uLast, vST).r + .25;\n"
                     "    gl_FragColor = vec4(level, 0., 0., 1.);\n}\n",
                     "add.frag");
        write_shader("uniform sampler2D uSum;\nin vec2 vST;\nvoid main() {\n"
                     "    vec4 sum = texture(uSum, vST);\n    gl_FragColor = sum;\n}\n",
                     "copy.frag");
        write_shader("void main() { gl_FragColor = vec4(1.); }");
        write_scene("RGBA32F 5 8 8\nRGBA32F 6 8 8\nRenderToTexture 6\nFragment add.frag\nProgram Add uLast "
                    "5\nQuadXY\n"
                    "RenderToTexture 5\nFragment copy.frag\nProgram Keep uSum 6\nQuadXY\n"
                    "RenderToTexture\nProgram Show uSum 5\nQuadXY\nAnimate\n");
    }
};

TEST_F(Probe, TheOvalsEllipseAndLightingAgreeWithTheSameArithmeticHere) {
    const Path oval = project_file("scenes/oval.glib");
    const Pixels picture = render(oval, {"--size", "200x200", "--set", "uTol=.5"});
    for (const glm::ivec2 pixel : {glm::ivec2(100, 100), {128, 131}, {113, 117}, {70, 82}, {145, 95}}) {
        SCOPED_TRACE(fmt::format("{},{}", pixel.x, pixel.y));
        const json answer = probe(fmt::format("{},{}", pixel.x, pixel.y),
                                  {"--size", "200x200", "--set", "uTol=.5"}, to_utf8(oval));
        const auto input = [&](const char* name) { return vector_of(value_of(answer, name)); };

        // The inputs are those of the point where this pixel's ray meets the sphere, to within its facets.
        const glm::dvec3 ray = glm::normalize(glm::dvec3((glm::dvec2(pixel) + 0.5) / 100. - 1., -1));
        const glm::dvec3 centre(0, 0, -2);
        const double along = glm::dot(ray, centre);
        const glm::dvec3 point = ray * (along - std::sqrt(along * along - 3));
        EXPECT_LT(glm::distance(input("vNormal"), point - centre), 0.01);
        EXPECT_LT(glm::distance(input("vToEye"), -point), 0.01);
        EXPECT_NEAR(input("vST").y, 0.5 + std::asin(point.y) / std::acos(-1.), 0.005);

        const glm::dvec2 st = input("vST");
        const glm::dvec2 offset = (st - (glm::floor(st / 0.1) + 0.5) * 0.1) / 0.05;
        const double ellipse = glm::dot(offset, offset);
        const glm::dvec3 normal = glm::normalize(input("vNormal"));
        const glm::dvec3 to_light = glm::normalize(input("vToLight"));
        const double diffuse = std::max(glm::dot(normal, to_light), 0.);
        const double facing = glm::dot(glm::reflect(-to_light, normal), glm::normalize(input("vToEye")));
        const double specular = diffuse > 0 ? std::pow(std::max(facing, 0.), 40) : 0;
        EXPECT_NEAR(value_of(answer, "ellipse"), ellipse, 1e-4);
        EXPECT_NEAR(value_of(answer, "outside"), glm::smoothstep(0.5, 1.5, ellipse), 1e-4);
        EXPECT_NEAR(value_of(answer, "diffuse"), diffuse, 1e-5);
        EXPECT_NEAR(value_of(answer, "specular"), specular, 1e-3);
        EXPECT_LE(color_distance(as_bytes(vector_of(answer.at("color"))), picture.at(pixel.x, pixel.y)), 1);
    }
}

TEST_F(Probe, NamesTheNearestDrawAndItsDepth) {
    write_shader("void main() { gl_FragColor = gl_Color; }");
    write_scene("Color 1 0 0\nQuadXY 1 .5\nProgram Square\nColor 0 1 0\nQuadXY 0 .75\n");
    const json front = probe("8,8");
    EXPECT_EQ(front.at("program"), "Square");
    EXPECT_EQ(front.at("drawn_by"), json::parse(R"({"file": "square.glib", "line": 8})"));
    EXPECT_NEAR(front.at("depth"), (2 - 0.01) / (1000 - 0.01), 1e-6);
    const json behind = probe("2.9,8");
    EXPECT_EQ(behind.at("at"), json::parse("[2, 8]"));
    EXPECT_EQ(behind.at("program"), "Square#2");
    EXPECT_EQ(behind.at("color"), json::parse("[0, 1, 0, 1]"));
}

TEST_F(Probe, FollowsTheDepthTestClearAndDiscard) {
    write_shader("void main() {\nif (gl_Color.a == 0.) discard;\nvec3 c = gl_Color.rgb;\ngl_FragColor = "
                 "vec4(c, 1.);\n}");
    write_scene("Color 1 0 0\nQuadXY 2\nBackground 0 0 .5\nClear\nColor 0 1 0\nQuadXY 1 .5\n"
                "DepthTest off\nColor 1 1 0\nQuadXY -1 .25\nColor 1 1 1 0\nQuadXY 2.5\n");
    EXPECT_EQ(value_of(probe("8,8"), "c"), json::parse("[1, 1, 0]"));
    EXPECT_EQ(value_of(probe("4,8"), "c"), json::parse("[0, 1, 0]"));
    const json background = probe("0,0");
    EXPECT_EQ(background.at("program"), nullptr);
    EXPECT_EQ(background.at("color"), json::parse("[0, 0, 0.5, 1]"));
}

TEST_F(Probe, SeesFeedbackAsRenderDoes) {
    write_feedback_scene();
    EXPECT_EQ(value_of(probe(), "sum").at(0), 0.25);
    EXPECT_EQ(value_of(probe("4,8", {"--time", ".04"}), "sum").at(0), 0.75);
    EXPECT_EQ(render(folder / "square.glib", {"--time", ".04"}).at(4, 8), as_bytes({0.75, 0, 0}));
}

TEST_F(Probe, ReachesTheShadersOfARenderTarget) {
    write_feedback_scene();
    const json answer = probe("7,7", {"--unit", "6", "--time", ".1"});
    EXPECT_EQ(answer.at("program"), "Add");
    EXPECT_EQ(value_of(answer, "level"), 1.75);
    EXPECT_THAT(run({"probe", "square.glib", "--at", "0,0", "--unit", "4"}).errors,
                HasSubstr("nothing is drawn into unit 4; RenderToTexture names 5, 6"));
    EXPECT_THAT(run({"render", "square.glib", "-o", "out.png", "--show", "level"}).errors,
                HasSubstr("'level' belongs to a shader that draws into unit 6"));
    const Pixels target = render(folder / "square.glib", {"--unit", "6"});
    EXPECT_EQ(target.size, glm::ivec2(8));
    EXPECT_EQ(target.at(1, 1), as_bytes({0.25, 0, 0}));
}

TEST_F(Probe, AVideoOfARenderTargetHasItsSize) {
    write_feedback_scene();
    const system::ProcessResult result =
        run({"render", "square.glib", "--unit", "6", "--duration", "1", "--fps", "2", "-o", "unit.gif"});
    ASSERT_TRUE(result.succeeded()) << result.errors;
    EXPECT_EQ(folder.read("unit.gif").substr(6, 4), std::string_view("\x08\0\x08\0", 4));
}

TEST_F(Probe, ASecondRenderTargetHasItsOwnColour) {
    write_shader("void fill(out vec4 c) { c = vec4(1.); }\n"
                 "void main() { fill(gl_FragData[0]); gl_FragData[1] = vec4(2., 3., 4., 1.); }");
    write_scene("RGBA32F 5 8 8\nRGBA32F 6 8 8\nRenderToTexture 5 6\nQuadXY\n");
    EXPECT_EQ(probe("1,1", {"--unit", "6"}).at("color"), json::parse("[2, 3, 4, 1]"));
}

TEST_F(Probe, PrintsAnAnnotatedListing) {
    write_shader("void main() {\r\n\tint n = 0;\r\n\twhile (n < 3)\r\n\t\tn++;\r\n\tif (n > 3) {\r\n"
                 "\t\t// \x1B[2J\r\n\t\tn = 0;\r\n\t}\r\n\tgl_FragColor = vec4(n);\r\n}");
    write_scene("QuadXY -497.005 # half way\n");
    EXPECT_EQ(run({"probe", "square.glib", "--at", "4,8"}).output,
              "pixel     4,8\n"
              "color     (3, 3, 3, 3)\n"
              "depth     0.5\n"
              "program   Square\n"
              "drawn by  square.glib:7: QuadXY -497.005\n"
              "\n"
              "square.frag\n"
              "    1 | #version 410 compatibility\n"
              "    2 | void main() {\n"
              "    3 |     int n = 0;               => n = 0\n"
              "    4 |     while (n < 3)            => ran 3 times\n"
              "    5 |         n++;                 => n = 3; ran 3 times\n"
              "    6 |     if (n > 3) {             => false\n"
              "    7 -         //  [2J\n"
              "    8 -         n = 0;\n"
              "    9 -     }\n"
              "   10 |     gl_FragColor = vec4(n);  => gl_FragColor = (3, 3, 3, 3)\n"
              "   11 | }\n"
              "\n"
              "Lines marked - did not run for this pixel.\n");
}

TEST_F(Probe, APixelOutsideThePictureIsWrongUsage) {
    write_shader("void main() { gl_FragColor = vec4(1.); }");
    for (const char* at : {"16,0", "-0.5,3"}) {
        const system::ProcessResult result = run({"probe", "square.glib", fmt::format("--at={}", at)});
        EXPECT_EQ(result.exit_code, 2);
        EXPECT_THAT(result.errors,
                    HasSubstr("is outside the picture, which runs from 0,0 at the lower left to 15,15"));
    }
}

TEST_F(Probe, AShaderThatCannotBeInstrumentedSaysWhyAndStillHasAColour) {
    std::string shader = "void main() {\nmat4 m = mat4(.5);\n";
    for (int i = 0; i < 2100; ++i)
        shader += "m[1][1] = 1.;\n";
    write_shader(shader + "gl_FragColor = m[0] + m[1];\n}");
    const system::ProcessResult result = run({"probe", "square.glib", "--at", "4,8", "--json"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("square.frag can't be inspected: it has 33"));
    EXPECT_EQ(json::parse(result.output).at("color"), json::parse("[0.5, 1, 0, 0]"));
}

} // namespace
} // namespace glibview::test::probed_scenes
