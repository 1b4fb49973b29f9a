#include "debug/checks/scene_findings.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <algorithm>

// Z-fighting. Where two surfaces lie in one plane, rounding decides which is in front at each pixel. The
// meshes show which shapes share a plane. The test then slides one of them a little towards the eye, along
// the lines of sight. That changes no outline, so the picture changes only where the depths were a tie.
namespace glibview::debug {
namespace {

struct FlatFace {
    glm::vec3 normal{0};
    glm::vec3 point{0};
    int triangles = 0;
};

/// The planes that hold a good part of a mesh's triangles, judged from a sample of them.
std::vector<FlatFace> flat_faces_of(const geometry::Mesh& mesh) {
    constexpr std::size_t most_samples = 61;
    const bool is_strip = mesh.primitive == scene::Primitive::triangle_strip;
    const bool is_fan = mesh.primitive == scene::Primitive::triangle_fan;
    const std::size_t corners = mesh.indices.empty() ? mesh.vertex_count() : mesh.indices.size();
    if ((mesh.primitive != scene::Primitive::triangles && !is_strip && !is_fan) || corners < 3)
        return {};
    const geometry::VertexArray& positions = mesh[scene::Attribute::position];
    const auto corner = [&](std::size_t i) {
        const float* xyz =
            &positions.values[(mesh.indices.empty() ? i : mesh.indices[i]) * positions.components];
        return glm::vec3(xyz[0], xyz[1], positions.components > 2 ? xyz[2] : 0);
    };
    const std::size_t count = is_strip || is_fan ? corners - 2 : corners / 3;
    const std::size_t samples = std::min(count, most_samples);
    const float tolerance = 1e-5F * glm::distance(mesh.bounds.min, mesh.bounds.max);
    std::vector<FlatFace> faces;
    for (std::size_t i = 0; i < samples; ++i) {
        const std::size_t first = i * count / samples * (is_strip || is_fan ? 1 : 3);
        const glm::vec3 point = corner(is_fan ? 0 : first);
        const glm::vec3 normal =
            glm::normalize(glm::cross(corner(first + 1) - point, corner(first + 2) - point));
        auto face = std::ranges::find_if(faces, [&](const FlatFace& one) {
            return std::abs(glm::dot(one.normal, normal)) > 0.9999F &&
                   std::abs(glm::dot(one.normal, point - one.point)) <= tolerance;
        });
        ++(face != faces.end() ? *face : faces.emplace_back(FlatFace{normal, point})).triangles;
    }
    std::erase_if(faces, [&](const FlatFace& face) {
        return face.triangles * 16U < samples || !std::isfinite(face.normal.x);
    });
    return faces;
}

/// A shape with flat faces, in eye space.
struct FlatShape {
    const scene::Draw* draw;
    const geometry::Mesh* mesh;
    glm::mat4 model_view;
    std::vector<FlatFace> faces; ///< Those that the eye can see, with their normals towards it.

