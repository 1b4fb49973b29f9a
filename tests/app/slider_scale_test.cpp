#include "app/panels/slider_scale.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace glibview::app {
namespace {

TEST(SliderScale, PlacesValuesAlongTheTrack) {
    struct Row {
        SliderScale scale;
        double fraction;
        double value;
    };
    for (const Row& row : std::vector<Row>{{{0, 1}, 0.33333, 0.333},
                                           {{-10, 10}, 0.7512, 5},
                                           {{1, 0}, 0.25, 0.75},
                                           {{0, 50000}, 0.12345, 6200},
                                           {{1, 50}, 0.5, 25.5},
                                           {{0.01, 100}, 0.5, 1},
                                           {{-1, -100}, 0.5, -10},
                                           {{0.001, 0.5}, 0.5, 0.0224},
                                           {{1, 1000, true}, 0.5, 501}}) {
        EXPECT_EQ(row.scale.value_at(row.fraction), row.value);
        EXPECT_NEAR(row.scale.fraction_of(row.value), row.fraction, 0.002);
    }
}

TEST(SliderScale, AValueOutsideTheRangeRestsAtAnEnd) {
    EXPECT_EQ((SliderScale{0.01, 100}.fraction_of(-3)), 0);
    EXPECT_EQ((SliderScale{0, 1}.fraction_of(7)), 1);
    EXPECT_EQ((SliderScale{2, 2}.fraction_of(2)), 0);
}

TEST(SliderScale, AnyRangeIsReachedAndNeverLeft) {
    EXPECT_TRUE(rc::check([](float min, float max, std::uint8_t place) {
        const SliderScale scale{min, max};
        const double value = scale.value_at(place / 255.0);
        RC_ASSERT(value >= std::min(min, max) && value <= std::max(min, max));
        RC_ASSERT(scale.value_at(0) == min && scale.value_at(1) == max);
    }));
}

TEST(SliderScale, AUniformWithNoRangeGetsOneAroundItsValue) {
    EXPECT_EQ(scale_around(0.5, false).max, 1);
    EXPECT_EQ(scale_around(40, false).max, 80);
    EXPECT_EQ(scale_around(-3, false).min, -6);
    EXPECT_EQ(scale_around(0, true).max, 10);
}

} // namespace
} // namespace glibview::app
