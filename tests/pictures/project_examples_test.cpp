// The examples that move, repeat, cast shadows and glow, and the tutorial's shadow.

#include "example_scenes.hpp"

#include <regex>

namespace glibview::test::examples {
namespace {

constexpr glm::vec3 up_axis{0, 1, 0};

/// Where `Rotate degrees 0 1 0` and then `Translate distance 0 0` lead.
glm::vec3 on_orbit(float degrees, float distance) {
    return distance * glm::vec3(std::cos(glm::radians(degrees)), 0, -std::sin(glm::radians(degrees)));
}

TEST(ExampleScenes, TheOrrerysPlanetsAndMoonsKeepTheirTimes) {
    const glm::vec3 eye(0, 18 * std::sin(glm::radians(70.F)), 18 * std::cos(glm::radians(70.F)));
    const glm::mat4 view = glm::lookAt(eye, glm::vec3(0), up_axis);
    // 4 days from the slider, and 6 from the clock.
    const Pixels pixels = example("orrery", 600, {"--set=uTilt=70", "--set=uDay=4", "--time=.2"});
    const auto expect_body = [&](glm::vec3 place, float radius, glm::vec3 color) {
        // The planet's middle faces the eye. The bands take up to 24% of the light.
        const glm::vec3 seen = color_at(pixels, projected(place, view, 38));
        EXPECT_LT(glm::distance(glm::normalize(seen), glm::normalize(color)), .03F) << place.x;
        const glm::vec3 normal = glm::normalize(eye - place);
        const float facing = glm::dot(normal, -glm::normalize(place + radius * normal));
        EXPECT_NEAR(glm::length(seen) / 255 / glm::length(color),
                    .88F * (.2F + glm::smoothstep(-.25F, .7F, facing)), .17F)
            << place.x;
    };
    // Each planet has gone 60 / distance^1.5 degrees.
    expect_body(on_orbit(-15 + 32.66F, 1.5F), .2F, {1, .45, .25});
    expect_body(on_orbit(120 + 18.39F, 2.2F), .32F, {1, .57, .35});
    const glm::vec3 third = on_orbit(190 + 10.99F, 3.1F);
    const glm::vec3 fourth = on_orbit(52 + 5.06F, 5.2F);
    expect_body(third, .38F, {.25, .69, 1});
    expect_body(fourth, .62F, {1, .81, .55});
    // A moon's angle adds to its planet's: 120 for the days, and 140 for each moon.
    expect_body(third + on_orbit(200.99F + 260, .63F), .08F, glm::vec3(.8F));
    expect_body(fourth + on_orbit(57.06F + 260, .87F), .08F, glm::vec3(.8F));
    expect_body(fourth + on_orbit(57.06F + 400, 1.12F), .08F, glm::vec3(.8F));
}

TEST(ExampleScenes, TheShadowEndsWhereTheSunsRayOverThePillarLands) {
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 6, 9), glm::vec3(.2, .5, .2), up_axis);
    const glm::vec3 ground(.95, .9, .8);
    const glm::vec3 sky(.34, .4, .55);
    // The pillar's top is 2 high, and reaches x = -1.7, from z = -.3 to .3. The ground is tested .02 above
    // itself, so a ray falls 1.98: with the sun at (x, 6, 2), that is -.33 x across and .66 back.
    for (const auto& [sun_x, edge] : {std::pair(-4.F, -.38F), std::pair(-2.F, -1.04F)}) {
        const Pixels pixels = example("shadow", 800, {fmt::format("--set=uSunX={}", sun_x)});
        const auto at = [&](float x, float z) { return color_at(pixels, projected({x, 0, z}, view, 32)); };
        const glm::vec3 sun = glm::vec3(.8, .68, .45) * glm::normalize(glm::vec3(sun_x, 6, 2)).y;
        EXPECT_THAT(at(edge - .025F, -.66F), IsColor(as_bytes(ground * sky), 2));
        EXPECT_THAT(at(edge + .025F, -.66F), IsColor(as_bytes(ground * (sky + sun)), 2));
        EXPECT_THAT(at(edge - .2F, -.96F + .035F), IsColor(as_bytes(ground * sky), 2));
        EXPECT_THAT(at(edge - .2F, -.96F - .035F), IsColor(as_bytes(ground * (sky + sun)), 2));
    }
}

/// What bloom.frag makes of some light.
glm::ivec3 on_film(glm::vec3 light) {
    light += .08F * std::max(light.r + light.g + light.b - 2, 0.F);
    return as_bytes(1.F - glm::exp(-2.F * light));
}

