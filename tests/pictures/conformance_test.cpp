#include "support/program.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace glibview::test {
namespace {

Path suite_folder() {
    return project_file("tests/pictures/conformance");
}

std::vector<std::string> suite_scenes() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(suite_folder() / "scenes")) {
        if (entry.path().extension() == ".glib")
            names.push_back(to_utf8(entry.path().stem()));
    }
    std::ranges::sort(names);
    return names;
}

/// glman can't draw two of the scenes, which differences_test.cpp checks. Its noise is not ours to ship, so
/// language_test.cpp checks ours.
bool has_no_reference(std::string_view scene) {
    return scene == "render-to-two-textures" || scene == "shape-tangent" || scene == "noise";
}

/// glman's pictures are kept at a sixth of their size.
constexpr int suite_shrink = 6;

glm::ivec3 shrunk_pixel(const Pixels& full, int x, int y) {
    glm::ivec3 sum(0);
    for (int i = 0; i < suite_shrink * suite_shrink; ++i)
        sum += full.at(suite_shrink * x + i % suite_shrink, suite_shrink * y + i / suite_shrink);
    return glm::round(glm::vec3(sum) / float{suite_shrink * suite_shrink});
}

glm::ivec3 commonest_color(const Pixels& picture) {
    std::map<std::array<int, 3>, int> counts;
    for (std::size_t i = 0; i < picture.rgb.size(); i += 3)
        ++counts[{picture.rgb[i], picture.rgb[i + 1], picture.rgb[i + 2]}];
    const auto color =
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
    return {color[0], color[1], color[2]};
}

/// Among the pixels that either picture draws, the fraction that differ by more than 20 of 255.
double wrong_share(const Pixels& full, const Pixels& expected) {
    const glm::ivec3 background = commonest_color(expected);
    int drawn = 0;
    int wrong = 0;
    for (int y = 0; y < expected.size.y; ++y) {
        for (int x = 0; x < expected.size.x; ++x) {
            const glm::ivec3 ours = shrunk_pixel(full, x, y);
            const glm::ivec3 theirs = expected.at(x, y);
            drawn +=
                std::max(color_distance(ours, background), color_distance(theirs, background)) > 2 ? 1 : 0;
            wrong += color_distance(ours, theirs) > 20 ? 1 : 0;
        }
    }
    return static_cast<double>(wrong) / std::max(drawn, 1);
}

class Conformance : public testing::TestWithParam<std::string> {};

TEST_P(Conformance, DrawsGlmansPicture) {
    const ScratchFolder folder;
    const Path scene = suite_folder() / "scenes" / (GetParam() + ".glib");
    const system::ProcessResult result =
        run_glibview({"render", to_utf8(scene), "-o", "a.bmp", "--glman", "2015"}, folder.path());
    ASSERT_EQ(result.exit_code, 0) << result.errors;

    const Pixels ours = read_pixels(folder / "a.bmp");
    const Path reference = suite_folder() / "expected" / (GetParam() + ".glib.png");
    ASSERT_EQ(std::filesystem::exists(reference), !has_no_reference(GetParam())) << reference;
    if (has_no_reference(GetParam())) {
        EXPECT_FALSE(ours.is_one_color());
        return;
    }
    const Pixels expected = read_pixels(reference);
    ASSERT_FALSE(expected.is_one_color()) << "a blank reference proves nothing";
    ASSERT_EQ(ours.size, suite_shrink * expected.size);
    EXPECT_LE(wrong_share(ours, expected), 0.03);
}

TEST(ConformanceSuite, HasASceneForEachReference) {
    int references = 0;
    for (const auto& entry : std::filesystem::directory_iterator(suite_folder() / "expected")) {
        EXPECT_TRUE(std::filesystem::exists(suite_folder() / "scenes" / entry.path().stem())) << entry.path();
        ++references;
    }
    EXPECT_GT(references, 0);
}

INSTANTIATE_TEST_SUITE_P(Suite, Conformance, testing::ValuesIn(suite_scenes()), [](const auto& scene) {
    std::string name = scene.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

} // namespace
} // namespace glibview::test
