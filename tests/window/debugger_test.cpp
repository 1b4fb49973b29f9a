#include "window/window_fixture.hpp"

namespace glibview::test::debugger {
namespace {

// A variable that seems to be a colour has a swatch, so the screen's colours tell where the debugger is.
TEST_F(Window, KeysStepThroughAShaderAndThePlaceOutlastsAReload) {
    constexpr Rgb cyan = 0x00FFFF;
    const std::string shader = "#version 330 compatibility\nuniform float uMix;\n"
                               "vec3 inner() {\n"
                               "    vec3 innerColor = vec3(0., 0., 1.);\n"
                               "    return innerColor.bbr;\n}\n"
                               "void main() {\n"
                               "    vec3 color = vec3(1., 0., 1.);\n"
                               "    for (int i = 0; i < 3; i++)\n"
                               "        color = inner();\n"
                               "    gl_FragColor = vec4(1., uMix * color.r, 0., 1.);\n}\n";
    folder.write("square.frag", shader);
    start();
    desktop->wait_for(red, plenty);
    press("d");
    desktop->wait_for(magenta, 20);
    ASSERT_TRUE(disappears(yellow));
    press("F10 F10 F10");
    desktop->wait_for(yellow, 20);
    EXPECT_EQ(desktop->find(blue).count, 0);
    press("F7");
    desktop->wait_for(blue, 20);
    EXPECT_TRUE(disappears(yellow));

    folder.write("square.frag", replaced(shader, "vec3(0., 0., 1.)", "\n\nvec3(0., 1., 1.)"));
    desktop->wait_for(cyan, 20);
    press("F9");
    EXPECT_TRUE(disappears(cyan));
}

TEST_F(Window, TheChecksRunByThemselves) {
    paint("vec3(1., 0., sqrt(uMix - gl_FragCoord.x))");
    start();
    EXPECT_TRUE(errors_mention("sqrt()"));
}

} // namespace
} // namespace glibview::test::debugger