TEST(ExampleScenes, BloomsRingsEachTurnWithinTheLast) {
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 0, 7), glm::vec3(0), up_axis);
    const Pixels pixels = example("bloom", 600, {"--set=uGlow=0", "--set=uPower=2", "--time=2.5"});
    glm::mat4 model(1);
    for (int number = 1; number <= 5; ++number) {
        const auto ring = static_cast<float>(number);
        // A quarter of the Timer's period: 32 + 25 degrees.
        model = glm::rotate(model, glm::radians(57.F), glm::vec3(number % 2, 1 - number % 2, .3));
        const glm::ivec3 color =
            on_film(2.F * glm::vec3(std::pow(1 - ring / 5.5F, 1.5F), .03F + .012F * ring * ring, ring / 5));
        int seen = 0;
        for (int i = 0; i < 36; ++i) {
            const glm::vec3 point =
                model * glm::vec4(on_orbit(10.F * static_cast<float>(i), 2.3F - .36F * ring), 1);
            seen += color_distance(color_at(pixels, projected(point, view, 40)), color) <= 2 ? 1 : 0;
        }
        EXPECT_GE(seen, 28) << number; // Other rings cross in front.
    }
}

TEST(ExampleScenes, BloomSpreadsAsMuchLightAgain) {
    const auto blue_light = [](const Pixels& pixels, double background) {
        double sum = 0;
        for (std::size_t i = 2; i < pixels.rgb.size(); i += 3)
            sum += -std::log(1 - pixels.rgb[i] / 255.) / 2 - background;
        return sum;
    };
    const Pixels sharp = example("bloom", 300, {"--set=uGlow=0", "--set=uPower=1"});
    const Pixels glowing = example("bloom", 300, {"--set=uPower=1"});
    // The background's blue of .012 is 6 of 255 on film, and twice that is 12.
    EXPECT_THAT(glowing.at(0, 0), IsColor(glm::ivec3(4, 4, 12), 0));
    EXPECT_NEAR(blue_light(glowing, -std::log(1 - 12 / 255.) / 2) /
                    blue_light(sharp, -std::log(1 - 6 / 255.) / 2),
                2, .1);
    const auto is_lit = [](glm::ivec3 color, glm::ivec2 /*at*/) { return color.b > 14; };
    EXPECT_GT(count_where(glowing, is_lit), 4 * count_where(sharp, is_lit));
}

/// The hash of grass.vert and particles.comp.
glm::vec4 chances_of(std::uint32_t number) {
    glm::vec4 chances;
    for (int i = 0; i < 4; ++i) {
        std::uint32_t bits = (4 * number + i + 1) * 2654435761U;
        bits = (bits ^ (bits >> 15)) * 2246822519U;
        bits = (bits ^ (bits >> 13)) * 3266489917U;
        chances[i] = static_cast<float>(bits >> 8) / 16777216;
    }
    return chances;
}

TEST(ExampleScenes, EachBladeOfGrassStandsWhereItsNumberPutsIt) {
    constexpr int blades = 200;
    const ScratchFolder folder;
    for (const std::string name : {"screen.vert", "dawn.frag", "grass.vert", "pane.frag"})
        folder.write(name, contents_of(project_file("scenes/" + name)));
    const std::string thinned =
        std::regex_replace(contents_of(project_file("scenes/grass.glib")), std::regex("Instances 60000"),
                           fmt::format("Instances {}", blades));
    const Pixels pixels = render(folder.write("a.glib", thinned), {"--size=900x900", "--time=1"});
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 1.7, 7), glm::vec3(0, .75, 0), up_axis);
    int near = 0;
    for (int i = 0; i < blades; ++i) {
        const glm::vec4 chance = chances_of(i);
        const glm::vec2 root =
            10 * std::sqrt(chance.x) * glm::vec2(std::cos(6.2832F * chance.y), std::sin(6.2832F * chance.y));
        const float height = .6F * (.5F + .7F * chance.z * chance.z);
        const float gust = .6F + .4F * std::sin(1.1F * root.x + .8F * root.y - 2);
        const glm::vec2 lean =
            glm::vec2(.5F * gust, 0) + .3F * glm::vec2(std::cos(40 * chance.w), std::sin(40 * chance.w));
        const glm::vec2 halfway = root + lean * height / 4.F;
        const glm::vec3 point(
            halfway.x, .3F * std::sin(.55F * root.x + 1) * std::cos(.45F * root.y) + height / 2, halfway.y);
        const float depth = -(view * glm::vec4(point, 1)).z;
        const glm::vec2 place = projected(point, view, 45);
        if (depth < 1 || depth > 8 || std::max(std::abs(place.x), std::abs(place.y)) > .99F)
            continue;
        ++near;
        const glm::vec3 tip = glm::mix(glm::vec3(.3, .62, .14), glm::vec3(.85, .85, .3), chance.z * gust);
        const glm::vec3 color = glm::mix(glm::mix(glm::vec3(.01, .08, .04), tip, .25F),
                                         glm::vec3(.98, .84, .62), .75F * glm::smoothstep(3.F, 19.F, depth));
        EXPECT_THAT(color_at(pixels, place), IsColor(as_bytes(color), 5)) << i;
    }
    EXPECT_GE(near, 10);
}

