#include "example_scenes.hpp"

namespace glibview::test::examples {
namespace {

TEST(ExampleScenes, AllPassAStrictCheck) {
    std::vector<std::string> arguments{"check", "--strict", "--size", "32x32"};
    for (const auto& entry : std::filesystem::directory_iterator(project_file("scenes"))) {
        if (entry.path().extension() == ".glib" && (entry.path().stem() != "particles" || has_compute()))
            arguments.push_back(to_utf8(entry.path()));
    }
    const system::ProcessResult result = run_glibview(arguments);
    EXPECT_EQ(result.exit_code, 0) << result.errors;
    EXPECT_THAT(result.output, testing::EndsWith(" passed, 0 failed\n"));
}

void expect_falloff(const Pixels& pixels, glm::ivec2 mouse, float radius, float (*curve)(float)) {
    const glm::mat3 to_color = glm::inverse(glm::mat3(-.9, -.75, 1, .9, -.75, 1, 0, .8, 1));
    for (int y = mouse.y - 30; y <= mouse.y + 30; y += 3) {
        for (int x = mouse.x - 42; x <= mouse.x + 42; x += 3) {
            const glm::vec2 centre = glm::vec2(x, y) + .5F;
            const glm::vec3 color = to_color * glm::vec3(centre / glm::vec2(pixels.size) * 2.F - 1.F, 1);
            const float scaled = glm::half_pi<float>() * glm::distance(centre, glm::vec2(mouse)) / radius;
            const float white = scaled < glm::half_pi<float>() ? curve(scaled) : 0;
            ASSERT_THAT(pixels.at(x, y), IsColor(as_bytes(glm::mix(color, glm::vec3(1), white)), 2))
                << x << ", " << y;
        }
    }
}

TEST(ExampleScenes, FalloffFollowsEachOfItsFormulas) {
    const std::array<float (*)(float), 4> curves{
        [](float x) { return 1 - x / glm::half_pi<float>(); },
        [](float x) { return std::pow(1 - x / glm::half_pi<float>(), 2.F); },
        [](float x) { return std::cos(x); },
        [](float x) { return std::pow(std::cos(x), 2.F); },
    };
    for (std::size_t i = 0; i < curves.size(); ++i) {
        SCOPED_TRACE(i);
        const Pixels pixels =
            example("falloff", 320,
                    {"--mouse", "155,100", "--set", "uRadius=2", "--set", fmt::format("uCurve={}", i)});
        expect_falloff(pixels, {155, 100}, 40, curves[i]);
    }
    expect_falloff(example("falloff", 320, {"--mouse", "170,90"}), {170, 90}, 320.F / 16, curves[3]);
}

TEST(ExampleScenes, KeytimesGiveTheCoursesValues) {
    const ScratchFolder folder;
    folder.write(
        "value.frag",
        "#version 330 compatibility\nuniform float uValue;\n"
        "void main() { gl_FragColor = vec4(floor(10. * uValue) / 255., fract(10. * uValue), 0., 1.); }\n");
    const Path scene = folder.write(
        "keys.glib", "Ortho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nFragment value.frag\nProgram Keys\n"
                     "#+ Keytimes uValue  0 0  0.5 2.718  1 3.142  2 0.333\nQuadXY\n");
    for (const auto& [time, value] :
         {std::pair{"0.1", 0.232}, {"0.7", 3.170}, {"1.5", 1.539}, {"7", 0.333}}) {
        const glm::ivec3 color = render(scene, {"--size", "4x4", "--time", time}).at(1, 2);
        EXPECT_NEAR((color.r + color.g / 255.) / 10, value, 0.001) << "at " << time;
    }
}

TEST(ExampleScenes, OvalKeytimesPassThroughTheirKeys) {
    // Midway between the keys at 2 and 5 s, the curve is their mean and 3/8 of the difference in slope.
    const std::map<std::string, std::array<double, 3>> values{{"2", {.3, .06, .1}},
                                                              {"3.5", {.165, .1575, .175}},
                                                              {"5", {.05, .25, .3}},
                                                              {"8", {.4, .2, .8}},
                                                              {"10", {.1, .1, .05}}};
    const Pixels start = example("oval-keytimes", 96);
    for (const auto& [time, value] : values) {
        const Pixels animated = example("oval-keytimes", 96, {"--time", time});
        const Pixels set =
            example("oval-keytimes", 96,
                    {fmt::format("--set=uAd={}", value[0]), fmt::format("--set=uBd={}", value[1]),
                     fmt::format("--set=uTol={}", value[2])});
        EXPECT_LT(count_changed(animated, set), 5) << "at " << time;
        EXPECT_EQ(count_changed(animated, start) > 500, time != "10") << "at " << time;
    }
}

TEST(ExampleScenes, OvalDotsCoverAnEllipsesShareOfTheirCells) {
    for (const char* name : {"oval", "oval-model"}) {
        const Pixels pixels = example(name, 256, {"--set", "uTol=0"});
        const int dots =
            count_where(pixels, [](glm::ivec3 color, glm::ivec2) { return color.b > color.r + 40; });
        EXPECT_NEAR(1. * dots / count_covered(pixels), glm::quarter_pi<double>(), .04) << name;
    }
}

TEST(ExampleScenes, PrimitivesJoinTheirVerticesEachInItsOwnWay) {
    const Pixels pixels = example("primitives", 420);
    // Whether anything is within a pixel of a place in a cell, since a driver may have only thin lines.
    const auto drawn = [&](int cell, float x, float y) {
        const glm::ivec2 at = glm::vec2(60 + cell % 4 * 100, 330 - cell / 4 * 120) + 50.F * glm::vec2(x, y);
        return count_where(pixels, [&](glm::ivec3 color, glm::ivec2 pixel) {
                   return std::abs(pixel.x - at.x) <= 1 && std::abs(pixel.y - at.y) <= 1 &&
                          color_distance(color, backdrop) > 2;
               }) > 0;
    };
    struct Cell {
        const char* name;
        glm::vec2 filled, empty;
    };
    const std::vector<Cell> cells{
        {"square points", {.21, .21}, {0, .55}}, {"round points", {.55, .25}, {.19, .19}},
        {"lines", {.55, 0}, {0, .55}},           {"line strip", {0, .55}, {0, -.55}},
        {"line loop", {0, -.55}, {0, 0}},        {"circle", {.495, .495}, {0, 0}},
        {"triangles", {.3, .4}, {0, 0}},         {"triangle strip", {0, .6}, {0, -.45}},
        {"triangle fan", {0, -.4}, {.45, -.25}}, {"quads", {.4, 0}, {0, 0}},
        {"quad strip", {0, .6}, {0, -.45}},      {"polygon", {.4, -.25}, {.65, .55}}};
    for (int i = 0; i < std::ssize(cells); ++i) {
        EXPECT_TRUE(drawn(i, cells[i].filled.x, cells[i].filled.y)) << cells[i].name;
        EXPECT_FALSE(drawn(i, cells[i].empty.x, cells[i].empty.y)) << cells[i].name;
    }
    EXPECT_THAT(pixels.at(60, 90), IsColor(glm::ivec3(255), 8)) << "the fan's hub";
}

TEST(ExampleScenes, TransparencyBlendsEachPaneOverTheLast) {
    const Pixels pixels = example("transparency", 100);
    glm::vec3 color{.96, .94, .9};
    for (const glm::vec3 pane : {glm::vec3(1, .1, .3), {1, .75, 0}, {0, .5, 1}})
        color = glm::mix(color, pane, .6F);
    EXPECT_THAT(color_at(pixels, {0, 0}), IsColor(as_bytes(color), 3));
    EXPECT_THAT(color_at(pixels, {.75, .75}), IsColor(as_bytes({0, .5, 1}), 1)) << "with blending off";
}

TEST(ExampleScenes, DepthDecidesOnlyWhereItIsTested) {
    const Pixels pixels = example("depth", 200);
    EXPECT_THAT(color_at(pixels, {-.48, .45}), IsColor(as_bytes({1, .35, .3}), 1)) << "the nearest";
    EXPECT_THAT(color_at(pixels, {.48, .45}), IsColor(as_bytes({.2, .6, 1}), 1)) << "the last drawn";
    for (const glm::vec3 fighter : {glm::vec3(.15, .75, .65), {.95, .95, .9}}) {
        const auto wins_in_the_overlap = [&](glm::ivec3 color, glm::ivec2 at) {
            return glm::distance(glm::vec2(at), {100, 55}) < 22 &&
                   color_distance(color, as_bytes(fighter)) <= 1;
        };
        EXPECT_GT(count_where(pixels, wins_in_the_overlap), 0);
    }
}

TEST(ExampleScenes, NoiseMovesTheDotsEdgesAndKeepsTheirArea) {
    const auto dots = [](const Pixels& pixels) {
        return count_where(pixels, [](glm::ivec3 color, glm::ivec2) { return color.r > 2.5 * color.b; });
    };
    const Pixels plain = example("noisy-dots", 128, {"--set", "uNoiseAmp=0"});
    const Pixels noisy = example("noisy-dots", 128);
    EXPECT_GT(dots(plain), 500);
    EXPECT_NEAR(dots(noisy), dots(plain), .4 * dots(plain));
    EXPECT_GT(count_changed(plain, noisy), 500);
    EXPECT_LT(count_covered(example("noisy-dots", 128, {"--set", "uHoles=true"})), count_covered(noisy) - 20);
}

TEST(ExampleScenes, RipplesAreDisplacedAndLitByTheirSlope) {
    const Pixels pixels =
        example("ripples", 400, {"--set=uWavelength=1", "--set=uDecay=0", "--set=uHeight=.1"});
    const glm::mat4 view = glm::lookAt(glm::vec3(0, -2.3, 2.3), {0, -.08, 0}, {0, 0, 1});
    for (const float r : {.15F, .4F, .7F}) {
        const float phase = glm::two_pi<float>() * r;
        const glm::vec3 point{0, -r, .1 * std::cos(phase)};
        const glm::vec3 normal =
            glm::mat3(view) * glm::normalize(glm::vec3(0, -.1 * glm::two_pi<float>() * std::sin(phase), 1));
        const glm::vec3 to_light =
            glm::normalize(glm::vec3(2, 4, -2) - glm::vec3(view * glm::vec4(point, 1)));
        const glm::vec3 color = glm::mix(glm::vec3(0, .2, .5), {.2, .85, .85}, .5F + .5F * std::cos(phase));
        const float light = .3F + .75F * std::max(glm::dot(normal, to_light), 0.F);
        EXPECT_THAT(color_at(pixels, projected(point, view, 40)), IsColor(as_bytes(color * light), 6)) << r;
    }
}

TEST(ExampleScenes, GlassShowsWhatIsAheadAndAMirrorWhatIsBehind) {
    const glm::vec3 eye{.7, 1, 3.3};
    const glm::vec2 middle = projected({0, 0, 0}, glm::lookAt(eye, {0, .25, 0}, {0, 1, 0}), 62);
    const glm::vec2 on_face = glm::vec2(eye) / eye.z;
    const glm::ivec3 ahead =
        color_at(read_pixels(project_file("scenes/lake-nz.jpg")), {on_face.x, -on_face.y});
    const glm::ivec3 behind = color_at(read_pixels(project_file("scenes/lake-pz.jpg")), on_face);
    ASSERT_GT(color_distance(ahead, behind), 40);
    EXPECT_THAT(color_at(example("glass", 401, {"--set=Ball.uMirror=0"}), middle), IsColor(ahead, 15));
    EXPECT_THAT(color_at(example("glass", 401, {"--set=Ball.uMirror=1"}), middle), IsColor(behind, 15));
}

TEST(ExampleScenes, TheLensMagnifiesOnlyWhatIsBeneathIt) {
    const Pixels lake = read_pixels(project_file("scenes/lake.jpg"));
    const Pixels pixels = example("lens", 200);
    const glm::vec2 centre{.24, .04};
    for (const glm::vec2 inside : {glm::vec2(.245, .045), {.005, .245}, {.505, -.195}, {.245, .445}})
        EXPECT_THAT(color_at(pixels, inside), IsColor(color_at(lake, centre + (inside - centre) / 2.2F), 8));
    for (const glm::vec2 outside : {glm::vec2(-.795, .805), {.805, -.795}, {-.595, -.595}})
        EXPECT_THAT(color_at(pixels, outside), IsColor(color_at(lake, outside), 8));
}

TEST(ExampleScenes, SpikesRiseByTheirHeight) {
    // The ball's triangles have their centres about 0.96 from its own.
    const float distance = glm::length(glm::vec2(2, 3.9));
    for (const float height : {.2F, .5F}) {
        const float expected = std::tan(std::asin((.96F + height) / distance)) / std::tan(glm::radians(20.F));
        EXPECT_NEAR(reach(example("spikes", 200, {fmt::format("--set=uHeight={}", height)}), {1, 1}),
                    expected, .04);
    }
}

TEST(ExampleScenes, TheVaseFollowsItsCurveAsFinelyAsItIsCut) {
    // The Bezier curve's radius peaks at 0.89, about 4.1 from the eye.
    const Pixels fine = example("vase", 200, {"--set=uAround=64", "--set=uAlong=64"});
    EXPECT_NEAR(reach(fine, {1, 0}), std::tan(std::asin(.89 / 4.15)) / std::tan(glm::radians(20.)), .03);
    // Two steps along miss the peak: the widest radius left is the middle's, 0.65.
    EXPECT_LT(reach(example("vase", 200, {"--set=uAlong=2"}), {1, 0}), .5);
    EXPECT_LT(count_covered(example("vase", 200, {"--set=uAround=3"})), .9 * count_covered(fine));
}

TEST(ExampleScenes, InkOutlinesWhatTheFirstPassDrew) {
    const glm::ivec3 ink = as_bytes({.12, .08, .16});
    const Pixels pixels = example("ink", 256);
    EXPECT_THAT(pixels.at(5, 5), IsColor(as_bytes({.98, .93, .8}), 1));
    EXPECT_GT(count_like(pixels, as_bytes({.95, .35, .25})), 4000);
    EXPECT_GT(count_like(pixels, ink), count_like(example("ink", 256, {"--set=uPenWidth=0"}), ink) + 500);
}

TEST(ExampleScenes, APondsRingSpreadsFromWhereTheFirstDropFell) {
    // The drop falls on the middle in frame 0.
    // Waves cross sqrt(.45) pixels a frame, from a dent of radius 10.
    const Pixels calm = example("pond", 120, {"--time=.5", "--set=uRain=0"});
    const Pixels rung = example("pond", 120, {"--time=.5", "--set=uRain=1"});
    float farthest = 0;
    for (int x = 60; x < 120; ++x)
        farthest = color_distance(rung.at(x, 60), calm.at(x, 60)) > 3 ? static_cast<float>(x - 60) : farthest;
    EXPECT_NEAR(farthest, 10 + 30 * std::sqrt(.45), 3);
}

TEST(ExampleScenes, TheNebulaGlowsAtItsCoreAndLoops) {
    const Pixels pixels = example("nebula", 64);
    EXPECT_GT(color_at(pixels, {0, 0}).r, 180);
    EXPECT_THAT(pixels.at(1, 1), IsColor(as_bytes({.02, .02, .06}), 1));
    EXPECT_GT(count_changed(pixels, example("nebula", 64, {"--time", "20"})), 500);
    EXPECT_LT(count_changed(pixels, example("nebula", 64, {"--time", "59.999"})), 20);
}

} // namespace
} // namespace glibview::test::examples
