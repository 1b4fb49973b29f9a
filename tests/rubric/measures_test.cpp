#include "rubric/measures/measures.hpp"
#include "rubric/measures/planes.hpp"

#include <gmock/gmock.h>

#include <numbers>

namespace glibview::rubric::measures_test {
namespace {

constexpr int side = 120;

/// `color` takes a pixel's place, from 0 to 1 with y upwards.
image::Picture paint(const std::function<glm::vec3(glm::vec2)>& color) {
    image::Picture picture{{side, side}};
    for_each_pixel(picture.size, {}, [&](std::size_t /*index*/, float x, float y) {
        const glm::u8vec3 bytes = glm::clamp(color({x, y}), 0.F, 1.F) * 255.F + 0.5F;
        picture.rgb.insert(picture.rgb.end(), {bytes.r, bytes.g, bytes.b});
    });
    return picture;
}

/// A grid of cells. `outside` takes a place in a cell, from -1 to 1, and gives 0 for the spot's colour.
image::Picture grid(glm::vec2 cell, const std::function<float(glm::vec2)>& outside) {
    return paint([&](glm::vec2 at) {
        return glm::mix(glm::vec3(.1, .2, .8), glm::vec3(.9, .8, .1),
                        outside(2.F * glm::fract(at / cell) - 1.F));
    });
}

float outside_circle(glm::vec2 at) {
    return glm::dot(at, at) > 1 ? 1 : 0;
}

TEST(Spots, ThatTouchAreSplitEvenAlongTheirLongSides) {
    const Spots spots = find_spots(split_tones(grid({1 / 3., .1}, outside_circle)));
    EXPECT_EQ(spots.count, 8);
    EXPECT_NEAR(spots.width, 1 / 3., .02);
    EXPECT_NEAR(spots.height, .1, .01);
    EXPECT_LT(spots.ellipse_error, .04);
}

TEST(Spots, AreFoundWhenTheyAreTheRarerToneOrOfManyColours) {
    const image::Picture picture = paint([](glm::vec2 at) {
        const glm::vec2 cell = glm::floor(at * 5.F) / 5.F;
        return glm::length(glm::fract(at * 5.F) - .5F) < .3F ? glm::vec3(cell, 1) : glm::vec3(.1F * at.x);
    });
    const Spots spots = find_spots(split_tones(picture));
    EXPECT_EQ(spots.count, 25);
    EXPECT_NEAR(spots.width, .12, .01);
}

TEST(Spots, RectanglesAndDiamondsAreNotEllipses) {
    const auto rectangle = [](glm::vec2 at) {
        return std::max(std::abs(at.x), std::abs(at.y)) > .8F ? 1.F : 0.F;
    };
    const auto diamond = [](glm::vec2 at) { return std::abs(at.x) + std::abs(at.y) > .95F ? 1.F : 0.F; };
    EXPECT_NEAR(find_spots(split_tones(grid({.25, .25}, rectangle))).ellipse_error, .18, .04);
    EXPECT_NEAR(find_spots(split_tones(grid({.25, .25}, diamond))).ellipse_error, .18, .04);
}

TEST(Spots, StripesAndFlatColourHaveNone) {
    const ToneMask stripes = split_tones(grid({.25, .25}, [](glm::vec2 at) { return at.x > 0 ? 1.F : 0.F; }));
    EXPECT_EQ(find_spots(stripes).count, 0);
    const Spots flat = find_spots(split_tones(paint([](glm::vec2) { return glm::vec3(.5); })));
    EXPECT_EQ(flat.count, 0);
    EXPECT_TRUE(std::isnan(flat.width));
}

TEST(Tones, ACirclesOutlineIsItsCircumference) {
    const auto disc = [](float inside) {
        return split_tones(
            paint([=](glm::vec2 at) { return glm::vec3(glm::length(at - .5F) < .3F ? inside : .5F); }));
    };
    EXPECT_NEAR(outline_length(disc(1)), .6 * std::numbers::pi, .03);
    EXPECT_EQ(tone_difference(disc(1), disc(0)), 0);
    EXPECT_NEAR(tone_difference(disc(1), disc(.5)), .09 * std::numbers::pi, .01);
}

TEST(Tones, MovingAnEdgeBringsNoNewColours) {
    const auto halves = [](float edge, float right) {
        return paint([=](glm::vec2 at) { return glm::vec3(at.x < edge ? 0 : right); });
    };
    EXPECT_EQ(new_color_fraction(halves(.5, 1), halves(.75, 1)), 0);
    EXPECT_FLOAT_EQ(new_color_fraction(halves(.5, 1), halves(.75, .9)), .25);
}

TEST(Tones, SteepnessTellsABlendFromAJumpAndIgnoresSeams) {
    const auto blend = [](glm::vec2 at) { return glm::smoothstep(.4F, 1.6F, glm::dot(at, at)); };
    const auto one_sided = [&](glm::vec2 at) { return std::max(blend(at), outside_circle(at)); };
    EXPECT_NEAR(edge_steepness(grid({.25, .25}, outside_circle)), 1, .01);
    EXPECT_LT(edge_steepness(grid({.25, .25}, blend)), .2);
    EXPECT_GT(edge_steepness(grid({.25, .25}, one_sided)), .45);
    const image::Picture staggered = paint([&](glm::vec2 at) {
        return glm::vec3(blend(2.F * glm::fract(4.F * at + glm::vec2(std::floor(4 * at.y) / 2, 0)) - 1.F));
    });
    EXPECT_LT(edge_steepness(staggered), .2);
    EXPECT_TRUE(std::isnan(edge_steepness(paint([](glm::vec2) { return glm::vec3(1); }))));
}

TEST(Planes, AClampedRampIsPlanarAndACurveIsNot) {
    EXPECT_LT(plane_error(paint([](glm::vec2 at) { return glm::vec3(2 * at.x - at.y); }), {}), .002);
    // The standard deviation of x * x about its best line is 1 / sqrt(180).
    EXPECT_NEAR(plane_error(paint([](glm::vec2 at) { return glm::vec3(.1F + .8F * at.x * at.x); }), {}),
                .8 * .0745, .003);
}

TEST(Planes, LookupsGiveTheCentreTheMagnificationAndTheTurn) {
    const glm::vec2 centre(.3, .6);
    const image::Picture lens = paint([&](glm::vec2 at) {
        // The texture seems turned a quarter anticlockwise, so what is above the centre comes from its right.
        const glm::vec2 offset = (at - centre) / 2.F;
        return glm::length(offset) < .1F ? glm::vec3(centre + glm::vec2(offset.y, -offset.x), .5)
                                         : glm::vec3(at, 0);
    });
    const TextureLookups inside = find_lookups(lens, {centre, glm::vec2(.15), true});
    EXPECT_NEAR(glm::distance(inside.mean_st, centre), 0, .005);
    EXPECT_NEAR(inside.magnification, 2, .05);
    EXPECT_NEAR(inside.rotation_degrees, 90, 1);
    EXPECT_TRUE(std::isnan(find_lookups(lens, {centre, glm::vec2(.25), true, true}).magnification));
}

} // namespace
} // namespace glibview::rubric::measures_test
