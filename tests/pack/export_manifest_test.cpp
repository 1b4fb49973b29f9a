#include "pack/export_manifest.hpp"

#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::presentation_test {
namespace {

pack::ExportManifest sample() {
    return {.scene = "scene/oval.glib",
            .assets = {"scene"},
            .dialect = scene::Dialect::glman2015,
            .values = {{{"Oval", 2, "uColor"}, {1, 0.5, 0.25}}},
            .view = {.global = {.scale = 2},
                     .eye = {{0, 1, 0, 0}, {1, 2, 3}},
                     .texture = {.translation = {0.5, 0, 0}},
                     .objects = {{3, {.scale = 0.5}}},
                     .perspective = false,
                     .background_intensity = 0.25F,
                     .axes = true,
                     .wireframe = true},
            .time_seconds = 1.5,
            .is_playing = false,
            .samples = 4,
            .size = glm::ivec2(640, 480),
            .mouse = glm::vec2(10.5, 20.5)};
}

TEST(Manifest, TheStoredFormOfVersion1IsStillRead) {
    EXPECT_EQ(*pack::parse_manifest(test::contents_of(test::project_file("tests/pack/glibview-1.json"))),
              sample());
}

TEST(Manifest, TheStoredFormOfAnAssignmentIsStillRead) {
    const auto manifest = pack::parse_manifest(
        R"({"version": 1, "scene": "a.glib", "assignment": {"title": "Dots", "files": ["rubric.toml"]}})");
    EXPECT_EQ(manifest->assignment, (pack::AssignmentManifest{"Dots", {"rubric.toml"}}));
    EXPECT_EQ(*pack::parse_manifest(pack::manifest_json(*manifest)), *manifest);
}

TEST(Manifest, SurvivesARoundTrip) {
    for (const pack::ExportManifest& manifest :
         {sample(), pack::ExportManifest{.scene = "a.frag", .time_seconds = 0.1}})
        EXPECT_EQ(*pack::parse_manifest(pack::manifest_json(manifest)), manifest);
}

TEST(Manifest, ValuesReachTheLoaderAsSettings) {
    EXPECT_THAT(sample().load_options().settings, testing::ElementsAre("Oval#2.uColor=1,0.5,0.25"));
}

TEST(Manifest, DamageAndLaterVersionsAreRefused) {
    EXPECT_THAT(pack::parse_manifest(R"({"version": 2})").error(),
                testing::HasSubstr("a newer version of glibview"));
    for (const char* text : {"", "[]", R"({"version": 1})", R"({"version": 1, "scene": "a", "size": [1]})",
                             R"({"version": 1, "scene": "a", "view": 3})"})
        EXPECT_THAT(pack::parse_manifest(text).error(), testing::HasSubstr("damaged")) << text;
}

} // namespace
} // namespace glibview::presentation_test
