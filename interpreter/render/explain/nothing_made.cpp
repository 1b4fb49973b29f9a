// Explains a shape for which some stage made no whole primitive.

#include "base/text.hpp"
#include "glsl/inspect/listing.hpp"
#include "render/explain/witnesses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview {
namespace {

std::string_view noun_for(const Assembly& assembly) {
    return assembly.primitive == Primitive::patches         ? "patch"
           : assembly.corners == 1                          ? "point"
           : assembly.corners == 2 || assembly.corners == 4 ? "line"
                                                            : "triangle";
}

std::string count_of(const Assembly& assembly) {
    const bool is_patches = assembly.primitive == Primitive::patches && assembly.count() != 1;
    return is_patches ? fmt::format("{} patches", assembly.count())
                      : counted(assembly.count(), noun_for(assembly));
}

std::string count_vertices(std::size_t count) {
    return fmt::format("{} {}", count, count == 1 ? "vertex" : "vertices");
}

Loss nothing_emitted(Location where, std::string description) {
    return {Loss::Step::assembly, "nothing-emitted"_code, std::move(where), std::move(description)};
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

Loss explain_tessellation(const Suspect& context, const FollowedShape& shape, const FollowedPart& part,
                          std::size_t stage_index) {
    const StageRun& control = part.runs[stage_index - 1];
    const glsl::Shader& evaluation = *context.shaders().shaders[Stage::tess_evaluation];
    const auto says = [&](std::string_view word) {
        return evaluation.find_stage_layout(glsl::Storage::input, word) != nullptr;
    };
    const std::size_t needed = says("quads") ? 4 : says("isolines") ? 2 : 3;
    const std::array<float, 4> outer = levels_from(control)[0].outer;
    const auto bad =
        static_cast<std::size_t>(std::ranges::find_if(outer, [](float level) { return !(level > 0); }) -
                                 outer.begin()) %
        outer.size();
    const std::string level = glsl::number_text(outer[bad], glsl::BaseType::float_, 3);
    Loss cause = nothing_emitted(context.shaders().shaders[control.stage]->where(0),
                                 fmt::format("the tessellator takes {} and makes nothing, since "
                                             "gl_TessLevelOuter[{}] is {}, and the first {} must be above 0",
                                             count_of(control.made), bad, level, needed));
    // Any invocation may be the one that sets the level.
    for (const Job& invocation_id : Made{&part, stage_index - 1, 0}.jobs()) {
        const glsl::Witness trace = witness_of(shape, part, stage_index - 1, invocation_id);
        const glsl::Index levels = built_in_variable(*trace.shader, "gl_TessLevelOuter");
        if (!cause.origin)
            cause.origin =
                glsl::find_origin(std::span(&trace, 1), levels, 1,
                                  std::isnan(outer[bad]) ? glsl::Flaw::not_finite : glsl::Flaw::dark);
        if (const Location written = glsl::last_write(trace, levels); written.file)
            cause.where = written;
    }
    if (!cause.origin)
        cause.fact += "; give that level a value";
    return cause;
}

Loss explain_geometry(const Suspect& context, const FollowedShape& shape, const FollowedPart& part,
                      std::size_t stage_index) {
    const StageRun& geometry = part.runs[stage_index];
    const glsl::Shader& shader = *context.shaders().shaders[Stage::geometry];
    const auto place_of = [&](glsl::Index statement) {
        return statement == glsl::none ? shader.where(0) : shader.where(shader.statements[statement].tokens);
    };
    const std::string took =
        fmt::format("the geometry shader takes {}", count_of(part.runs[stage_index - 1].made));
    const glsl::Index emit = first_call(shader, "EmitVertex");
    if (geometry.most_emitted == 0) {
        const glsl::Witness trace =
            witness_of(shape, part, stage_index, geometry_job(part.runs[stage_index - 1], 0, 0));
        const std::string obstacle = emit == glsl::none ? "" : glsl::describe_obstacle(trace, emit);
        return nothing_emitted(place_of(emit), fmt::format("{} and never reaches EmitVertex(){}{}", took,
                                                           obstacle.empty() ? "" : ": ", obstacle));
    }
    const std::string description =
        fmt::format("{} and emits {}, but its longest strip has {}, and a {} needs {}", took,
                    count_vertices(geometry.jobs.size()), geometry.longest_strip, noun_for(geometry.made),
                    geometry.made.corners);
    const auto* most = shader.find_stage_layout(glsl::Storage::output, "max_vertices");
    if (most != nullptr && most->expression != glsl::none &&
        std::cmp_less(shader.expressions[most->expression].value.value_or(INT_MAX), geometry.made.corners)) {
        Loss cause =
            nothing_emitted(shader.where(most->tokens), fmt::format("{}; raise max_vertices to at least {}",
                                                                    description, geometry.made.corners));
        if (cause.where.text().starts_with("max_vertices")) // Otherwise a macro stands for it.
            cause.fixes.push_back(
                replacement(cause.where, fmt::format("max_vertices = {}", geometry.made.corners)));
        return cause;
    }
    if (geometry.most_strips > 1)
        return nothing_emitted(
            place_of(first_call(shader, "EndPrimitive")),
            description +
                "; EndPrimitive() ends the strip, so call it only after the strip's last EmitVertex()");
    return nothing_emitted(place_of(emit), fmt::format("{}; call EmitVertex() {} times before the strip ends",
                                                       description, geometry.made.corners));
}

} // namespace

std::optional<Loss> find_nothing_made(const Suspect& context, const FollowedShape& shape) {
    if (shape.parts.empty())
        return nothing_emitted(context.drawn().where,
                               "this shape has no instances; give Instances a count above 0");
    if (std::ranges::any_of(shape.parts,
                            [](const FollowedPart& part) { return part.projected.assembly.count() > 0; }))
        return std::nullopt;
    const FollowedPart& part = shape.parts[0];
    const auto empty = std::ranges::find(
        part.runs, 0U, [](const StageRun& stage_index) { return stage_index.made.count(); });
    const auto stage_index = static_cast<std::size_t>(empty - part.runs.begin());
    if (empty->stage == Stage::tess_evaluation)
        return explain_tessellation(context, shape, part, stage_index);
    if (empty->stage == Stage::geometry)
        return explain_geometry(context, shape, part, stage_index);
    const auto* list = std::get_if<shape::VertexList>(&context.drawn().shape);
    const std::size_t vertices =
        list != nullptr ? list->vertices.size() : context.gpu().loaded->meshes[context.draw]->vertex_count();
    const bool is_of_quads = empty->made.corners <= vertices;
    return nothing_emitted(context.drawn().where,
                           fmt::format("this shape has {}, and a {} needs {}", count_vertices(vertices),
                                       is_of_quads ? "quad" : noun_for(empty->made),
                                       is_of_quads ? 4 : empty->made.corners));
}

} // namespace glibview
