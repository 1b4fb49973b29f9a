#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace glibview::scene {

/// An axis-aligned bounding box. It is empty at first.
struct Bounds {
    glm::vec3 min{std::numeric_limits<float>::max()};
    glm::vec3 max{std::numeric_limits<float>::lowest()};

    bool empty() const { return min.x > max.x; }
    glm::vec3 centre() const { return 0.5F * (min + max); }

    /// Bits 0, 1 and 2 of `index` choose the high x, y and z.
    glm::vec3 corner(unsigned index) const {
        return {(index & 1U) != 0 ? max.x : min.x, (index & 2U) != 0 ? max.y : min.y,
                (index & 4U) != 0 ? max.z : min.z};
    }

    void include(glm::vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }

    void include(const Bounds& other, const glm::mat4& transform) {
        for (unsigned index = 0; index < 8 && !other.empty(); ++index)
            include(transform * glm::vec4(other.corner(index), 1));
    }
};

} // namespace glibview::scene
