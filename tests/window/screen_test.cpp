#include "window/window_fixture.hpp"

namespace glibview::test {
namespace {

TEST_F(Window, PointsGrowWithTheScreensDensity) {
    folder.write("dot.glib", "Lighting off\nPointSmooth off\nPointSize 40\nColor 1 0 0\n"
                             "glBegin gl_points\nglVertex 0 0\nglEnd\nWindowSize 200 200\n");
    desktop.emplace(glm::ivec2(1600, 1000), 192);
    start({"dot.glib"});
    EXPECT_EQ(desktop->wait_for(red, 40 * 40).size(), glm::ivec2(80));
}

TEST_F(Window, ChineseIsDrawnAndNotAsAPlaceholder) {
    // Placeholders would all look alike, and the first of these is one thin stroke.
    const auto lettering = [&](const std::string& character) {
        std::string name;
        for (int i = 0; i < 10; ++i)
            name += character;
        folder.write("square.glib", replaced(square_scene, "Program Square", "Program " + name));
        start();
        desktop->wait_for(red, plenty);
        const int pixels = desktop->wait_for(ui::colors::text).count;
        quit();
        EXPECT_TRUE(disappears(red));
        return pixels;
    };
    desktop.emplace(glm::ivec2(1600, 1000), 192);
    EXPECT_GT(lettering("圖"), lettering("一") + 100);
}

} // namespace
} // namespace glibview::test
