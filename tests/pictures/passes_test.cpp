// Cameras, the targets of passes, and the state that decides which fragments count.

#include "small_scene.hpp"

namespace glibview::test {
namespace {

class Passes : public SmallScene {
protected:
    /// A camera that looks down -Z. z from 1 to -1 gives the depths from 0 to 1, and x and y reach 2.
    static std::string sun() {
        return "CameraBegin uSun\nLookAt 0 0 2 0 0 0 0 1 0\nOrtho -2 2 -2 2\nClipping 1 3\nCameraEnd\n";
    }

    /// A square that reaches 1, at the depth .25.
    static std::string depths(std::string_view size = "64 64") {
        return fmt::format(
            "{}DepthTexture 7 {}\nRenderToTexture 7\nUseCamera uSun\nQuadXY .5\nRenderToTexture\nUseCamera\n",
            sun(), size);
    }
};

TEST_F(Passes, ANamedCameraHoldsUntilTheScenesOwnIsAskedFor) {
    const Pixels picture =
        draw(front() + sun() +
             "Lighting off\nDepthTest off\nColor 1 0 0\nQuadXY 0 .8\nUseCamera uSun\nColor 0 1 0\n"
             "QuadXY 0 .8\nQuadXY 1.5 2\nUseCamera\nColor 0 0 1\nQuadXY 0 .1");
    EXPECT_THAT(picture.at(54, 50), IsColor(0, 0, 1));
    EXPECT_THAT(picture.at(69, 50), IsColor(0, 1, 0));
    EXPECT_THAT(picture.at(71, 50), IsColor(1, 0, 0));
}

TEST_F(Passes, TheUsersViewMovesNeitherANamedCameraNorTheModelMatrix) {
    const std::string program =
        program_showing("vec4(uModelMatrix[3].x, uSun[0].x, abs(uViewMatrix[0].x), 1.)",
                        "uniform mat4 uModelMatrix, uViewMatrix, uSun;");
    folder.write("a.glib", front() + sun() + program +
                               "\nTranslate .2 0 0\nBox .5 .5 .5\n"
                               "UseCamera uSun\nTranslate .8 1.5 0\nQuadXY 0 .2");
    const system::ProcessResult result =
        run_glibview({"render", "a.glib", "-o", "%d.png", "--strict", "--orbit", "--duration=1", "--fps=4",
                      "--size=100x100"},
                     folder.path());
    ASSERT_EQ(result.exit_code, 0) << result.errors;
    const Pixels turned = read_pixels(folder / "2.png");
    EXPECT_THAT(turned.at(50, 50), IsColor(0.2, 0.5, 0));
    EXPECT_THAT(turned.at(75, 87), IsColor(1, 0.5, 1));
}

TEST_F(Passes, AnyOtherValueWinsOverASuppliedMatrix) {
    const std::string quarter = ".25,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0";
    const std::string program =
        program_showing("vec4(uModelMatrix[0].x, uViewMatrix[0].x, uSun[0].x, 1.)",
                        "uniform mat4 uModelMatrix, uSun;\nuniform mat4 uViewMatrix = mat4(.75);");
    EXPECT_THAT(
        draw(front() + sun() + program + "uSun [" + quarter + "]\nQuadXY", {"--set=uModelMatrix=" + quarter})
            .at(50, 50),
        IsColor(0.25, 0.75, 0.25));
    const std::string other = program_showing("vec4(uModelMatrix[0].x, uSun, 1., 1.)",
                                              "uniform mat3 uModelMatrix;\nuniform float uSun;");
    EXPECT_THAT(draw(front() + sun() + other + "\nQuadXY").at(50, 50), IsColor(0, 0, 1));
}

TEST_F(Passes, OneShaderReadsDepthsPlainlyAndAsAShadow) {
    const std::string program = program_showing(
        "vec4(texture(uPlain, st).r, texture(uShadow, vec3(st, .3)), shadow2D(uShadow, vec3(st, .2)).r, 1.)",
        "uniform sampler2D uPlain;\nuniform sampler2DShadow uShadow;");
    const Pixels picture =
        draw(front() + depths() + program + "uPlain 7 uShadow 7\nScreenQuad", {"--strict"});
    EXPECT_THAT(picture.at(72, 50), IsColor(0.25, 0, 1));
    EXPECT_THAT(picture.at(78, 50), IsColor(1, 1, 1));
}

TEST_F(Passes, ACamerasMatrixFindsItsTexelsInATargetThatIsNotSquare) {
    const std::string program =
        program_showing("vec4(textureProj(uShadow, uSun * vec4(4. * st - 2., 0., 1.) * .5 + .5), 0., 1., 1.)",
                        "uniform sampler2DShadow uShadow;\nuniform mat4 uSun;");
    const std::string scene = front() + depths("256 64") + program + "uShadow 7\nScreenQuad";
    const Pixels picture = draw(scene);
    EXPECT_THAT(picture.at(72, 72), IsColor(0, 0, 1));
    EXPECT_THAT(picture.at(78, 50), IsColor(1, 0, 1));
    EXPECT_THAT(picture.at(50, 78), IsColor(1, 0, 1));
}

TEST_F(Passes, DepthsStandBesideColorsInAnyOrder) {
    const std::string paint = program_showing("vec4(0., 3., 0., 1.)");
    const std::string show =
        program_showing("vec4(texture(uDepths, st).r, texture(uColors, st).g / 4., 0., 1.)",
                        "uniform sampler2D uDepths, uColors;");
    const Pixels picture = draw(
        front() + sun() + "DepthTexture 7 32 32\nRGBA32F 6 32 32\nRenderToTexture 7 6\nUseCamera uSun\n" +
        paint + "\nQuadXY .5\nQuadXY\nRenderToTexture\n" + show + "uDepths 7 uColors 6\nScreenQuad");
    EXPECT_THAT(picture.at(50, 50), IsColor(0.25, 0.75, 0));
}

TEST_F(Passes, AShaderThatDrawsOnlyDepthsNeedsNoColor) {
    folder.write("depth.frag", "#version 330 compatibility\nvoid main() { gl_FragDepth = .4; }");
    const std::string show =
        program_showing("vec4(texture(uDepths, st).rrr, 1.)", "uniform sampler2D uDepths;");
    const Pixels picture =
        draw("DepthTexture 7 8 8\nRenderToTexture 7\nFragment depth.frag\nProgram D\nScreenQuad\n"
             "RenderToTexture\n" +
                 show + "uDepths 7\nScreenQuad",
             {"--strict"});
    EXPECT_THAT(picture.at(50, 50), IsColor(0.4, 0.4, 0.4));
}

TEST_F(Passes, AScreenTextureShowsWhatTheWindowWould) {
    const std::string camera = "LookAt 1 2 3 0 0 0 0 1 0\n";
    const std::string shapes = program_showing("vec4(st, 1., 1.)") + "\nClear\nBox 9 .3 1\n";
    const std::string copy = program_showing("texture(uIn, st)", "uniform sampler2D uIn;");
    const auto wide = [&](const std::string& scene) {
        return render(folder.write("a.glib", camera + scene), {"--size=120x50"});
    };
    const Pixels direct = wide(shapes);
    const Pixels copied = wide("ScreenTexture 5\nRenderToTexture 5\n" + shapes + "RenderToTexture\n" + copy +
                               "uIn 5\nScreenQuad");
    int unlike = 0;
    for (int i = 0; i < 120 * 50; ++i)
        unlike += color_distance(direct.at(i % 120, i / 120), copied.at(i % 120, i / 120)) > 2 ? 1 : 0;
    EXPECT_LT(unlike, 5); // An edge may fall either way.
    EXPECT_FALSE(direct.is_one_color());
}

TEST_F(Passes, AScreenTextureLastsThroughAnAnimation) {
    const std::string add = program_showing("vec4(.02, 0., 0., 1.)");
    const std::string copy = program_showing("vec4(texture(uIn, st).rgb, 1.)", "uniform sampler2D uIn;");
    const std::string scene = "ScreenTexture 5\nRenderToTexture 5\nglBlendFunc gl_one gl_one\n" + add +
                              "\nScreenQuad\nRenderToTexture\n" + copy + "uIn 5\nScreenQuad\nAnimate";
    EXPECT_THAT(draw(scene, {"--time=.25"}).at(50, 50), IsColor(0.32, 0, 0));
}

TEST_F(Passes, AScreenQuadCoversAllWhateverStandsBeforeIt) {
    const std::string program = program_showing(
        "vec4(st, gl_ModelViewProjectionMatrix[0].x * uModelMatrix[1].y * uViewMatrix[2].z, 1.)",
        "uniform mat4 uModelMatrix, uViewMatrix;");
    const Path scene =
        folder.write("a.glib", front() + "QuadXY 2\nScale 3\nCullFace front\n" + program + "\nScreenQuad");
    for (const char* dialect : {"--glman=2015", "--time=0"}) {
        const Pixels picture = render(scene, {"--size=200x100", dialect});
        EXPECT_THAT(picture.at(0, 99), IsColor(0, 1, 1));
        EXPECT_THAT(picture.at(100, 50), IsColor(0.5, 0.5, 1));
    }
}

TEST_F(Passes, AnEmptyCubeMapReadsZeros) {
    const std::string program =
        program_showing("vec4(texture(uIn, normal).a, 0., 1., 1.)", "uniform samplerCube uIn;");
    EXPECT_THAT(draw(front() + "CubeMap 5 8 8\n" + program + "uIn 5\nQuadXY", {"--strict"}).at(50, 50),
                IsColor(0, 0, 1));
}

class FragmentState : public SmallScene {
protected:
    /// Draws a red square, then the commands `between`, and then a half-opaque green square that is at z and
    /// winds anticlockwise.
    glm::ivec3 middle(const std::string& between, double z) const {
        return draw(fmt::format("{0}glDisable(GL_LIGHTING);\nColor 1 0 0\nQuadXY\n{1}\nColor 0 1 0 .5\n"
                                "Triangles -1 -1 {2} 1 -1 {2} 0 1 {2}",
                                front(), between, z),
                    {"--strict"})
            .at(50, 50);
    }
};

TEST_F(FragmentState, Blending) {
    EXPECT_THAT(middle("glEnable(GL_BLEND); glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);", 1),
                IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("glBlendFunc one one", 1), IsColor(1, 1, 0));
    EXPECT_THAT(middle("BlendFunc gl_one gl_one", 1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("glDisable(GL_BLEND);", 1), IsColor(0, 1, 0));
}

TEST_F(FragmentState, Depth) {
    EXPECT_THAT(middle("DepthFunc gl_greater", -1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("glDepthFunc(GL_NEVER);\nDepthFunc", -1), IsColor(1, 0, 0));
    EXPECT_THAT(middle("glDepthMask(GL_FALSE);\nQuadXY 2", 1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("DepthMask off\nglClear(GL_DEPTH_BUFFER_BIT);", -1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("glClearColor(0, 0, 1, 1);\nglClear(GL_COLOR_BUFFER_BIT);", -1), IsColor(0, 0, 1));
    EXPECT_THAT(middle("glClear(GL_COLOR_BUFFER_BIT|GL_DEPTH_BUFFER_BIT);", -1), IsColor(0, 0.5, 0));
}

TEST_F(FragmentState, Culling) {
    EXPECT_THAT(middle("CullFace back", 1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("CullFace front", 1), IsColor(1, 0, 0));
    EXPECT_THAT(middle("CullFace front\nCullFace off\nglCullFace(GL_FRONT);", 1), IsColor(0.5, 0.5, 0));
    EXPECT_THAT(middle("glEnable(GL_CULL_FACE); glFrontFace(GL_CW);", 1), IsColor(1, 0, 0));
}

} // namespace
} // namespace glibview::test
