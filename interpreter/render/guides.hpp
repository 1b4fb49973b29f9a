#pragma once

#include "render/linked_program.hpp"
#include "scene/bounds.hpp"

namespace glibview {

/// Draws glibview's own lines into the bound framebuffer, with the bound vertex array.
class Guides {
public:
    explicit Guides(const Driver& driver);

    /// White and lettered, 1.5 long.
    void draw_axes(const glm::mat4& to_clip) const;
    void draw_box(const Bounds& bounds, const glm::mat4& to_clip) const;

private:
    void draw(const Mesh& mesh, const GpuMesh& gpu, const glm::mat4& to_clip, glm::vec3 color) const;

    LinkedProgram program_;
    Mesh axes_;
    Mesh box_;
    GpuMesh gpu_axes_;
    GpuMesh gpu_box_;
};

} // namespace glibview
