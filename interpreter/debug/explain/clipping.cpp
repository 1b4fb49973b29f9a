// Explains primitives that were assembled but gave no fragment: they are clipped, too small,
// or have a bad gl_Position.

#include "debug/explain/candidate_fixes.hpp"
#include "debug/explain/invocation_traces.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

/// A vertex that the last stage before the rasteriser made.
struct OutputVertex {
    const PostTransformPart* part = nullptr;
    std::uint32_t record = 0;

    glm::vec4 position() const { return part->projected.positions[record]; }
};

/// Describes where a shape's primitives lie, in clip coordinates and on the screen.
class ClipSpaceAnalysis {
public:
    ClipSpaceAnalysis(const DrawReplayContext& context, const PostTransformMesh& shape)
        : context_(context), shape_(shape), fixed_(shape.parts[0].inputs.fixed_function),
          clip_to_eye_(glm::inverse(glm::dmat4(fixed_.projection))) {
        for (const PostTransformPart& part : shape.parts) {
            for (std::size_t primitive = 0; primitive < part.projected.primitive_list.count(); ++primitive)
                add(part, primitive);
        }
    }

    std::optional<InvisibleDrawCause> find_bad_position() const {
        const auto bad = std::ranges::find_if(
            corners_, [](const OutputVertex& corner) { return !geometry::is_finite(corner.position()); });
        if (bad != corners_.end() && 2 * non_finite_primitives_ >= primitives_) {
            const bool is_everywhere = eye_bounds_.empty();
            const bool is_nan = glm::any(glm::isnan(bad->position()));
            return blame_position(*bad,
                                  fmt::format("gl_Position is {} at {}", is_nan ? "NaN" : "infinite",
                                              is_everywhere ? "every vertex"
                                              : non_finite_primitives_ == primitives_
                                                  ? "a corner of every primitive"
                                                  : fmt::format("a corner of {} of the {} primitives",
                                                                non_finite_primitives_, primitives_)),
                                  origin_of(*bad, glsl::xyzw_components, glsl::BadValueKind::not_finite));
        }
        if (auto unwritten = find_unwritten())
            return unwritten;
        const OutputVertex& typical = corners_[corners_.size() / 2];
        if (auto origin = origin_in_point(typical, glsl::w_component)) {
            const bool is_given = origin->kind != glsl::ValueOrigin::Kind::input &&
                                  origin->kind != glsl::ValueOrigin::Kind::unset;
            origin->advice = is_given ? "a point's w is 1, as in vec4(p, 1.)"
                                      : "check that each stage before passes it on";
            const Location zero = origin->where;
            const bool is_literal = origin->kind == glsl::ValueOrigin::Kind::constant &&
                                    !zero.text().empty() &&
                                    zero.text().find_first_not_of("0.f") == std::string_view::npos;
            InvisibleDrawCause cause =
                blame_position(typical,
                               "the point that is given to the matrix has a w of 0, which makes it a "
                               "direction, infinitely far away",
                               std::move(origin));
            if (is_literal)
                cause.fixes.push_back(replacement(zero, "1."));
            return cause;
        }
        if (std::ranges::all_of(corners_,
                                [](const OutputVertex& corner) { return corner.position().w == 0; })) {
            InvisibleDrawCause cause =
                blame_position(typical,
                               fmt::format("gl_Position's w is 0 at every vertex, as in {}",
                                           color_text(typical.position(), 3)),
                               origin_of(typical, glsl::w_component, glsl::BadValueKind::zero));
            // A flat shape in the plane of the eye correctly has a w of 0.
            if (!cause.origin || cause.origin->kind != glsl::ValueOrigin::Kind::computed ||
                would_show_with_scene_matrices())
                return cause;
        }
        return std::nullopt;
    }

