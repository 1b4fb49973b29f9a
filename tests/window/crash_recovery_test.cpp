// Whatever the shader, the driver or the system does, the window goes on and the work is kept.

#include "support/slow_shader.hpp"
#include "system/disk.hpp"
#include "window/window_fixture.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <fstream>
#include <thread>

namespace glibview::test {
namespace {

class CrashRecovery : public Window {
protected:
    int window_id() const { return std::stoi(desktop->xdotool("search --class glibview getwindowpid")); }

    int engine_id() const {
        return std::stoi(
            system::run_process({{"pgrep", "--newest", "--parent", std::to_string(window_id())}}).output);
    }

    /// A process that no one has waited for stays listed, but has no command line.
    static bool ends(int id) {
        return eventually(
            [&] { return std::ifstream("/proc/" + std::to_string(id) + "/cmdline").peek() == EOF; });
    }

    /// A picture at rest is checked for mistakes, and a crash during that is no error. So this waits until
    /// the engine has used no processor time for a second.
    void kill_idle_engine() const {
        const int engine = engine_id();
        const auto time_used = [&] {
            std::string nanoseconds;
            std::ifstream("/proc/" + std::to_string(engine) + "/schedstat") >> nanoseconds;
            return nanoseconds;
        };
        EXPECT_TRUE(eventually([&] {
            const std::string before = time_used();
            std::this_thread::sleep_for(std::chrono::seconds(1));
            return time_used() == before;
        }));
        ASSERT_EQ(kill(engine, SIGKILL), 0);
    }

    void start_and_tune() {
        start();
        desktop->wait_for(red, plenty);
        desktop->drag(knob().centre(), {290, 0});
        desktop->wait_for(green, plenty);
    }

    void wait_until_busy() const { desktop->wait_for(ui::colors::warning, 100); }
};

TEST_F(CrashRecovery, ASlowFrameEndsWithTheNextSave) {
    start();
    desktop->wait_for(red, plenty);
    const int stuck = engine_id();
    folder.write("square.frag", slow_shader);
    wait_until_busy();
    desktop->drag(knob().centre(), {290, 0});
    EXPECT_TRUE(title_becomes("square.glib* - glibview"));
    EXPECT_GE(desktop->find(red).count, plenty);

    paint("vec3(0., 0., uMix)");
    desktop->wait_for(blue, plenty);
    EXPECT_TRUE(disappears(ui::colors::warning));
    EXPECT_TRUE(ends(stuck));
}

TEST_F(CrashRecovery, AFrameThatASliderMadeSlowEndsWithItsUndoing) {
    folder.write("square.frag", replaced(slow_shader, "-1.", ".1"));
    start();
    desktop->wait_for(red, plenty);
    const int stuck = engine_id();
    desktop->drag(knob().centre(), {290, 0});
    wait_until_busy();
    press("ctrl+z");
    EXPECT_TRUE(ends(stuck));
    EXPECT_TRUE(disappears(ui::colors::warning));
    desktop->wait_for(red, plenty);
}

TEST_F(CrashRecovery, ACrashIsAProblemOverTheLastPicture) {
    start_and_tune();
    kill_idle_engine();
    EXPECT_TRUE(title_becomes("square.glib* - 1 error - glibview"));
    EXPECT_TRUE(errors_mention("square.glib: error: glibview or the graphics driver crashed while drawing"));
    desktop->wait_for(green, plenty);

    paint("vec3(0., 0., uMix)");
    desktop->wait_for(blue, plenty);
    EXPECT_TRUE(title_becomes("square.glib* - glibview"));

    // A control tries again too.
    kill_idle_engine();
    EXPECT_TRUE(title_becomes("square.glib* - 1 error - glibview"));
    press("ctrl+z");
    EXPECT_TRUE(disappears(blue));
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

TEST_F(CrashRecovery, ValuesOutlastAKillAndAStuckEngineDoesNot) {
    start_and_tune();
    folder.write("square.frag", slow_shader);
    wait_until_busy();
    const int engine = engine_id();
    program->kill();
    EXPECT_TRUE(ends(engine));
    EXPECT_THAT(file_names(), testing::ElementsAre("square.frag", "square.glib", "square.vert"));

    paint("vec3(0., 0., uMix)");
    start();
    desktop->wait_for(blue, plenty);
    EXPECT_TRUE(title_becomes("square.glib* - glibview"));
}

TEST_F(CrashRecovery, ValuesOutlastAQuitUntilTheyAreUndone) {
    start_and_tune();
    quit();
    start();
    desktop->wait_for(green, plenty);
    press("ctrl+z");
    desktop->wait_for(red, plenty);
    quit();
    start();
    desktop->wait_for(red, plenty);
}

TEST_F(CrashRecovery, UndoAndRedoTakeTheViewAndTheValuesInTurn) {
    start_and_tune();
    const Patch unmoved = desktop->wait_for(green, plenty);
    desktop->drag(unmoved.centre(), {60, 0}, 3);
    ASSERT_TRUE(eventually([&] { return desktop->find(green).min.x > unmoved.min.x + 50; }));
    press("ctrl+z");
    EXPECT_TRUE(eventually([&] { return desktop->find(green).min == unmoved.min; }));
    press("ctrl+z");
    desktop->wait_for(red, plenty);
    press("ctrl+shift+z");
    desktop->wait_for(green, plenty);
    press("ctrl+y");
    EXPECT_TRUE(eventually([&] { return desktop->find(green).min.x > unmoved.min.x + 50; }));
}

TEST_F(CrashRecovery, TuningGoesOnAfterSavingDuringAnError) {
    start();
    desktop->wait_for(red, plenty);
    paint("nonsense");
    ASSERT_TRUE(title_becomes("square.glib - 1 error - glibview"));
    desktop->drag(knob().centre(), {60, 0});
    press("ctrl+s");
    ASSERT_TRUE(eventually([&] { return folder.read("square.glib") != square_scene; }));
    desktop->drag(knob().centre(), {230, 0});
    desktop->wait_for(green, plenty);
    paint("vec3(0., 0., uMix)");
    desktop->wait_for(blue, plenty);
}

TEST_F(CrashRecovery, TheWorkingFolderIsDeletedAndMadeAgain) {
    start_and_tune();
    const std::string vertex = folder.read("square.vert");
    std::filesystem::remove_all(folder.path());
    ASSERT_TRUE(title_becomes("square.glib* - 1 error - glibview"));
    folder.write("square.glib", square_scene);
    folder.write("square.vert", vertex);
    paint("vec3(0., 0., uMix)");
    desktop->wait_for(blue, plenty);
    press("ctrl+s");
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

} // namespace
} // namespace glibview::test
