#include "built_scene.hpp"

namespace glibview::test {
namespace {

TEST(ComputeCommands, AComputeServesOneProgram) {
    const scene::Scene scene =
        clean_scene("Vertex a.vert\nCompute a.comp\nProgram C\nDispatch 2 3\nProgram D\nBox");
    EXPECT_TRUE(scene.programs[1].is_compute());
    EXPECT_FALSE(scene.programs[1].files[scene::Stage::vertex]);
    EXPECT_FALSE(scene.programs[2].is_compute());
    EXPECT_TRUE(scene.programs[2].files[scene::Stage::vertex]);
    EXPECT_EQ(scene.compute.dispatches.at(0).groups, glm::ivec3(2, 3, 1));
}

TEST(ComputeCommands, EachMistakeHasOneMessage) {
    const std::string program = "Compute a.comp\nProgram C\n";
    const std::string counters = "AtomicCounterBuffer 1 4 0\n";
    for (const auto& [text, start] : std::vector<std::pair<std::string, std::string>>{
             {"Compute a.comp", "1:9: warning: this shader is never used"},
             {"Dispatch 1", "1:1: error: Dispatch runs a compute shader"},
             {program + "Box", "3:1: error: Program C is a compute shader, which draws nothing"},
             {program + "Dispatch $(1000 / 64)", "3:10: error: Dispatch's x must be a whole number"},
             {program + "Dispatch 1 65536",
              "3:12: error: Dispatch's y must be a whole number from 1 to the limit"},
             {program + "Dispatch $Timer", "3:11: error: "},
             {program + "Dispatch 65535 65535 65535", "3:1: error: this takes a frame past the limit"},
             {program + "For i 1 20000\nDispatch 1\nEndFor",
              "3:1: error: with this, the scene has more dispatches"},
             {"Buffer 0 0", "1:10: error: Buffer's bytes must be a whole number from 1"},
             {"Buffer 0 1e9\nBuffer 1 1e9", "2:1: error: this takes the scene's buffers past the limit"},
             {"For i 1 9\nBuffer 0 4\nEndFor", "2:1: error: line 2 already has a buffer of this binding"},
             {counters + "AtomicCounterBuffer 1 4 1",
              "2:1: error: line 1 already has a buffer of this number"},
             {counters + "PrintAtomicCounterBuffer 0 0 0",
              "2:26: error: no AtomicCounterBuffer above this has the number 0"},
             {counters + "SetAtomicCounterBuffer 1 0 4 0",
              "2:28: error: the counters of line 1 are numbered from 0 to 3"},
             {counters + "For i 1 2000\nPrintAtomicCounterBuffer 1 0 3\nEndFor",
              "3:1: error: this takes a frame past"},
             {"Image2DRGBA 0 5", "1:15: error: unit 5 has no 2D texture"},
             {"DepthTexture 5 1 1\nImage2DRGBA 5", "2:13: error: this unit has a DepthTexture"},
             {"RGBA32F 5 1 1\nClearR32I 5", "2:11: error: unit 5 has no R32I"},
             {"R32I 5 1 1\nClearRGBA32F 5", "2:14: error: this unit has an R32I"},
             {"R32I 5 1 1\nRenderToTexture 5", "2:17: error: this unit has an R32I"}})
        expect_only(text, start);
}

} // namespace
} // namespace glibview::test
