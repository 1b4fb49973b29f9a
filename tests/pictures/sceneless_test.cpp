// Shaders and models that are opened without a .glib.

#include "small_scene.hpp"

namespace glibview::test::sceneless {
namespace {

using testing::HasSubstr;
using testing::Not;

class WithoutAScene : public SmallScene {
protected:
    Pixels open(const std::string& name, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), "--size=100x100");
        return render(folder / name, options);
    }

    std::string messages(const std::string& name) const {
        return run_glibview({"check", name, "--size=40x40"}, folder.path()).errors;
    }

    /// Writes p.vert and p.frag. `color` may use vNormal, the sphere's own normal.
    void write_pair(std::string_view color, std::string_view declarations = "") const {
        folder.write("p.vert", "#version 330 compatibility\nout vec3 vNormal;\n"
                               "void main() { vNormal = gl_Normal; gl_Position = ftransform(); }");
        folder.write("p.frag", fmt::format("#version 330 compatibility\nin vec3 vNormal;\n{}\n"
                                           "void main() {{ gl_FragColor = vec4({}, 1.); }}",
                                           declarations, color));
    }

    void write_toy(std::string_view color) const {
        folder.write("toy.frag",
                     fmt::format("void mainImage(out vec4 c, in vec2 p) {{\n    c = {};\n}}", color));
    }
};

TEST_F(WithoutAScene, EitherStageOrTheirFolderDrawsBothOnASphere) {
    write_pair("vec3(0., vNormal.z, 0.)");
    const Pixels picture = open("p.frag");
    EXPECT_THAT(picture.at(50, 50), IsColor(0, 1, 0));
    // Seen from 3.5 away with 50 degrees, the sphere's radius is 32 pixels.
    EXPECT_EQ(picture.at(80, 50).r, 0);
    EXPECT_EQ(picture.at(83, 50), picture.at(0, 0));
    EXPECT_EQ(open("p.vert"), picture);
    EXPECT_EQ(open(""), picture);
}

TEST_F(WithoutAScene, GuessesAreReportedAndTheUsersValuesWin) {
    write_pair("vec3(uKa, uKd, uOwn)", "uniform float uKa, uKd;\nuniform float uOwn = .9;");
    EXPECT_THAT(open("p.frag", {"--strict"}).at(50, 50), IsColor(.2, .7, .9));
    EXPECT_THAT(open("p.frag", {"--set", "uKd=0"}).at(50, 50), IsColor(.2, 0, .9));
    EXPECT_THAT(messages("p.frag"),
                testing::AllOf(HasSubstr("guessed: uKa = 0.2, uKd = 0.7"), Not(HasSubstr("uOwn"))));
}

TEST_F(WithoutAScene, EachKindOfSamplerHasSomethingToRead) {
    for (const auto& [sampler, place] :
         {std::pair("sampler2D uImage", "vNormal.xy"), std::pair("samplerCube uImage", "vNormal"),
          std::pair("sampler3D uImage", "vNormal"), std::pair("sampler1D uImage", "vNormal.x")}) {
        write_pair(fmt::format("texture(uImage, {}).rgb", place), fmt::format("uniform {};", sampler));
        const Pixels picture = open("p.frag", {"--strict"});
        EXPECT_GT(color_distance(picture.at(45, 30), picture.at(72, 62)), 10) << sampler;
    }
}

TEST_F(WithoutAScene, OtherHostsNamesGiveTheCoursesPicture) {
    write_pair("abs(vNormal)");
    const Pixels expected = open("p.frag");
    for (const char* vertex :
         {"#version 330 core\nlayout(location = 0) in vec3 aPos;\nlayout(location = 1) in vec3 aNormal;\n"
          "uniform mat4 model, view, projection;\nout vec3 vNormal;\n"
          "void main() { vNormal = aNormal; gl_Position = projection * view * model * vec4(aPos, 1.); }",
          "varying vec3 vNormal;\nvoid main() { vNormal = normal;\n"
          "gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.); }",
          "#version 330 core\nin vec3 in_Position, in_Normal;\nuniform mat4 u_MVP;\nout vec3 vNormal;\n"
          "void main() { vNormal = in_Normal; gl_Position = u_MVP * vec4(in_Position, 1.); }"}) {
        folder.write("p.vert", vertex);
        const Pixels picture = open("p.frag", {"--strict"});
        for (const int x : {17, 25, 50, 70, 90})
            EXPECT_LE(color_distance(picture.at(x, 55), expected.at(x, 55)), 1) << vertex;
    }
}

