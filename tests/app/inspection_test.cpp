#include "app/document/inspection.hpp"

#include <gtest/gtest.h>

namespace glibview::app {
namespace {

TEST(Pin, StaysOnItsPixelWhileTheSizeDoes) {
    for (const glm::ivec2 pixel : {glm::ivec2(0, 0), {123, 45}, {900, 400}})
        EXPECT_EQ(remap_pin(pixel, {901, 401}, {901, 401}), pixel);
}

TEST(Pin, StaysOnItsPointOfTheSceneAsThePictureIsResized) {
    EXPECT_EQ(remap_pin({75, 50}, {100, 100}, {300, 100}), glm::ivec2(175, 50));
    EXPECT_EQ(remap_pin({75, 50}, {100, 100}, {300, 300}), glm::ivec2(226, 151));
    EXPECT_EQ(remap_pin({299, 50}, {300, 100}, {100, 100}), glm::ivec2(99, 50));
}

TEST(MovedLine, IsTheSameOneOfItsVariablesLines) {
    EXPECT_EQ(remap_line(5, {4, 5, 6}, {6, 7, 8}), 7);
    EXPECT_EQ(remap_line(5, {4, 5, 6}, {2, 6}), 6);
    EXPECT_EQ(remap_line(5, {}, {4, 5, 6}), 5);
}

} // namespace
} // namespace glibview::app
