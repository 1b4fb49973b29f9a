#include "window/window_fixture.hpp"

namespace glibview::test::reason {
namespace {

using Reasons = Window;

TEST_F(Reasons, StandOnTheEmptyPictureAndFollowASlider) {
    paint("vec3(0., uMix, 0.)");
    start();
    EXPECT_TRUE(errors_mention("only black is drawn"));
    const Patch card = desktop->wait_for(ui::colors::warning, 600);
    EXPECT_GT(card.size().x, 300);
    desktop->drag(knob().centre(), {290, 0});
    desktop->wait_for(green, plenty);
    EXPECT_TRUE(disappears(ui::colors::warning));
}

TEST_F(Reasons, OfferToFrameAShapeThatIsOutOfView) {
    folder.write("square.glib", replaced(square_scene, "QuadXY", "Translate 30 0 0\nQuadXY"));
    start();
    EXPECT_TRUE(errors_mention("to the right of the view"));
    desktop->wait_for(ui::colors::warning, 600);
    desktop->click(desktop->wait_for(ui::colors::chosen, 1000).centre());
    desktop->wait_for(red, plenty);
}

TEST_F(Reasons, NameALoopThatASliderMakesEndless) {
    folder.write("square.frag",
                 "uniform float uMix;\nvoid main() { float x = 0.;\n"
                 "while (x < 1.) x += max(.5 - uMix, 0.);\ngl_FragColor = vec4(x, 0., 0., 1.); }");
    start();
    desktop->wait_for(red, plenty);
    desktop->drag(knob().centre(), {290, 0});
    EXPECT_TRUE(errors_mention("square.frag:3:1: error: this loop doesn't end"));
    EXPECT_GE(desktop->find(red).count, plenty);
    press("ctrl+z");
    EXPECT_TRUE(title_becomes("square.glib - glibview"));
}

} // namespace
} // namespace glibview::test::reason
