#include "load/sceneless/stage_files.hpp"

#include <gmock/gmock.h>

namespace glibview::test::stage_files {
namespace {

using Names = std::vector<std::string>;
using testing::ElementsAre;

TEST(StageFiles, AreFoundByEachUsualWayOfNamingThem) {
    for (const auto& [vertex, fragment] :
         {std::pair("toon.vert", "toon.frag"), std::pair("Toon.VERT", "toon.frag"),
          std::pair("1.colors.vs", "1.colors.fs"), std::pair("toon_vertex.glsl", "toon_fragment.glsl"),
          std::pair("toon.vert.glsl", "toon.frag.glsl"),
          std::pair("vertexShader.glsl", "fragmentShader.glsl")}) {
        const Names names{"other.frag", "other.vert", fragment, vertex};
        for (const char* opened : {vertex, fragment})
            EXPECT_THAT(load::stages_named_like(opened, names).items,
                        ElementsAre(vertex, "", "", "", fragment, ""));
    }
}

TEST(StageFiles, AWordThatOnlyEndsLikeAStageIsNotOne) {
    EXPECT_EQ(load::stage_of_file("convert.glsl"), scene::Stage::fragment);
    EXPECT_EQ(load::stage_of_file("notes.txt"), std::nullopt);
}

TEST(StageFiles, AFolderOffersScenesThenPairsThenLoneShadersThenModels) {
    EXPECT_THAT(
        load::openable_files(Names{"a.obj", "b.frag", "c.frag", "c.vert", "d.glib", "e.cpp", "f.vert"}),
        ElementsAre("d.glib", "c.frag", "b.frag", "f.vert", "a.obj"));
}

} // namespace
} // namespace glibview::test::stage_files
