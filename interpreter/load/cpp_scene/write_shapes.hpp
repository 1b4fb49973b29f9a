#pragma once

#include "load/cpp_scene/scene_writer.hpp"

namespace glibview::load {

/// Writes the projection and the LookAt that are in a draw's matrix.
void write_camera(SceneWriter& writer, const cpp::Matrix& matrix);

/// Whether two matrices have the same camera, so that one scene can draw with both.
bool have_same_camera(const cpp::Matrix& a, const cpp::Matrix& b);

/// Writes shapes with their transforms, and with the commands for the state that has changed since the last.
class ShapeWriter {
public:
    explicit ShapeWriter(SceneWriter& writer) : writer_(writer) {}

    /// Writes the first of `draws`, or several if together they make one shape of GLIB's. Returns how many.
    /// A shape that could not be read is written as a sphere.
    std::size_t write(std::span<const cpp::Draw> draws);

private:
    void write_state(const cpp::Draw& draw);
    void write_if_changed(std::string_view command, const std::string& arguments);

    SceneWriter& writer_;
    /// The arguments that each command of state has last had, or its default.
    std::map<std::string_view, std::string> state_{
        {"DepthTest", "on"}, {"Blend", "on"},    {"CullFace", "off"},       {"glShadeModel", "GL_SMOOTH"},
        {"LineWidth", "1"},  {"PointSize", "1"}, {"NumPatchVertices", "3"}, {"Color", "1 1 1"}};
};

} // namespace glibview::load
