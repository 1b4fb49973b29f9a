#include "render/passes/guide_lines.hpp"

#include "geometry/shapes/shapes.hpp"
#include "render/resources/linked_program.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

namespace glibview::render {
namespace {

geometry::Mesh axes_mesh() {
    constexpr float length = 1.5F;
    constexpr float letter_half_size = 0.06F;
    // The ends of each letter's strokes, in a square from -1 to 1.
    const std::array<std::vector<glm::vec2>, 3> letters{{
        {{-1, -1}, {1, 1}, {-1, 1}, {1, -1}},
        {{-1, 1}, {0, 0}, {1, 1}, {0, 0}, {0, 0}, {0, -1}},
        {{-1, 1}, {1, 1}, {1, 1}, {-1, -1}, {-1, -1}, {1, -1}},
    }};
    scene::shape::VertexList lines{scene::Primitive::lines};
    const auto add = [&](glm::vec3 point) { lines.vertices.push_back({glm::vec4(point, 1)}); };
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 direction = glm::mat3(1)[axis];
        const glm::vec3 across = axis == 2 ? glm::vec3(0, 0, -1) : glm::vec3(1, 0, 0);
        add(glm::vec3(0));
        add(length * direction);
        for (const glm::vec2 end : letters[axis])
            add((length + 2.5F * letter_half_size) * direction +
                letter_half_size * (0.8F * end.x * across + glm::vec3(0, end.y, 0)));
    }
    return geometry::make_mesh(lines);
}

} // namespace

GuideLines::GuideLines(const Driver& driver)
    : program_(link_internal_program(driver, "guides.vert", "guides.frag")), axes_(axes_mesh()),
      box_(geometry::make_mesh(scene::shape::Box{1, 1, 1, true}, scene::Dialect::current)),
      gpu_axes_(upload_mesh(axes_)), gpu_box_(upload_mesh(box_)) {}

void GuideLines::draw_axes(const glm::mat4& to_clip) const {
    draw(axes_, gpu_axes_, to_clip, glm::vec3(1));
}

void GuideLines::draw_box(const scene::Bounds& bounds, const glm::mat4& to_clip) const {
    constexpr glm::vec3 amber{1, 0.7, 0.2};
    constexpr float clearance = 1.02F;
    draw(box_, gpu_box_,
         glm::scale(glm::translate(to_clip, bounds.centre()), clearance * (bounds.max - bounds.min)), amber);
}

void GuideLines::draw(const geometry::Mesh& mesh, const GpuMesh& gpu, const glm::mat4& to_clip,
                      glm::vec3 color) const {
    glEnable(GL_DEPTH_TEST);
    glUniformMatrix4fv(glGetUniformLocation(program_.name, "toClip"), 1, GL_FALSE, glm::value_ptr(to_clip));
    glUniform3fv(glGetUniformLocation(program_.name, "color"), 1, glm::value_ptr(color));
    MeshBinding(mesh, gpu, program_.attributes, {}).draw();
}

} // namespace glibview::render
