#include "system/disk.hpp"
#include "system/pending_file.hpp"
#include "window/window_fixture.hpp"

#include <fstream>

namespace glibview::test {
namespace {

TEST_F(Window, AGoodSaveABrokenSaveAndItsRepair) {
    start();
    desktop->wait_for(red, plenty);
    paint("vec3(0., 0., 1.)");
    const Patch good = desktop->wait_for(blue, plenty);

    paint("vec3(1., 1., uMux)");
    ASSERT_TRUE(title_becomes("square.glib - 1 error - glibview"));
    EXPECT_TRUE(errors_mention("square.frag:4:"));
    const Patch mark = desktop->wait_for(ui::colors::error, 2000);
    EXPECT_GT(mark.size().x, good.size().x);
    EXPECT_EQ(desktop->wait_for(blue, plenty).min, good.min);

    paint("vec3(1., 1., uMix)");
    EXPECT_EQ(desktop->wait_for(yellow, good.count).count, good.count);
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
    EXPECT_TRUE(disappears(ui::colors::error));
}

TEST_F(Window, ValuesAndViewSurviveAReloadUnlessTheFileChangesThem) {
    start();
    const Patch unmoved = desktop->wait_for(red, plenty);
    desktop->drag(unmoved.centre(), {60, 0}, 3);
    desktop->drag(knob().centre(), {290, 0});
    const Patch moved = desktop->wait_for(green, plenty);
    EXPECT_NEAR(moved.min.x, unmoved.min.x + 60, 1);

    paint("vec3(0., 0., uMix)");
    EXPECT_EQ(desktop->wait_for(blue, plenty).min, moved.min);
    folder.write("square.glib", replaced(square_scene, "0.0,", "0.2,"));
    EXPECT_EQ(desktop->wait_for(0x000033, plenty).min, moved.min);
}

TEST_F(Window, EveryWayOfSavingEndsInTheRightPicture) {
    start();
    desktop->drag(knob().centre(), {290, 0});
    desktop->wait_for(green, plenty);
    const std::string shader = folder.read("square.frag");
    const auto shader_with = [&](std::string_view color) {
        return replaced(shader, "1. - uMix, uMix, 0.", color);
    };

    ASSERT_TRUE(system::write_file_atomically(folder / "square.frag", shader_with("0., 0., uMix")));
    desktop->wait_for(blue, plenty);

    folder.write("square.frag", shader_with("uMix, 0., 0."));
    folder.write("square.frag", shader_with("uMix, 1., 0."));
    desktop->wait_for(yellow, plenty);

    // Cut short, the scene is valid but has no slider; the value must outlast that.
    folder.write("square.glib", square_scene.substr(0, square_scene.find("Vertex")));
    ASSERT_TRUE(disappears(yellow));
    std::ofstream(folder / "square.glib", std::ios::app | std::ios::binary)
        << square_scene.substr(square_scene.find("Vertex"));
    EXPECT_GE(desktop->wait_for(yellow, plenty).count, plenty);
}

TEST_F(Window, AnEmptySceneOpensAndIsFollowedFileByFile) {
    folder.write("new.glib", "");
    start({"new.glib"});
    ASSERT_TRUE(errors_mention("draws nothing"));
    folder.write("new.glib", replaced(square_scene, "square.frag", "new.frag"));
    ASSERT_TRUE(errors_mention("new.frag"));
    folder.write("new.frag", "#include \"lib/color.glsl\"\nvoid main() { gl_FragColor = COLOR; }\n");
    ASSERT_TRUE(errors_mention("color.glsl"));
    folder.write("lib/color.glsl", "#define COLOR vec4(1., 0., 1., 1.)\n");
    desktop->wait_for(magenta, plenty);
    folder.write("lib/color.glsl", "#define COLOR vec4(0., 0., 1., 1.)\n");
    desktop->wait_for(blue, plenty);
    EXPECT_TRUE(title_becomes("new.glib - glibview"));
}

TEST_F(Window, TheLastGoodPictureOutlastsAnEmptyFile) {
    start();
    desktop->wait_for(red, plenty);
    folder.write("square.glib", "");
    ASSERT_TRUE(disappears(red));
    folder.write("square.glib", "Sphear 1\n");
    ASSERT_TRUE(title_becomes("square.glib - 1 error - glibview"));
    desktop->wait_for(red, plenty);
}

TEST_F(Window, TheBundledExampleSaysSoAndGivesWayToTheUsersOwn) {
    start({"oval.glib"});
    EXPECT_TRUE(errors_mention("bundled example"));
    desktop->wait_for(ui::colors::chosen, 300); // The notice's button.
    press("ctrl+s");
    EXPECT_TRUE(errors_mention("not saved"));
    folder.write("oval.glib", square_scene);
    desktop->wait_for(red, plenty);
    EXPECT_TRUE(disappears(ui::colors::chosen));
}

TEST_F(Window, ClickingAProblemOpensTheEditorAtItsLine) {
    const std::string name = "it's $(touch x) {line}.glib";
    folder.write(name, replaced(square_scene, "QuadXY", "Sphear 1"));
    const Path editor =
        folder.write("my editor/gvim", "#!/bin/sh\nprintf '%s\\n' \"$@\" > told.tmp && mv told.tmp told\n");
    std::filesystem::permissions(editor, std::filesystem::perms::owner_all);
    environment["GLIBVIEW_EDITOR"] = to_utf8(editor);
    start({name});
    ASSERT_TRUE(title_becomes(name + " - 1 error - glibview"));
    // The list may still be finding its height, so keep clicking above the status bar's count of errors.
    EXPECT_TRUE(eventually([&] {
        const Patch panels = desktop->find(ui::colors::panel);
        desktop->click({panels.min.x + 200, panels.max.y - 35});
        return system::disk().stamp(folder / "told").exists;
    }));
    EXPECT_EQ(folder.read("told"), "+9\n" + to_utf8(std::filesystem::canonical(folder.path()) / name) + "\n");
}

TEST_F(Window, AMessageBoxIsShownOnce) {
    folder.write("square.glib", replaced(square_scene, "QuadXY", "MessageBox Drag the slider\nQuadXY"));
    start();
    desktop->click(desktop->wait_for(ui::colors::chosen, 300).centre());
    ASSERT_TRUE(disappears(ui::colors::chosen));
    paint("vec3(0., 0., 1.)");
    desktop->wait_for(blue, plenty);
    EXPECT_EQ(desktop->find(ui::colors::chosen).count, 0);
}

} // namespace
} // namespace glibview::test
