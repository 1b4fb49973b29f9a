#include "window/window_fixture.hpp"

#include "system/disk.hpp"

#include <fmt/format.h>

namespace glibview::test {
namespace {

constexpr std::string_view two_squares = "Ortho -3 3 -3 3\nLookAt 0 0 3  0 0 0  0 1 0\n"
                                         "Vertex square.vert\nFragment square.frag\n"
                                         "Program Left uMix 0\nTranslate -1.5 -1.5 0\nQuadXY\n"
                                         "Program Right uMix 1\nTranslate 3 0 0\nQuadXY\n";

/// A BMP's header has its width and height here, in little-endian order.
glm::ivec2 bmp_size(const std::string& bytes) {
    const auto side = [&](std::size_t at) {
        return static_cast<unsigned char>(bytes.at(at)) + 256 * static_cast<unsigned char>(bytes.at(at + 1));
    };
    return {side(18), side(22)};
}

TEST_F(Window, APickedObjectMovesAlone) {
    folder.write("square.glib", two_squares);
    start();
    const Patch left = desktop->wait_for(red, plenty);
    const Patch right = desktop->wait_for(green, plenty);
    press("o");
    desktop->click(right.centre());
    desktop->drag(right.centre(), {0, -100}, 3);
    EXPECT_TRUE(eventually(
        [&] { return std::abs(desktop->find(green).centre().y - (right.centre().y - 100)) <= 2; }));
    EXPECT_EQ(desktop->wait_for(red, plenty).min, left.min);

    // A click on the background lets it go, and dragging moves both.
    desktop->click(left.min - 20);
    desktop->drag(left.min - 20, {-30, 0}, 3);
    EXPECT_TRUE(eventually([&] { return std::abs(desktop->find(red).min.x - (left.min.x - 30)) <= 1; }));
    press("r");
    EXPECT_TRUE(eventually([&] { return desktop->find(green).min == right.min; }));
}

TEST_F(Window, EyeChangesEyeCoordinatesAndGlobalDoesNot) {
    folder.write("square.vert", "#version 330 compatibility\nout vec3 vN;\nvoid main() {\n"
                                "    vN = normalize(gl_NormalMatrix * gl_Normal);\n"
                                "    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n}\n");
    paint("vN.z > .99 ? vec3(1., 0., 0.) : vec3(0., 0., 1.)", "in vec3 vN;");
    start();
    const Patch facing = desktop->wait_for(red, plenty);
    press("g");
    desktop->drag(facing.centre(), {150, 0});
    EXPECT_TRUE(eventually([&] {
        const Patch turned = desktop->find(red);
        return turned.count > plenty && turned.size().x < facing.size().x - 40;
    }));
    press("r");
    desktop->drag(facing.centre(), {150, 0});
    EXPECT_LT(desktop->wait_for(blue, plenty).size().x, facing.size().x - 40);
}

TEST_F(Window, TheWheelZoomsAndFramingFindsTheSceneAgain) {
    start();
    const Patch before = desktop->wait_for(red, plenty);
    desktop->xdotool(fmt::format("mousemove {} {} click --repeat 8 --delay 1 5", before.min.x, before.min.y));
    EXPECT_TRUE(eventually([&] { return desktop->find(red).size().x < before.size().x * 6 / 10; }));
    press("f");
    EXPECT_TRUE(eventually([&] { return desktop->find(red).size().x > before.size().x; }));
}

TEST_F(Window, AHardcopyCanBeLargerThanTheScreenAndNeverOverwritesUnasked) {
    folder.write("taken.bmp", "mine");
    start();
    desktop->wait_for(red, plenty);
    open_form("ctrl+p");
    desktop->enter("taken.bmp\t2000\t1000");
    desktop->wait_for(ui::colors::warning);
    EXPECT_EQ(folder.read("taken.bmp"), "mine");

    confirm_replacing();
    ASSERT_TRUE(eventually([&] { return folder.read("taken.bmp") != "mine"; }));
    const std::string picture = folder.read("taken.bmp");
    ASSERT_EQ(bmp_size(picture), glm::ivec2(2000, 1000));
    const auto pixel = [&](std::size_t x, std::size_t y) {
        return picture.substr(picture.size() - 3 * (2000 * (1000 - y) - x), 3);
    };
    const std::string blue_green_red("\0\0\xFF", 3);
    EXPECT_EQ(pixel(755, 300), blue_green_red);
    EXPECT_NE(pixel(745, 300), blue_green_red);
}

TEST_F(Window, ExportMakesAPageOfThePresentValuesAndReplacesNothing) {
    const ScratchFolder elsewhere;
    environment["GLIBVIEW_TEMPLATE"] =
        to_utf8(elsewhere.write("t.html", R"(<script id="scene" type="application/zip"></script>)"));
    start();
    press("ctrl+d");
    ASSERT_TRUE(eventually([&] { return file_names().contains("square.html"); }));
    const std::string first = folder.read("square.html");
    desktop->drag(knob().centre(), {290, 0});
    desktop->wait_for(green, plenty);
    press("ctrl+d");
    ASSERT_TRUE(eventually([&] { return file_names().contains("square-2.html"); }));
    EXPECT_EQ(folder.read("square.html"), first);
    EXPECT_GT(folder.read("square-2.html").size(), first.size());
}

TEST_F(Window, AHardcopyIsAllThatIsWrittenIntoTheScenesFolder) {
    start();
    desktop->drag(knob().centre(), {290, 0});
    open_form("ctrl+p");
    press("Return");
    ASSERT_TRUE(eventually([&] { return system::disk().stamp(folder / "square.png").exists; }));
    EXPECT_EQ(folder.read("square.png").substr(1, 3), "PNG");
    quit();

    EXPECT_EQ(file_names(),
              (std::set<std::string>{"square.frag", "square.glib", "square.png", "square.vert"}));
    EXPECT_EQ(folder.read("square.glib"), square_scene);
}

TEST_F(Window, TheStartScreenOpensAFileAndCtrlLAnother) {
    folder.write("more/pair.glib",
                 replaced(two_squares, "square.vert\nFragment ", "../square.vert\nFragment ../"));
    start({});
    const Patch columns = desktop->wait_for(ui::colors::panel, plenty);
    desktop->click({columns.max.x - 100, columns.min.y + 104}); // In the browser, below the folder "more".
    ASSERT_TRUE(title_becomes("square.glib - glibview"));
    desktop->wait_for(red, plenty);

    open_form("ctrl+l");
    desktop->enter("more/pair.glib");
    EXPECT_TRUE(title_becomes("pair.glib - glibview"));
    desktop->wait_for(green, plenty);
}

TEST_F(Window, AnExampleFromTheStartScreenIsNotSavedOver) {
    start({});
    const Patch columns = desktop->wait_for(ui::colors::panel, plenty);
    desktop->click(columns.min + glm::ivec2(100, 60));
    ASSERT_TRUE(title_becomes("bloom.glib - glibview"));
    press("ctrl+s");
    EXPECT_TRUE(errors_mention("not saved: this is a bundled example"));
}

TEST_F(Window, F1ListsTheKeysUntilEscape) {
    start();
    const Patch square = desktop->wait_for(red, plenty);
    open_form("F1");
    EXPECT_TRUE(disappears(red));
    press("Escape");
    EXPECT_EQ(desktop->wait_for(red, square.count).min, square.min);
}

TEST_F(Window, OfTheFilesDroppedOnItTheSceneOpens) {
    start({});
    desktop->drop(std::stoul(desktop->xdotool("search --class glibview")),
                  {folder / "square.frag", folder / "square.glib", folder / "square.vert"});
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
    desktop->wait_for(red, plenty);
}

} // namespace
} // namespace glibview::test
