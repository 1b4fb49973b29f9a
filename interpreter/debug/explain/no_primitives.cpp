// Explains a shape for which some stage made no whole primitive.

#include "base/text.hpp"
#include "debug/explain/invocation_traces.hpp"
#include "glsl/trace/annotated_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::debug {
namespace {

std::string_view noun_for(const geometry::PrimitiveList& assembly) {
    return assembly.primitive == scene::Primitive::patches                                ? "patch"
           : assembly.vertices_per_primitive == 1                                         ? "point"
           : assembly.vertices_per_primitive == 2 || assembly.vertices_per_primitive == 4 ? "line"
                                                                                          : "triangle";
}

std::string count_of(const geometry::PrimitiveList& assembly) {
    const bool is_patches = assembly.primitive == scene::Primitive::patches && assembly.count() != 1;
    return is_patches ? fmt::format("{} patches", assembly.count())
                      : counted(assembly.count(), noun_for(assembly));
}

std::string count_vertices(std::size_t count) {
    return fmt::format("{} {}", count, count == 1 ? "vertex" : "vertices");
}

InvisibleDrawCause nothing_emitted(Location where, std::string description) {
    return {InvisibleDrawCause::PipelineStep::assembly, "nothing-emitted"_code, std::move(where),
            std::move(description)};
}

glsl::Index first_call(const glsl::Shader& shader, std::string_view function) {
    const auto found = std::ranges::find_if(shader.statements, [&](const glsl::Statement& statement) {
        return statement.kind == glsl::Statement::Kind::expression &&
               shader.expressions[statement.expression].calls(function) &&
               shader.functions[statement.function].is_reachable;
    });
    return found == shader.statements.end() ? glsl::none
                                            : static_cast<glsl::Index>(found - shader.statements.begin());
}

InvisibleDrawCause explain_tessellation(const DrawReplayContext& context, const PostTransformMesh& shape,
                                        const PostTransformPart& part, std::size_t stage_index) {
    const render::StageOutput& control = part.stage_outputs[stage_index - 1];
    const glsl::Shader& evaluation = *context.shaders().shaders[scene::Stage::tess_evaluation];
    const auto says = [&](std::string_view word) {
        return evaluation.find_stage_layout(glsl::Storage::input, word) != nullptr;
    };
    const std::size_t needed = says("quads") ? 4 : says("isolines") ? 2 : 3;
    const std::array<float, 4> outer = render::read_tessellation_levels(control)[0].outer;
    const auto bad =
        static_cast<std::size_t>(std::ranges::find_if(outer, [](float level) { return !(level > 0); }) -
                                 outer.begin()) %
        outer.size();
    const std::string level = glsl::number_text(outer[bad], glsl::BaseType::float_, 3);
    InvisibleDrawCause cause =
        nothing_emitted(context.shaders().shaders[control.stage]->where(0),
                        fmt::format("the tessellator takes {} and makes nothing, since "
                                    "gl_TessLevelOuter[{}] is {}, and the first {} must be above 0",
                                    count_of(control.primitives), bad, level, needed));
    // Any invocation may be the one that sets the level.
    for (const render::InvocationId& invocation_id :
         PrimitiveRef{&part, stage_index - 1, 0}.corner_invocations()) {
        const auto search = [&] {
            const glsl::InvocationTrace trace = trace_invocation(shape, part, stage_index - 1, invocation_id);
            const glsl::Index levels = built_in_variable(*trace.shader, "gl_TessLevelOuter");
            if (const Location written = glsl::last_write(trace, levels); written.file)
                cause.where = written;
            return glsl::find_origin(std::span(&trace, 1), levels, 1,
                                     std::isnan(outer[bad]) ? glsl::BadValueKind::not_finite
                                                            : glsl::BadValueKind::dark);
        };
        if (auto origin = search_deeply(context, search); !cause.origin)
            cause.origin = std::move(origin);
    }
    if (!cause.origin)
        cause.description += "; give that level a value";
    return cause;
}

InvisibleDrawCause explain_geometry(const DrawReplayContext& context, const PostTransformMesh& shape,
                                    const PostTransformPart& part, std::size_t stage_index) {
    const render::StageOutput& geometry = part.stage_outputs[stage_index];
    const glsl::Shader& shader = *context.shaders().shaders[scene::Stage::geometry];
    const auto place_of = [&](glsl::Index statement) {
        return statement == glsl::none ? shader.where(0) : shader.where(shader.statements[statement].tokens);
    };
    const std::string took =
        fmt::format("the geometry shader takes {}", count_of(part.stage_outputs[stage_index - 1].primitives));
    const glsl::Index emit = first_call(shader, "EmitVertex");
    if (geometry.max_vertices_per_invocation == 0) {
        const glsl::InvocationTrace trace = trace_invocation(
            shape, part, stage_index, render::geometry_invocation(part.stage_outputs[stage_index - 1], 0, 0));
        // The trace is of a copy of the shader, which numbers its statements differently.
        const glsl::Index traced_emit = first_call(*trace.shader, "EmitVertex");
        const std::string obstacle =
            traced_emit == glsl::none ? "" : glsl::describe_skipping_condition(trace, traced_emit);
        return nothing_emitted(place_of(emit), fmt::format("{} and never reaches EmitVertex(){}{}", took,
                                                           obstacle.empty() ? "" : ": ", obstacle));
    }
    const std::string description =
        fmt::format("{} and emits {}, but its longest strip has {}, and a {} needs {}", took,
                    count_vertices(geometry.invocations.size()), geometry.longest_strip_vertices,
                    noun_for(geometry.primitives), geometry.primitives.vertices_per_primitive);
    const auto* most = shader.find_stage_layout(glsl::Storage::output, "max_vertices");
    if (most != nullptr && most->expression != glsl::none &&
        std::cmp_less(shader.expressions[most->expression].value.value_or(INT_MAX),
                      geometry.primitives.vertices_per_primitive)) {
        InvisibleDrawCause cause = nothing_emitted(
            shader.where(most->tokens), fmt::format("{}; raise max_vertices to at least {}", description,
                                                    geometry.primitives.vertices_per_primitive));
        if (cause.where.text().starts_with("max_vertices")) // Otherwise a macro stands for it.
            cause.fixes.push_back(replacement(
                cause.where, fmt::format("max_vertices = {}", geometry.primitives.vertices_per_primitive)));
        return cause;
    }
    if (geometry.max_strips_per_invocation > 1)
        return nothing_emitted(
            place_of(first_call(shader, "EndPrimitive")),
            description +
                "; EndPrimitive() ends the strip, so call it only after the strip's last EmitVertex()");
    return nothing_emitted(place_of(emit),
                           fmt::format("{}; call EmitVertex() {} times before the strip ends", description,
                                       geometry.primitives.vertices_per_primitive));
}

} // namespace