    InvisibleDrawCause explain() const {
        const bool is_in_view = !screen_bounds_pixels_.empty();
        InvisibleDrawCause cause =
            is_in_view ? InvisibleDrawCause{InvisibleDrawCause::PipelineStep::coverage, "too-small"_code}
                       : InvisibleDrawCause{InvisibleDrawCause::PipelineStep::view, "out-of-view"_code};
        const std::string state = is_in_view ? describe_size() : describe_place();
        cause.suggested_eye = framed();
        cause.where = context_.scene_draw().where;
        cause.description = fmt::format("this shape {}; {}", state, advice_for_scene());
        const OutputVertex& typical = corners_[corners_.size() / 2];
        const Location written = would_show_with_scene_matrices() ? position_written(typical) : Location();
        if (!written.file) {
            cause.world_bounds = world_bounds();
            return cause;
        }

        cause.related.push_back(shape_place(context_.scene_draw()));
        cause.where = written;
        cause.description =
            fmt::format("the shape would show, but after the {} shader it {}. One vertex's gl_Position is {}",
                        scene::stage_names[typical.part->stage_outputs.back().stage], state,
                        color_text(typical.position(), 3));
        if (is_in_view)
            cause.origin = origin_in_point(typical, glsl::xyz_components);
        if (cause.origin &&
            cause.origin->kind == glsl::ValueOrigin::Kind::input) // A mesh may well have a vertex at 0.
            cause.origin.reset();
        if (!cause.origin)
            cause.description += is_in_view
                                     ? "; check that each vertex gets a position of its own"
                                     : "; a point needs the model-view matrix and then the projection; use "
                                       "each matrix once, and write it on the left of the point";
        return cause;
    }

    /// Nothing if the scene's own camera doesn't draw the shape, or no vertex has a finite position.
    std::optional<scene::Bounds> world_bounds() const {
        if (eye_bounds_.empty() || !context_.scene_draw().state.uses_scene_camera())
            return std::nullopt;
        scene::Bounds world;
        world.include(eye_bounds_, glm::inverse(fixed_.view));
        return world;
    }

    std::optional<scene::Transform> framed() const {
        const std::optional<scene::Bounds> world = world_bounds();
        return world ? std::optional(scene::fit_view_to_bounds(camera(), context_.frame.view, *world))
                     : std::nullopt;
    }

    InvisibleDrawCause explain_inside() const {
        const glm::vec3 size = eye_bounds_.max - eye_bounds_.min;
        const float radius = std::max({size.x, size.y, size.z}) / 2;
        const std::string state =
            fmt::format("the eye is inside this shape, {:.3g} from its middle, and the shape reaches {:.4g}",
                        glm::length(eye_bounds_.centre()), radius);
        scene::Bounds with_scene_matrices;
        with_scene_matrices.include(context_.gpu().loaded->meshes[context_.draw]->bounds, fixed_.model_view);
        const bool is_moved_there =
            with_scene_matrices.max.z < 0 && glm::length(eye_bounds_.centre()) < 0.01F * radius;
        if (const Location written = is_moved_there ? position_written(corners_[0]) : Location();
            written.file)
            return {InvisibleDrawCause::PipelineStep::view, "eye-inside"_code, written,
                    state + "; a point needs the model-view matrix, and then the projection"};
        const float distance = distance_to_see(radius, camera());
        const bool would_be_seen = distance < scene::clipping_planes(camera(), context_.frame.view).y;
        return {.step = InvisibleDrawCause::PipelineStep::view,
                .code = "eye-inside"_code,
                .where = context_.scene_draw().where,
                .description = fmt::format(
                    "{}; {}make the shape smaller", state,
                    would_be_seen ? fmt::format("move the eye back to {:.3g}, or ", distance) : ""),
                .suggested_eye = framed(),
                .world_bounds = world_bounds()};
    }

private:
    const scene::Camera& camera() const {
        return render::evaluated_scene_for(context_.gpu(), context_.frame)
            .camera(context_.scene_draw().state.camera);
    }

    std::string_view advice_for_scene() const {
        if (screen_bounds_pixels_.empty())
            return camera().clipping ? "move it, aim LookAt at it, or widen Clipping"
                                     : "move it, or aim LookAt at it";
        if (screen_bounds_pixels_.min == screen_bounds_pixels_.max)
            return "look for a 0 in its size, or in a Scale before it";
        return is_tiny() ? "scale it up, or move the eye closer" : "turn it, or move the eye";
    }

