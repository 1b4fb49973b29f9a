#include "ui/carry_over.hpp"

#include "scene/build_scene.hpp"

#include <gtest/gtest.h>

namespace glibview::ui {
namespace {

Scene scene_from(std::string text) {
    Diagnostics diagnostics;
    return build_scene(make_source("a.glib", std::move(text)), diagnostics);
}

/// As if each Program's shaders used `u`, a vector of `rows` floats.
LoadedScene loaded_with_u(std::string text, int rows = 1) {
    LoadedScene loaded{.scene = scene_from(std::move(text))};
    for (const Program& program : loaded.scene.programs) {
        const auto parameter = program.parameters.empty() ? std::nullopt : std::optional<std::size_t>(0);
        loaded.programs.push_back({nullptr, {{program.key("u"), {glsl::BaseType::float_, rows}, parameter}}});
    }
    return loaded;
}

TEST(ValueHistory, AValueSurvivesUntilTheFileSaysSomethingElse) {
    struct Row {
        std::vector<std::string> versions;
        bool survives;
    };
    const std::string first = "Program P u <0 .5 1>";
    const std::vector<Row> rows{
        {{first, "# moved\nProgram  P  u <0. 0.50 1.> v 3"}, true},
        {{first, "Program P u <0 .6 1>"}, false},
        {{first, "Program P u <0 .5 2>"}, true},
        {{first, "Program P u <0 .5 .7>"}, false},
        {{first, first + "\nKeytimes u 0 0 1 1"}, false},
        {{first, "", "Program P", first}, true},
        {{first, "", "Program P u <0 .6 1>"}, false},
        {{"Program P", "Program P"}, true},
        {{"Program P", first}, false},
    };
    for (const Row& row : rows) {
        ValueHistory history;
        Values values{{{"P", 1, "u"}, {0.9}}};
        for (const std::string& version : row.versions)
            history.reconcile(loaded_with_u(version), values);
        EXPECT_EQ(values.size(), row.survives ? 1 : 0) << row.versions.back();
    }
}

TEST(ValueHistory, AValueGoesWhenItsUniformChangesSize) {
    ValueHistory history;
    Values values{{{"P", 1, "u"}, {0.9}}};
    history.reconcile(loaded_with_u("Program P"), values);
    history.reconcile(loaded_with_u("Program P", 3), values);
    EXPECT_TRUE(values.empty());
}

TEST(ObjectHistory, ATransformationStaysWithItsShape) {
    const std::vector<std::pair<std::vector<std::string>, std::optional<std::size_t>>> rows{
        {{"Sphere 1\nBox\nSphere 5\nTeapot"}, 2},  {{"Sphere 1\nSphere 1"}, 1},
        {{"Sphere 1\nBox\nTeapot\nSphere 1"}, 3},  {{"", "", "Box\nSphere 1\nBox\nSphere 1\nTeapot"}, 3},
        {{"Sphere 1\nBox\nTeapot"}, std::nullopt}, {{""}, std::nullopt},
    };
    for (const auto& [versions, place] : rows) {
        ObjectHistory history;
        View view;
        const auto load = [&](const std::string& text) {
            history.follow(std::make_shared<LoadedScene>(LoadedScene{.scene = scene_from(text)}), view);
        };
        load("Sphere 1\nBox\nSphere 1\nTeapot");
        view = {.objects = {{2, {.scale = 2}}}, .selected = 2};
        for (const std::string& version : versions)
            load(version);
        std::map<std::size_t, Transform> objects;
        if (place)
            objects[*place] = {.scale = 2};
        EXPECT_EQ(view.selected, place) << versions.back();
        EXPECT_EQ(view.objects, objects) << versions.back();
    }
}

} // namespace
} // namespace glibview::ui