std::optional<InvisibleDrawCause> diagnose_no_primitives(const DrawReplayContext& context,
                                                         const PostTransformMesh& shape) {
    if (shape.parts.empty())
        return nothing_emitted(context.scene_draw().where,
                               "this shape has no instances; give Instances a count above 0");
    if (std::ranges::any_of(shape.parts, [](const PostTransformPart& part) {
            return part.projected.primitive_list.count() > 0;
        }))
        return std::nullopt;
    const PostTransformPart& part = shape.parts[0];
    const auto empty = std::ranges::find(part.stage_outputs, 0U, [](const render::StageOutput& stage_index) {
        return stage_index.primitives.count();
    });
    const auto stage_index = static_cast<std::size_t>(empty - part.stage_outputs.begin());
    if (empty->stage == scene::Stage::tess_evaluation)
        return explain_tessellation(context, shape, part, stage_index);
    if (empty->stage == scene::Stage::geometry)
        return explain_geometry(context, shape, part, stage_index);
    const auto* list = std::get_if<scene::shape::VertexList>(&context.scene_draw().shape);
    const std::size_t vertices =
        list != nullptr ? list->vertices.size() : context.gpu().loaded->meshes[context.draw]->vertex_count();
    const bool is_of_quads = empty->primitives.vertices_per_primitive <= vertices;
    return nothing_emitted(context.scene_draw().where,
                           fmt::format("this shape has {}, and a {} needs {}", count_vertices(vertices),
                                       is_of_quads ? "quad" : noun_for(empty->primitives),
                                       is_of_quads ? 4 : empty->primitives.vertices_per_primitive));
}

} // namespace glibview::debug
