#include "built_scene.hpp"
#include "scene/evaluated_scene.hpp"

#include <fmt/format.h>

namespace glibview::test {
namespace {

std::vector<glm::ivec3> origins_in(const std::string& text) {
    std::vector<glm::ivec3> origins;
    std::ranges::transform(clean_scene(text).draws, std::back_inserter(origins), [](const scene::Draw& draw) {
        return moved(draw.model, {0, 0, 0});
    });
    return origins;
}

TEST(LoopsAndObjects, LoopsIncludeBothEndsAndNest) {
    EXPECT_THAT(
        origins_in("For i -1 1\nFor j 0 $i\nPushMatrix\nTranslate $i $j 0\nBox\nPopMatrix\nEndFor\nEndFor"),
        testing::ElementsAre(glm::ivec3(0, 0, 0), glm::ivec3(1, 0, 0), glm::ivec3(1, 1, 0)));
    EXPECT_EQ(origins_in("For i 1 3\nTranslate $i 0 0\nEndFor\nBox")[0].x, 6);
    EXPECT_EQ(
        origins_in("For i 1 1\nFor i 5 5\nTranslate $i 0 0\nEndFor\nTranslate $i 0 0\nEndFor\nBox")[0].x, 6);
}

TEST(LoopsAndObjects, CountersMakeMeshesAndTextures) {
    const scene::Scene scene =
        clean_scene("glBegin gl_points\nFor i 4 6\nglVertex $i 0\nTexture2D $i $(2 * i) 1\nEndFor\nglEnd");
    EXPECT_EQ(std::get<scene::shape::VertexList>(scene.draws[0].shape).vertices.at(2).position.x, 6);
    EXPECT_EQ(scene.textures.at(1).unit, 5);
    EXPECT_EQ(scene.textures.at(1).empty_size.x, 10);
}

TEST(LoopsAndObjects, AnObjectRunsInThePresentStateAndRestoresTheMatrix) {
    const std::string objects = "ObjectBegin arm\nPushMatrix\nTranslate $i 0 0\nBox\nObjectEnd\n"
                                "ObjectBegin pair\nFor i 1 2\nObjectInstance arm\nEndFor\nObjectEnd\n";
    EXPECT_THAT(origins_in(objects + "Box"), testing::ElementsAre(glm::ivec3(0)));
    const std::string text = objects + "Translate 0 5 0\nProgram P\nObjectInstance pair\nBox";
    EXPECT_THAT(origins_in(text),
                testing::ElementsAre(glm::ivec3(1, 5, 0), glm::ivec3(2, 5, 0), glm::ivec3(0, 5, 0)));
    EXPECT_EQ(clean_scene(text).draws[0].program, 1U);
}

TEST(LoopsAndObjects, AProgramInALoopHasOneSetOfControls) {
    const scene::Scene scene =
        clean_scene("For i 1 3\nProgram P a <0 1 2> b [$i $(i * Timer)]\nKeytimes a 0 0 1 1\nBox\nEndFor");
    ASSERT_EQ(scene.programs.size(), 2U);
    EXPECT_THAT(scene::EvaluatedScene(scene, 5, {})
                    .value(scene.programs[1].parameters[1], scene.draws[2].dynamic.uniform_offset),
                testing::ElementsAre(3, 1.5));
}

TEST(LoopsAndObjects, EachErrorIsReportedOnce) {
    const std::vector<std::pair<std::string, std::string>> rows{
        {"For i 1 50\nSpere\nEndFor", "2:1: error: unknown command"},
        {"For i 1 50\nScale $j\nEndFor", "2:8: error: unknown name 'j'"},
        {"For i 1 50\nRenderToTexture $i\nEndFor", "2:17: error: unit 1 has no 2D texture"},
        {"For i 1 50\nScale $(sqrt(-i))\nEndFor", "2:9: error: this is sqrt(-1)"},
        {"For i 1 50\nProgram P a <0 $i 9>\nEndFor", "2:13: error: every iteration of the loop"},
        {"For i 1 50\nVariable a 1\nScale $a\nEndFor", "2:1: error: a Variable is for the whole scene"},
        {"For i 1 2\nEndFor\nScale $i", "3:8: error: unknown name 'i'"},
        {"For i 1 2.5\nScale $i\nEndFor", "1:9: error: For counts in whole numbers"},
        {"For i 3 1\nEndFor", "1:7: warning: For counts upwards"},
        {"For i 1\nScale $i\nEndFor", "1:1: error: For lacks its last"},
        {"For 1 2 3\nEndFor", "1:5: error: '1' is not a name"},
        {"For i 1 2\nBox", "1:1: error: this For has no EndFor"},
        {"For i 1 50\nObjectBegin a\nBox\nObjectEnd\nEndFor", "2:1: error: an object can't begin inside"},
        {"EndFor", "1:1: error: this EndFor has no For"},
        {"ObjectEnd", "1:1: error: this ObjectEnd has no ObjectBegin"},
        {"ObjectBegin a\nBox", "1:1: error: this ObjectBegin has no ObjectEnd"},
        {"ObjectBegin a\nFor i 1 2\nObjectEnd", "2:1: error: this For has no EndFor"},
        {"ObjectBegin a\nScale $nothing\nObjectEnd", "2:8: error: unknown name 'nothing'"},
        {"ObjectBegin a\nObjectEnd\nObjectBegin a\nObjectEnd", "3:13: error: line 1 already has an object"},
        {"ObjectBegin tree\nObjectEnd\nObjectInstance tre",
         "3:16: error: unknown object 'tre'; did you mean 'tree'?"},
        {"ObjectBegin a\nObjectInstance a\nObjectEnd\nObjectInstance a",
         "2:16: error: the object 'a' names itself"},
        {"ObjectBegin a\nObjectInstance b\nObjectEnd\nObjectBegin b\nObjectInstance "
         "a\nObjectEnd\nObjectInstance a",
         "5:16: error: the object 'b' names itself through 'a'"},
        {"Instances -1", "1:11: error: Instances's count must be a whole number"},
        {"UseCamera sun\nCameraBegin Sun\nCameraEnd",
         "1:11: error: unknown camera 'sun'; did you mean 'Sun'?"},
        {"CameraBegin a", "1:13: error: this CameraBegin has no CameraEnd"},
        {"CameraEnd", "1:1: error: this CameraEnd has no CameraBegin"},
        {"Clipping 0 5", "1:1: error: with Perspective, Clipping's near must be more than 0"},
        {"Clipping 5 5\nOrtho", "1:1: error: Clipping's near, 5, must be less than its far, 5"}};
    for (const auto& [text, start] : rows)
        expect_only(text, start);
}

TEST(LoopsAndObjects, TooManyAreRefusedBeforeAnyRuns) {
    const std::string too_many = "error: with this, loops and objects would run more commands than the limit";
    expect_only("For i 1 1e30\nEndFor", "1:1: " + too_many);
    expect_only("For i 1 1000\nFor j 1 1000\nFor k 1 1000\nPopMatrix\nEndFor\nEndFor\nEndFor",
                "1:1: " + too_many);
    expect_only("For i 1 100000\nFor j 1 $i\nPopMatrix\nEndFor\nEndFor", "1:1: " + too_many);

    std::string doubling = "ObjectBegin o0\nFor i 1 1000\nPopMatrix\nEndFor\nObjectEnd\n";
    for (int i = 1; i <= 40; ++i)
        doubling +=
            fmt::format("ObjectBegin o{0}\nObjectInstance o{1}\nObjectInstance o{1}\nObjectEnd\n", i, i - 1);
    expect_only(doubling + "ObjectInstance o40", "166:1: " + too_many);

    std::string deep;
    for (int i = 0; i < 5000; ++i)
        deep = "For i 1 1\n" + deep + "EndFor\n";
    expect_only(deep, "1:1: error: with this, loops and objects nest deeper than the limit of 100");
}

} // namespace
} // namespace glibview::test