    /// Looks in the first primitive for a vertex that was emitted before the shader wrote gl_Position.
    std::optional<InvisibleDrawCause> find_unwritten() const {
        for (const OutputVertex& corner :
             std::span(corners_).first(corners_[0].part->projected.primitive_list.vertices_per_primitive)) {
            const glsl::InvocationTrace invocation = trace(corner);
            const glsl::Shader& shader = *invocation.shader;
            const glsl::Index position = built_in_variable(shader, "gl_Position");
            if (corner.position() != glm::vec4(0) || position == glsl::none ||
                !shader.variables[position].is_written() ||
                context_.shaders().source.is_supplied[shader.stage] || position_written(corner).file)
                continue;
            return InvisibleDrawCause{InvisibleDrawCause::PipelineStep::position, "bad-position"_code,
                                      shader.where(shader.variables[position].first_write),
                                      fmt::format("gl_Position has no value, since this isn't run before {}",
                                                  shader.stage == scene::Stage::geometry
                                                      ? "the first EmitVertex()"
                                                      : "main() ends")};
        }
        return std::nullopt;
    }

    void add(const PostTransformPart& part, std::size_t primitive) {
        const geometry::PrimitiveList& assembly = part.projected.primitive_list;
        bool is_non_finite = false;
        for (std::size_t i = 0; i < assembly.vertices_per_primitive; ++i) {
            const OutputVertex& corner = corners_.emplace_back(
                OutputVertex{&part, assembly.indices[primitive * assembly.vertices_per_primitive + i]});
            const glm::dvec4 eye = clip_to_eye_ * glm::dvec4(corner.position());
            is_non_finite = is_non_finite || !geometry::is_finite(corner.position());
            if (geometry::is_finite(corner.position()))
                eye_bounds_.include(glm::vec3(eye));
        }
        ++primitives_;
        non_finite_primitives_ += is_non_finite ? 1 : 0;
        for (const glm::dvec3& corner : geometry::clip_primitive(part.projected, primitive))
            screen_bounds_pixels_.include(glm::vec3(corner) *
                                          glm::vec3(glm::vec2(shape_.viewport.size) / 2.F, 0));
    }

    glsl::InvocationTrace trace(const OutputVertex& corner) const {
        return trace_invocation(shape_, *corner.part, corner.part->stage_outputs.size() - 1,
                                corner.part->stage_outputs.back().invocation_of(corner.record));
    }

    std::optional<glsl::ValueOrigin> origin_of(const OutputVertex& corner, glsl::ComponentMask components,
                                               glsl::BadValueKind bad_value) const {
        return search_deeply(context_, [&] {
            const glsl::InvocationTrace invocation = trace(corner);
            return glsl::find_origin(std::span(&invocation, 1),
                                     built_in_variable(*invocation.shader, "gl_Position"), components,
                                     bad_value);
        });
    }

    std::optional<glsl::ValueOrigin> origin_in_point(const OutputVertex& corner,
                                                     glsl::ComponentMask components) const {
        return search_deeply(context_, [&] { return glsl::find_origin_in_point(trace(corner), components); });
    }

    /// The last write to gl_Position. Nowhere, if glibview supplied the shader.
    Location position_written(const OutputVertex& corner) const {
        const glsl::InvocationTrace invocation = trace(corner);
        return context_.shaders().source.is_supplied[invocation.shader->stage]
                   ? Location()
                   : glsl::last_write(invocation, built_in_variable(*invocation.shader, "gl_Position"));
    }

    InvisibleDrawCause blame_position(const OutputVertex& corner, std::string description,
                                      std::optional<glsl::ValueOrigin> origin) const {
        const Location written = position_written(corner);
        return {InvisibleDrawCause::PipelineStep::position, "bad-position"_code,
                written.file ? written : context_.scene_draw().where, std::move(description),
                std::move(origin)};
    }

