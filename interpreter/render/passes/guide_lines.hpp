#pragma once

#include "render/resources/linked_program.hpp"
#include "scene/bounds.hpp"

namespace glibview::render {

/// Draws the axes and the selection box into the bound framebuffer, with the bound vertex array.
class GuideLines {
public:
    explicit GuideLines(const Driver& driver);

    /// Puts the program in use. Call it before drawing.
    void use() const { glUseProgram(program_.name); }
    /// Draws the axes in white, with letters. Each is 1.5 units long.
    void draw_axes(const glm::mat4& to_clip) const;
    void draw_box(const scene::Bounds& bounds, const glm::mat4& to_clip) const;

private:
    void draw(const geometry::Mesh& mesh, const GpuMesh& gpu, const glm::mat4& to_clip,
              glm::vec3 color) const;

    LinkedProgram program_;
    geometry::Mesh axes_;
    geometry::Mesh box_;
    GpuMesh gpu_axes_;
    GpuMesh gpu_box_;
};

} // namespace glibview::render