TEST_F(WithoutAScene, TheShapeMayBeAnotherOrAModel) {
    write_pair("vec3(1., 0., 0.)");
    EXPECT_THAT(open("p.frag", {"--shape=quad"}).at(83, 83), IsColor(1, 0, 0));
    const Path model = folder.write("m.obj", "v 100 100 0\nv 300 100 0\nv 100 300 0\nf 1 2 3\n");
    const Pixels picture = open("p.frag", {"--shape", to_utf8(model)});
    EXPECT_THAT(picture.at(22, 22), IsColor(1, 0, 0));
    EXPECT_EQ(picture.at(55, 55), picture.at(0, 0));
    EXPECT_GT(color_distance(open("m.obj").at(30, 30), picture.at(0, 0)), 100);
}

TEST_F(WithoutAScene, AVertexShaderWithNoMatrixCoversTheView) {
    write_pair("vec3(1., 0., 0.)");
    folder.write("p.vert",
                 "#version 330 core\nin vec2 aPos;\nvoid main() { gl_Position = vec4(aPos, 0., 1.); }");
    EXPECT_THAT(open("p.frag").at(1, 98), IsColor(1, 0, 0));
}

TEST_F(WithoutAScene, AGeometryShaderGetsWhatItTakes) {
    write_pair("vec3(1., 0., 0.)");
    for (const char* input : {"points", "lines", "lines_adjacency", "triangles", "triangles_adjacency"}) {
        folder.write(
            "p.geom",
            fmt::format("#version 330 compatibility\nlayout({}) in;\nlayout(points, max_vertices = 1) out;\n"
                        "void main() {{ gl_Position = gl_in[0].gl_Position; EmitVertex(); }}",
                        input));
        EXPECT_FALSE(open("p.geom").is_one_color()) << input;
    }
}

TEST_F(WithoutAScene, ALoneFragmentShaderHasGuessesOnlyIfItIsBlackWithout) {
    const auto paint = [&](std::string_view color) {
        folder.write(
            "lone.frag",
            fmt::format("uniform float uKd;\nvoid main() {{ gl_FragColor = vec4({}, 1.); }}", color));
        return open("lone.frag").at(49, 0);
    };
    EXPECT_THAT(paint("gl_FragCoord.x / 99., uKd, 0."), IsColor(.5, 0, 0));
    EXPECT_THAT(paint("0., uKd, 1."), IsColor(0, 0, 1));
    EXPECT_THAT(paint("0., uKd, 0."), IsColor(0, .7, 0));
}

TEST_F(WithoutAScene, AnErrorIsAtItsLineInTheOtherStage) {
    write_pair("vNormal");
    folder.write("p.vert", "void main() {\n    gl_Position = gl_Vertx;\n}");
    EXPECT_THAT(messages("p.frag"), HasSubstr("p.vert:2:19: error"));
}

TEST_F(WithoutAScene, AFileOfAnotherFormatIsNamedAsWhatItIs) {
    folder.write("a.fbx", std::string("Kaydara FBX Binary  ") + '\0');
    EXPECT_THAT(messages("a.fbx"), HasSubstr("is an FBX model"));
}

TEST_F(WithoutAScene, AFolderOfShadersIsStillNoSceneToCheck) {
    write_pair("vNormal");
    EXPECT_THAT(messages("."), HasSubstr("no .glib"));
}

TEST_F(WithoutAScene, ShadertoysInputsAreGivenAndItsPictureIsOpaque) {
    write_toy("vec4(p / iResolution.xy, iTime, 0.)");
    EXPECT_THAT(open("toy.frag", {"--time=.25", "--strict"}).at(49, 79), IsColor(.495, .795, .25));
    EXPECT_THAT(open("toy.frag", {"--set", "iTime=1"}).at(49, 79), IsColor(.495, .795, 1));
    write_toy("vec4(float(iFrame) / 120., 30. * iTimeDelta, iMouse.x / 100., 1.)");
    EXPECT_THAT(open("toy.frag", {"--time=1", "--mouse=20,5"}).at(0, 0), IsColor(.5, .5, .2));
    write_toy("vec4(iDate.x > 2000., iDate.y < 12., texture(iChannel3, p / 100.).a, 1.)");
    EXPECT_THAT(open("toy.frag", {"--strict"}).at(0, 0), IsColor(1, 1, 1));
}

TEST_F(WithoutAScene, ShadertoysShaderMayBeAScenesFragmentWithItsChannelOnThatUnit) {
    folder.write("cyan.ppm", std::string("P6 1 1 255\n\0\xFF\xFF", 14));
    write_toy("vec4(texture(iChannel1, p).rgb * iChannelResolution[1].x, 0.)");
    EXPECT_THAT(draw(front() + "Texture2D 1 cyan.ppm\nFragment toy.frag\nProgram Toy\nQuadXY", {"--strict"})
                    .at(50, 50),
                IsColor(0, 1, 1));
}

TEST_F(WithoutAScene, AnErrorInShadertoysShaderKeepsItsLine) {
    write_toy("vec4(iTim)");
    EXPECT_THAT(messages("toy.frag"), HasSubstr("toy.frag:2:14: error: 'iTim' undeclared"));
}

} // namespace
} // namespace glibview::test::sceneless
