// Explains a shape whose fragments leave nothing to see: they are culled, discarded, transparent, black or
// NaN, or they fail the depth test.

#include "debug/explain/invocation_traces.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

/// The pixels that a shape covers, and their colours before blending.
struct CoveredPixels {
    std::vector<glm::ivec2> places;
    std::vector<glm::vec4> colors;

    /// A few pixels that are spread over the shape. The first is from its middle.
    std::vector<glm::ivec2> samples() const {
        std::vector<glm::ivec2> chosen;
        for (const double fraction : {0.503, 0.13, 0.31, 0.69, 0.87}) {
            if (!places.empty())
                chosen.push_back(
                    places[static_cast<std::size_t>(fraction * static_cast<double>(places.size()))]);
        }
        return chosen;
    }
};

CoveredPixels draw_pixels(const DrawReplayContext& context, const render::BoundProgram& program,
                          StateOverride state_override = StateOverride::none) {
    const glm::vec4 untouched(-12345.678F);
    const glm::ivec2 size = context.target.size;
    context.inspector.replay.color.bind_for_output(0);
    glClearBufferfv(GL_COLOR, 0, &untouched.x);
    context.inspector.replay.draw_in_isolation(context.frame, context.draw, program, context.target,
                                               state_override);
    std::vector<glm::vec4> all(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_FLOAT, all.data());
    CoveredPixels pixels;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].r != untouched.r) {
            pixels.places.emplace_back(i % size.x, i / size.x);
            pixels.colors.push_back(all[i]);
        }
    }
    return pixels;
}

InvisibleDrawCause explain_discards(const DrawReplayContext& context, const PostTransformMesh* shape,
                                    const CoveredPixels& outline) {
    std::vector<glsl::InvocationTrace> traces = trace_fragments(context, shape, outline.samples(), true);
    const glsl::Shader& shader = *traces[0].shader;
    InvisibleDrawCause cause{InvisibleDrawCause::PipelineStep::discard, "all-discarded"_code, shader.where(0),
                             fmt::format("all of its {} pixels are discarded", outline.places.size())};
    const glsl::Index statement = traces[0].discard;
    if (statement == glsl::none)
        return cause;
    const bool has_others = std::erase_if(traces, [&](const glsl::InvocationTrace& trace) {
                                return trace.discard != statement;
                            }) > 0;
    const std::string guard = glsl::describe_enclosing_condition(traces, statement);
    cause.where = shader.where(shader.statements[statement].tokens);
    cause.deciding_uniform = glsl::deciding_uniform(shader, statement);
    cause.description += fmt::format(", {}here{}", has_others ? "some " : "",
                                     guard.empty() ? ", with no 'if' to stop it"
                                                   : fmt::format(", since {}; change the condition", guard));
    return cause;
}

std::optional<InvisibleDrawCause> explain_colors(const DrawReplayContext& context,
                                                 const PostTransformMesh* shape,
                                                 const CoveredPixels& pixels) {
    const scene::DrawState& state = context.scene_draw().state;
    const bool alpha_hides = state.blend && state.raster.source == scene::BlendFactor::src_alpha;
    CoveredPixels non_finite, transparent, black;
    for (std::size_t i = 0; i < pixels.colors.size(); ++i) {
        const glm::vec4 color = pixels.colors[i];
        CoveredPixels* kind = !geometry::is_finite(color)                                     ? &non_finite
                              : alpha_hides && color.a < glsl::darkest_visible                ? &transparent
                              : std::max({color.r, color.g, color.b}) < glsl::darkest_visible ? &black
                                                                                              : nullptr;
        if (kind == nullptr)
            return std::nullopt;
        kind->places.push_back(pixels.places[i]);
        kind->colors.push_back(color);
    }
    const CoveredPixels& most =
        *std::max({&non_finite, &transparent, &black}, [](const CoveredPixels* a, const CoveredPixels* b) {
            return a->places.size() < b->places.size();
        });
    const std::string count =
        most.places.size() == pixels.places.size()
            ? fmt::format("all of its {} pixels", most.places.size())
            : fmt::format("{} of its {} pixels", most.places.size(), pixels.places.size());
    const glm::vec4 example = most.colors[most.colors.size() / 2];
    InvisibleDrawCause cause{.step = InvisibleDrawCause::PipelineStep::color,
                             .is_black = &most != &transparent};
    const auto find_origin = [&](glsl::ComponentMask components, glsl::BadValueKind bad_value) {
        return search_deeply(context, [&] {
            const std::vector<glsl::InvocationTrace> traces =
                trace_fragments(context, shape, most.samples(), false);
            const glsl::Index output = glsl::fragment_outputs(*traces[0].shader).first;
            cause.where = glsl::last_write(traces[0], output);
            return glsl::find_origin(traces, output, components, bad_value);
        });
    };
    if (&most == &non_finite) {
        cause.code = "bad-color"_code;
        cause.description =
            fmt::format("the colour is {} at {}", glm::any(glm::isnan(example)) ? "NaN" : "infinite", count);
        cause.origin = find_origin(glsl::xyzw_components, glsl::BadValueKind::not_finite);
    } else if (&most == &transparent) {
        cause.code = "transparent"_code;
        cause.description = fmt::format(
            "alpha is {} at {}, and {}", example.a == 0 ? "0" : fmt::format("as low as {:.3g}", example.a),
            count, most.places.size() == pixels.places.size() ? "1 is opaque" : "the rest are black");
        cause.origin = find_origin(glsl::w_component, glsl::BadValueKind::dark);
    } else {
        cause.code = "all-black"_code;
        cause.origin = find_origin(glsl::xyz_components, glsl::BadValueKind::dark);
        cause.description =
            cause.origin && !cause.origin->factor.empty()
                ? fmt::format("the colour is multiplied by '{}', which is 0 at {}", cause.origin->factor,
                              count)
                : fmt::format("the colour is {}, or close to it, at {}", color_text(example, 3), count);
    }
    if (!cause.where.file || context.shaders().source.is_supplied[scene::Stage::fragment])
        cause.where = context.scene_draw().where;
    return cause;
}