TEST(ExampleScenes, TheWholeFieldHidesTheEarth) {
    const auto is_earth = [](glm::ivec3 color, glm::ivec2 at) {
        return at.y < 80 && color == as_bytes({.02, .07, .03});
    };
    EXPECT_LT(count_where(example("grass", 200), is_earth), 80 * 200 / 4);
    EXPECT_GT(count_where(example("grass", 200, {"--set=uHeight=0"}), is_earth), 80 * 200 * 9 / 10);
}

TEST(ExampleScenes, AMillionStarsAddUpWhereTheyHaveMovedTo) {
    if (!has_compute())
        GTEST_SKIP() << "it needs OpenGL 4.3";
    constexpr int side = 64;
    // With no gravity each star goes straight on, at .25 a second, for 7 frames of 60 a second.
    const Pixels pixels = example("particles", side, {"--set=uGravity=0", "--time=.11"});
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 2.3, 2), glm::vec3(0, -.05, 0), up_axis);
    std::vector<glm::vec3> light(std::size_t{side} * side, glm::vec3(0));
    for (std::uint32_t number = 0; number < 1'000'000; ++number) {
        const glm::vec4 chance = chances_of(number);
        const glm::vec4 more = chances_of(~number);
        const float radius = -.2F * std::log((1 - chance.x) * (1 - more.x));
        const float angle = 3.1416F * static_cast<float>(number % 2) - 3.6F * std::log(radius + .12F);
        const float spread = (.07F + .1F * radius) * (.4F - std::log(1 - chances_of(number + 1'000'000).x));
        const glm::vec3 stray =
            spread * glm::vec3(chance.y - more.y, .4F * (chance.z - more.z), chance.w - more.w);
        const glm::vec3 born = radius * glm::vec3(std::cos(angle), 0, std::sin(angle)) + stray;
        const glm::vec3 now = born + .25F * 7 / 60 * glm::normalize(glm::cross(born, up_axis));
        const glm::ivec2 pixel = glm::floor((projected(now, view, 40) + 1.F) * (side / 2.F));
        if (pixel == glm::clamp(pixel, 0, side - 1))
            light[pixel.y * side + pixel.x] +=
                side * side * 12e-8F *
                glm::mix(glm::vec3(1, .55, .25), glm::vec3(.25, .45, 1), glm::smoothstep(.1F, .6F, radius));
    }
    for (int i = 0; i < side * side; ++i)
        ASSERT_THAT(pixels.at(i % side, i / side), IsColor(on_film(light[i]), 4)) << i;
}

TEST(Tutorial, BuildsAShadow) {
    const std::string page = contents_of(project_file("docs/students/tutorial.md"));
    const ScratchFolder folder;
    std::string scene;
    Pixels pixels;
    int shaders = 0;
    for (std::size_t at = page.find("```", page.find("## Part 2")); at != std::string::npos;) {
        const std::size_t start = page.find('\n', at) + 1;
        const std::size_t end = page.find("```", start);
        const std::string block = page.substr(start, end - start);
        if (page.compare(at, 7, "```glsl") == 0) {
            folder.write(shaders++ == 0 ? "sunny.vert" : "sunny.frag", block);
        } else {
            scene = scene.substr(0, scene.rfind('\n', scene.size() - 2) + 1) + block;
            pixels = render(folder.write("sunny.glib", scene), {"--strict", "--size=600x600"});
            ASSERT_FALSE(pixels.is_one_color()) << scene;
        }
        at = page.find("```", end + 3);
    }
    // The ring is 1.5 high, so with the sun at (-3, 6, 0) its shadow's middle is at x = .75. Along z the
    // tube's shadow is from .55 to 1.05.
    const glm::mat4 view = glm::lookAt(glm::vec3(0, 5, 8), glm::vec3(0, .5, 0), up_axis);
    const glm::vec3 floor(.9, .9, .8);
    for (const auto& [z, sunlit] :
         {std::pair(.5F, 1.F), std::pair(.6F, 0.F), std::pair(1.F, 0.F), std::pair(1.1F, 1.F)})
        EXPECT_THAT(color_at(pixels, projected({.75, 0, z}, view, 40)),
                    IsColor(as_bytes(floor * (.3F + .7F * sunlit * 6 / std::sqrt(45.F))), 2))
            << z;
}

} // namespace
} // namespace glibview::test::examples
