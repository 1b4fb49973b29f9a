#include "scene/preset.hpp"

#include "scene/build_scene.hpp"

#include <gmock/gmock.h>

namespace glibview::test::presets {
namespace {

std::string saved_into(const std::string& text, const scene::Preset& preset) {
    const auto edited = scene::with_preset(make_source("a.glib", text), preset);
    return edited ? *edited : edited.error();
}

TEST(Preset, IsAddedInLinesThatGlmanIgnores) {
    EXPECT_EQ(saved_into("Sphere\r\nProgram P uA 1 \\",
                         {.name = "a # b", .settings = {{"P#2.uA = 1"}, {"uB = 1 2"}}, .seconds = 2}),
              "Sphere\r\nProgram P uA 1 \\\r\n\r\n#+ Preset \"a # b\"\r\n#+   PresetValue \"P#2.uA = 1\"\r\n"
              "#+   PresetValue uB = 1 2\r\n#+   PresetView Time 2\r\n");
}

TEST(Preset, ReplacesAPresetOfTheSameName) {
    EXPECT_EQ(
        saved_into("Preset One\n# mine\nPresetValue uA = \\\n  1\nSphere\nPresetView Time 1\nPreset two",
                   {.name = "one"}),
        "#+ Preset \"one\"\n# mine\nSphere\nPreset two");
}

TEST(Preset, ItsNameIgnoresCaseInAnyScript) {
    EXPECT_EQ(saved_into("Preset ЗАКАТ\nSphere\n", {.name = "закат"}), "#+ Preset \"закат\"\nSphere\n");
    EXPECT_EQ(saved_into("Preset E\u0301TE\u0301\nSphere\n", {.name = "été"}), "#+ Preset \"été\"\nSphere\n");
}

TEST(Preset, RefusesANameThatWouldNotReadBack) {
    for (const char* name : {"", "a\"b", "a\nSphere"})
        EXPECT_THAT(saved_into("Sphere\n", {.name = name}), testing::StartsWith("a preset's name can't"))
            << name;
}

TEST(Preset, KeepsTheWholeView) {
    const scene::Transform moved{
        glm::angleAxis(4.F, glm::normalize(glm::vec3(1, 2, 3))), {1e-5F, -2, 3}, 0.25F};
    const scene::View view{.global = moved,
                           .eye = {.scale = 3},
                           .objects = {{4, moved}},
                           .perspective = false,
                           .background_intensity = 0.5F,
                           .wireframe = true};
    Diagnostics diagnostics;
    const scene::Scene scene = scene::build_scene(
        make_source("a.glib", saved_into("Sphere\n", {.name = "a", .view = view})), diagnostics);
    EXPECT_EQ(to_string(diagnostics), "");
    scene::View read = scene.presets.at(0).view;
    for (scene::Transform* transform : {&read.global, &read.objects.at(4)}) {
        EXPECT_LT(glm::length(transform->rotation - moved.rotation), 1e-6F);
        transform->rotation = moved.rotation;
    }
    EXPECT_EQ(read, view);
}

TEST(Preset, AFaultIsLocated) {
    Diagnostics diagnostics;
    scene::build_scene(make_source("a.glib", "PresetValue uA = 1\nPreset a\nPresetView Eye 1\nPreset A\n"),
                       diagnostics);
    EXPECT_THAT(to_string(diagnostics),
                testing::AllOf(testing::HasSubstr("a.glib:1:1: error: PresetValue needs"),
                               testing::HasSubstr("a.glib:3:12: error: PresetView takes"),
                               testing::HasSubstr("a.glib:4:1: warning: this replaces")));
}

} // namespace
} // namespace glibview::test::presets
