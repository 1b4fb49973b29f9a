#pragma once

#include "scene/build_scene.hpp"
#include "support/messages.hpp"

#include <gmock/gmock.h>

namespace glibview::test {

inline scene::Scene clean_scene(const std::string& text, const scene::Values& given = {}) {
    Diagnostics diagnostics;
    scene::Scene scene = scene::build_scene(make_source("a.glib", text), diagnostics, given);
    EXPECT_EQ(messages(diagnostics), "") << text;
    return scene;
}

inline std::string complaints(const std::string& text) {
    Diagnostics diagnostics;
    scene::build_scene(make_source("a.glib", text), diagnostics);
    return messages(diagnostics);
}

/// Expects `text` to give exactly one message, with the given start.
inline void expect_only(const std::string& text, const std::string& start) {
    const std::string said = complaints(text);
    EXPECT_THAT(said, testing::StartsWith(start)) << text;
    EXPECT_THAT(said, testing::Not(testing::HasSubstr("\n"))) << text;
}

inline glm::ivec3 moved(const glm::mat4& matrix, glm::vec3 point) {
    return glm::round(glm::vec3(matrix * glm::vec4(point, 1)));
}

} // namespace glibview::test
