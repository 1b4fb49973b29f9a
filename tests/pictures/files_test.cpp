#include "small_scene.hpp"

#include <cmath>

namespace glibview::test {
namespace {

using namespace std::string_literals;

class ModelPictures : public SmallScene {
protected:
    Pixels draw_model(std::string_view obj, const std::string& before = "Lighting off\n",
                      const std::string& command = "Obj") {
        folder.write("m.obj", obj);
        return draw(front() + before + "\n" + command + " m.obj\n");
    }
};

TEST_F(ModelPictures, TheNotchOfAConcaveFaceIsEmpty) {
    const Pixels picture = draw_model("v -.9 -.9 0\nv .9 -.9 0\nv .9 .9 0\nv .3 .9 0\nv .3 -.3 0\nv -.3 -.3 "
                                      "0\nv -.3 .9 0\nv -.9 .9 0\nf 1 2 3 4 5 6 7 8");
    EXPECT_THAT(picture.at(50, 50), IsColor(0, 0, 0));
    EXPECT_THAT(picture.at(80, 80), IsColor(1, 1, 1));
}

TEST_F(ModelPictures, AFaceOf256CornersIsADisc) {
    std::string corners;
    std::string face = "f";
    for (int i = 0; i < 256; ++i) {
        corners += fmt::format("v {:f} {:f} 0\n", std::cos(i * .02454), std::sin(i * .02454));
        face += fmt::format(" {}", i + 1);
    }
    const Pixels picture = draw_model(corners + face);
    EXPECT_THAT(picture.at(80, 80), IsColor(1, 1, 1));
    EXPECT_THAT(picture.at(90, 90), IsColor(0, 0, 0));
}

TEST_F(ModelPictures, LinesAndPointsAreDrawnBesideFaces) {
    const Pixels picture =
        draw_model("v -1 -1 0\nv 1 -1 0\nv 0 0 0\nv -1 .51 0\nv 1 .51 0\nv .01 .81 0\nf 1 2 3\nl 4 5\np 6",
                   "Lighting off\nLineWidth 3\nPointSize 5");
    for (const int y : {20, 75, 76, 90, 92})
        EXPECT_THAT(picture.at(50, y), IsColor(1, 1, 1)) << y;
    EXPECT_THAT(picture.at(50, 83), IsColor(0, 0, 0));
}

TEST_F(ModelPictures, ModelFitsWhatObjLeavesOutOfView) {
    constexpr std::string_view far_square = "v 100 100 0\nv 300 100 0\nv 300 200 0\nv 100 200 0\nf 1 2 3 4";
    const Pixels picture = draw_model(far_square, "Lighting off", "Model");
    EXPECT_THAT(picture.at(1, 26), IsColor(1, 1, 1));
    EXPECT_THAT(picture.at(50, 23), IsColor(0, 0, 0));
    EXPECT_TRUE(draw_model(far_square).is_one_color());
}

TEST_F(ModelPictures, MaterialsColorEachPart) {
    folder.write("m.mtl", "newmtl plain\nKd 1 .5 0\nnewmtl mapped\nKd 1 1 .5\nmap_Kd C:\\art\\cyan.ppm\n");
    folder.write("textures/cyan.ppm", "P6 1 1 255\n\0\xFF\xFF"s);
    constexpr std::string_view halves = "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\n"
                                        "usemtl mapped\nf 1/1 2/1 3/1\nusemtl plain\nf 1/1 3/1 4/1\n";
    const std::string own_shader =
        program_showing("tint * texture(uDiffuseMap, st)", "uniform sampler2D uDiffuseMap;");
    for (const std::string& program : {own_shader, "Lighting off"s}) {
        const Pixels picture = draw_model(halves, "Materials on\n" + program);
        EXPECT_THAT(picture.at(80, 20), IsColor(0, 1, .5));
        EXPECT_THAT(picture.at(20, 80), IsColor(1, .5, 0));
    }
    EXPECT_THAT(draw_model(halves, "Color 0 0 1\nLighting off").at(80, 20), IsColor(0, 0, 1));
    // A unit of the user's wins.
    EXPECT_THAT(
        draw_model(halves, "Materials on\nTexture2D 5 textures/cyan.ppm\n" + own_shader + "uDiffuseMap 5")
            .at(20, 80),
        IsColor(0, .5, 0));
}

TEST_F(ModelPictures, TheBuiltInPictureShowsWhereSAndTGrow) {
    const Pixels picture = draw(front() + "Texture2D 5 builtin:picture\n" +
                                program_showing("texture(uT, st)", "uniform sampler2D uT;") + "uT 5\nQuadXY");
    EXPECT_GT(picture.at(94, 6).r, 3 * picture.at(94, 6).g);
    EXPECT_GT(picture.at(6, 94).g, 3 * picture.at(6, 94).r);
}

} // namespace
} // namespace glibview::test