    /// The least and the greatest coordinate of the shape's box along an axis.
    glm::vec2 extent(glm::vec3 axis) const {
        glm::vec2 ends(INFINITY, -INFINITY);
        for (unsigned i = 0; i < 8; ++i) {
            const float along = glm::dot(axis, glm::vec3(model_view * glm::vec4(mesh->bounds.corner(i), 1)));
            ends = {std::min(ends.x, along), std::max(ends.y, along)};
        }
        return ends;
    }
    float size() const { return glm::length(glm::mat3(model_view) * (mesh->bounds.max - mesh->bounds.min)); }
};

std::vector<FlatShape> flat_shapes_of(const load::LoadedScene& loaded) {
    constexpr std::size_t most_shapes = 200;
    const scene::Camera& camera = loaded.scene.camera;
    std::map<const geometry::Mesh*, std::vector<FlatFace>> known;
    std::vector<FlatShape> shapes;
    for (std::size_t i = 0; i < loaded.meshes.size() && shapes.size() < most_shapes; ++i) {
        const scene::Draw& draw = loaded.scene.draws[i];
        const geometry::Mesh* mesh = loaded.meshes[i].get();
        if (mesh == nullptr || !draw.state.depth_test || !draw.state.uses_scene_camera())
            continue;
        if (!known.contains(mesh))
            known[mesh] = flat_faces_of(*mesh);
        FlatShape shape{&draw, mesh, scene::look_at_matrix(camera) * draw.model * mesh->local_transform};
        for (const FlatFace& face : known[mesh]) {
            const glm::vec3 point = shape.model_view * glm::vec4(face.point, 1);
            glm::vec3 normal =
                glm::normalize(glm::transpose(glm::inverse(glm::mat3(shape.model_view))) * face.normal);
            normal *= glm::dot(normal, camera.perspective ? -point : glm::vec3(0, 0, 1)) < 0 ? -1 : 1;
            // The underside of a box on a floor is hidden by the box itself.
            const glm::vec2 ends = shape.extent(normal);
            if (glm::dot(normal, point) >= (ends.x + ends.y) / 2 - 1e-4F * shape.size())
                shape.faces.push_back({normal, point});
        }
        if (!shape.faces.empty())
            shapes.push_back(std::move(shape));
    }
    return shapes;
}

/// True if no axis of either shape separates them within the plane, as it does for tiles that only touch.
bool overlap_in_plane(const FlatShape& a, const FlatShape& b, glm::vec3 normal) {
    for (const FlatShape* shape : {&a, &b}) {
        for (int i = 0; i < 3; ++i) {
            const glm::vec3 axis = glm::cross(normal, glm::normalize(glm::vec3(shape->model_view[i])));
            if (glm::length(axis) < 0.1F)
                continue;
            const glm::vec2 of_a = a.extent(axis);
            const glm::vec2 of_b = b.extent(axis);
            if (std::min(of_a.y, of_b.y) - std::max(of_a.x, of_b.x) < 0.01F * std::min(a.size(), b.size()))
                return false;
        }
    }
    return true;
}

const FlatFace* shared_face(const FlatShape& a, const FlatShape& b) {
    for (const FlatFace& one : a.faces) {
        for (const FlatFace& other : b.faces) {
            const float tolerance = 2e-5F * std::max(glm::length(one.point), glm::length(other.point));
            if (glm::dot(one.normal, other.normal) > 0.99999F &&
                std::abs(glm::dot(one.normal, other.point - one.point)) <= tolerance &&
                overlap_in_plane(a, b, one.normal))
                return &one;
        }
    }
    return nullptr;
}

/// Edits that apply some transformations to one shape alone.
std::vector<TextEdit> transform_alone(const Location& first, const Location& last,
                                      std::vector<std::string> lines) {
    lines.insert(lines.begin(), "PushMatrix");
    TextEdit above = line_insertion_above(first, lines[0]).edits[0];
    for (const std::string& line : std::span(lines).subspan(1))
        above.text += line_insertion_above(first, line).edits[0].text;
    return {above, line_insertion_below(last, "PopMatrix").edits[0]};
}

std::optional<Finding> propose_fight(const load::LoadedScene& loaded, std::span<const glib::Command> commands,
                                     const FlatShape& moved, const FlatShape& other, const FlatFace& face) {
    const Location& where = moved.draw->where;
    auto last = std::ranges::find(commands, where.offset,
                                  [](const glib::Command& command) { return command.where.offset; });
    if (last != commands.end() && last->spec->name == "glBegin")
        last = std::find_if(last, commands.end(),
                            [](const glib::Command& command) { return command.spec->name == "glEnd"; });
    if (last == commands.end() || where.file != loaded.scene.source)
        return std::nullopt;
    const glm::mat4 to_model = glm::inverse(scene::look_at_matrix(loaded.scene.camera) * moved.draw->model);
    const float distance = std::max(
        glm::length(glm::vec3(moved.model_view * glm::vec4(moved.mesh->bounds.centre(), 1))), moved.size());
    const glm::vec3 lift = glm::mat3(to_model) * face.normal * (0.002F * distance);
    const auto rounded = [&](float number) {
        return std::abs(number) < 0.01F * glm::length(lift) ? "0" : fmt::format("{:.1g}", number);
    };
    const std::string translation =
        fmt::format("Translate {} {} {}", rounded(lift.x), rounded(lift.y), rounded(lift.z));

    constexpr float shrink = 5e-4F;
    const bool is_perspective = loaded.scene.camera.perspective;
    const glm::vec3 slide =
        shrink * (to_model * (is_perspective ? glm::vec4(0, 0, 0, 1) : glm::vec4(0, 0, distance, 0)));
    const float scale = is_perspective ? 1 - shrink : 1;
    const std::string advice =
        fmt::format("put '{}' before it, between PushMatrix and PopMatrix", translation);
    return Finding{{fmt::format("this shape lies in the same plane as the one on line {}, so rounding "
                                "decides which is in front; {}",
                                other.draw->where.line(), advice),
                    where,
                    "z-fighting"_code,
                    Severity::warning,
                    {{other.draw->where, "the other shape is here"}},
                    {{"Move the shape a little", transform_alone(where, last->extent, {translation})}}},
                   {.test = transform_alone(where, last->extent,
                                            {fmt::format("Translate {} {} {}", slide.x, slide.y, slide.z),
                                             fmt::format("Scale {0} {0} {0}", scale)}),
                    .least_agreement = 0}};
}

} // namespace

void find_depth_fights(const load::LoadedScene& loaded, std::span<const glib::Command> commands,
                       std::vector<Finding>& findings) {
    constexpr int most_fights = 4;
    const std::vector<FlatShape> shapes =
        loaded.meshes.size() > 1 ? flat_shapes_of(loaded) : std::vector<FlatShape>();
    int fights = 0;
    for (std::size_t i = 0; i < shapes.size() && fights < most_fights; ++i) {
        const FlatShape& later = shapes[i];
        for (const FlatShape& earlier : std::span(shapes).first(i)) {
            const bool can_fight = earlier.draw->pass == later.draw->pass &&
                                   earlier.draw->state.raster.writes_depth &&
                                   earlier.draw->where.offset != later.draw->where.offset;
            const FlatFace* face = can_fight ? shared_face(later, earlier) : nullptr;
            if (face == nullptr)
                continue;
            // The smaller shape is the rug or the picture, which belongs in front.
            const bool moves_earlier = earlier.size() < 0.9F * later.size();
            if (auto finding = propose_fight(loaded, commands, moves_earlier ? earlier : later,
                                             moves_earlier ? later : earlier, *face))
                findings.push_back(std::move(*finding));
            ++fights;
            break;
        }
    }
}

} // namespace glibview::debug