/// The statement that writes the depth, in whichever stage decides it.
Location depth_written(const glsl::InvocationTrace& fragment) {
    const glsl::Shader& shader = *fragment.shader; // A fragment that fails the test can't be traced.
    if (const glsl::Variable* depth = shader.find_built_in("gl_FragDepth");
        depth != nullptr && depth->is_written())
        return shader.where(depth->first_write);
    Location where;
    if (!fragment.upstream_invocations)
        return where;
    for (const glsl::InvocationTrace& corner : fragment.upstream_invocations()) {
        if (!where.file)
            where = glsl::last_write(corner, built_in_variable(*corner.shader, "gl_Position"));
    }
    return where;
}

/// Checks whether culling or the depth test stops a shape that gives no fragment even when it is drawn alone.
std::optional<DrawCoverage> find_stopped_by_state(const DrawReplayContext& context,
                                                  const PostTransformMesh* shape) {
    const scene::Draw& drawn = context.scene_draw();
    const scene::RasterState& raster = drawn.state.raster;
    const render::BoundProgram& own = *context.gpu().draws[context.draw].program;
    const auto stopped = [&](const CoveredPixels& pixels, Location where, std::string_view why,
                             std::string_view command_to_add) {
        InvisibleDrawCause cause{InvisibleDrawCause::PipelineStep::coverage, "hidden"_code, std::move(where),
                                 fmt::format("the shape of line {} would cover {} pixels, but {}",
                                             drawn.where.line(), pixels.places.size(), why)};
        if (cause.where.file != drawn.where.file || cause.where.offset != drawn.where.offset)
            cause.related.push_back(shape_place(drawn));
        cause.fixes.push_back(line_insertion_above(drawn.where, command_to_add));
        return DrawCoverage{.sample_pixels = pixels.samples(), .cause = std::move(cause)};
    };
    if (const CoveredPixels unculled =
            raster.culling_enabled ? draw_pixels(context, own, StateOverride::no_culling) : CoveredPixels();
        !unculled.places.empty())
        return stopped(unculled, location_or_draw(raster.culling_set, drawn),
                       "all its triangles are culled; put 'CullFace off' before it, or give their vertices "
                       "in the other order",
                       "CullFace off");
    const CoveredPixels untested = draw_pixels(context, own, StateOverride::no_depth_test);
    if (untested.places.empty())
        return std::nullopt;
    const Location written =
        depth_written(trace_fragments(context, shape, std::array{untested.samples()[0]}, false)[0]);
    return stopped(untested,
                   written.file && !context.shaders().source.is_supplied[scene::Stage::vertex] ? written
                                                                                               : drawn.where,
                   "its depth is as great as the background's, so it fails the depth test; put 'DepthFunc "
                   "gl_lequal' before it",
                   "DepthFunc gl_lequal");
}

} // namespace

DrawCoverage diagnose_fragments(const DrawReplayContext& context, const PostTransformMesh* shape) {
    const render::GpuScene& gpu = context.gpu();
    const CoveredPixels kept = draw_pixels(context, *gpu.draws[context.draw].program);
    if (!kept.places.empty()) {
        const scene::Scene& scene = gpu.loaded->scene;
        const bool has_colors = scene.color_attachment_count(scene.passes[context.scene_draw().pass]) > 0;
        return {kept.samples(), kept.colors[kept.colors.size() / 2],
                has_colors ? explain_colors(context, shape, kept) : std::nullopt};
    }
    if (std::optional<DrawCoverage> stopped = find_stopped_by_state(context, shape))
        return std::move(*stopped);
    if (!glsl::can_discard(context.shaders()))
        return {};
    const auto& white =
        context.inspector.instrumented.find(gpu, context.draw, {glsl::InstrumentMode::coverage});
    const CoveredPixels outline = white ? draw_pixels(context, white->program) : CoveredPixels();
    if (outline.places.empty())
        return {};
    return {.sample_pixels = outline.samples(), .cause = explain_discards(context, shape, outline)};
}

} // namespace glibview::debug