    /// Whether the mesh would cover some pixels if the shader only applied the scene's matrices.
    bool would_show_with_scene_matrices() const {
        const scene::Bounds& bounds = context_.gpu().loaded->meshes[context_.draw]->bounds;
        scene::Bounds seen;
        for (unsigned i = 0; i < 8 && !bounds.empty(); ++i) {
            const glm::vec4 clip = fixed_.projection * fixed_.model_view * glm::vec4(bounds.corner(i), 1);
            if (clip.w > 0)
                seen.include(glm::clamp(glm::vec3(clip) / clip.w, -1.F, 1.F));
        }
        const glm::vec2 pixels = glm::vec2(seen.max - seen.min) * glm::vec2(shape_.viewport.size) / 2.F;
        return !seen.empty() && seen.min.z < 1 && seen.max.z > -1 && std::min(pixels.x, pixels.y) > 2;
    }

    bool is_tiny() const { return glm::distance(screen_bounds_pixels_.min, screen_bounds_pixels_.max) < 3; }

    std::string describe_size() const {
        const glm::vec3 size = screen_bounds_pixels_.max - screen_bounds_pixels_.min;
        if (size == glm::vec3(0))
            return "has all its vertices at one point";
        if (is_tiny())
            return fmt::format("is in view, but only {:.2g} by {:.2g} pixels, and covers none", size.x,
                               size.y);
        return fmt::format(
            "spans {:.3g} by {:.3g} pixels and covers none, since its triangles are edge-on, or have no area",
            size.x, size.y);
    }

    std::string describe_place() const {
        const auto all = [&](auto is_outside) {
            return std::ranges::all_of(corners_, [&](const OutputVertex& corner) {
                return !geometry::is_finite(corner.position()) || is_outside(corner.position());
            });
        };
        const glm::vec3 centre = eye_bounds_.centre();
        const glm::vec2 planes = scene::clipping_planes(camera(), context_.frame.view);
        if (all([](glm::vec4 clip) { return clip.z < -clip.w || clip.w <= 0; })) {
            return centre.z > planes.x
                       ? fmt::format("is behind the eye, by {:.4g}", centre.z)
                       : fmt::format("is closer than the near plane, which is {:.3g} ahead", planes.x);
        }
        if (all([](glm::vec4 clip) { return clip.z > clip.w; }))
            return fmt::format("is {:.4g} ahead, past the far plane at {:.4g}", -centre.z, planes.y);
        const glm::vec4 clip = fixed_.projection * glm::vec4(centre, 1);
        if (std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w)
            return "has no part in view, though it lies to each side of it";
        const int axis = std::abs(clip.x) >= std::abs(clip.y) ? 0 : 1;
        constexpr std::array sides{"to the left of", "to the right of", "below", "above"};
        return fmt::format("is {} the view: its middle is {:.4g} off the line of sight, and {:.4g} ahead",
                           sides[2 * static_cast<std::size_t>(axis) + (clip[axis] > 0 ? 1 : 0)],
                           glm::length(glm::vec2(centre)), -centre.z);
    }

    const DrawReplayContext& context_;
    const PostTransformMesh& shape_;
    const render::FixedFunctionState& fixed_;
    glm::dmat4 clip_to_eye_;
    std::vector<OutputVertex> corners_;
    std::size_t primitives_ = 0;
    std::size_t non_finite_primitives_ = 0;
    scene::Bounds eye_bounds_;
    scene::Bounds screen_bounds_pixels_; ///< The bounds, in pixels, of the part that is in view.
};

} // namespace

std::optional<InvisibleDrawCause> diagnose_no_fragments(const DrawReplayContext& context,
                                                        const PostTransformMesh& shape) {
    const ClipSpaceAnalysis analysis(context, shape);
    auto bad = analysis.find_bad_position();
    return bad ? std::move(*bad) : analysis.explain();
}

std::optional<InvisibleDrawCause> diagnose_eye_inside(const DrawReplayContext& context,
                                                      const PostTransformMesh& shape) {
    unsigned sides = 0;
    for (const PostTransformPart& part : shape.parts)
        sides |=
            geometry::axis_rays_that_hit(part.projected, glm::inverse(part.inputs.fixed_function.projection));
    if (sides != geometry::all_axis_rays)
        return std::nullopt;
    return ClipSpaceAnalysis(context, shape).explain_inside();
}

} // namespace glibview::debug
