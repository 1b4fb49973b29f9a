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

Loss nothing_emitted(Location where, std::string fact) {
    return {Loss::Step::assembly, "nothing-emitted"_code, std::move(where), std::move(fact)};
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

Loss explain_tessellation(const Suspect& suspect, const FollowedShape& shape, const FollowedPart& part,
                          std::size_t run) {
    const StageRun& control = part.runs[run - 1];
    const glsl::Shader& evaluation = *suspect.shaders().shaders[Stage::tess_evaluation];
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
    Loss loss = nothing_emitted(suspect.shaders().shaders[control.stage]->where(0),
                                fmt::format("the tessellator takes {} and makes nothing, since "
                                            "gl_TessLevelOuter[{}] is {}, and the first {} must be above 0",
                                            count_of(control.made), bad, level, needed));
    // Any invocation may be the one that sets it.
    for (const Job& job : Made{&part, run - 1, 0}.jobs()) {
        const glsl::Witness witness = witness_of(shape, part, run - 1, job);
        const glsl::Index levels = built_in_variable(*witness.shader, "gl_TessLevelOuter");
        if (!loss.origin)
            loss.origin =
                glsl::find_origin(std::span(&witness, 1), levels, 1,
                                  std::isnan(outer[bad]) ? glsl::Flaw::not_finite : glsl::Flaw::dark);
        if (const Location written = glsl::last_write(witness, levels); written.file)
            loss.where = written;
    }
    if (!loss.origin)
        loss.fact += "; give that level a value";
    return loss;
}

Loss explain_geometry(const Suspect& suspect, const FollowedShape& shape, const FollowedPart& part,
                      std::size_t run) {
    const StageRun& geometry = part.runs[run];
    const glsl::Shader& shader = *suspect.shaders().shaders[Stage::geometry];
    const auto place_of = [&](glsl::Index statement) {
        return statement == glsl::none ? shader.where(0) : shader.where(shader.statements[statement].tokens);
    };
    const std::string took = fmt::format("the geometry shader takes {}", count_of(part.runs[run - 1].made));
    const glsl::Index emit = first_call(shader, "EmitVertex");
    if (geometry.most_emitted == 0) {
        const glsl::Witness witness = witness_of(shape, part, run, geometry_job(part.runs[run - 1], 0, 0));
        const std::string obstacle = emit == glsl::none ? "" : glsl::describe_obstacle(witness, emit);
        return nothing_emitted(place_of(emit), fmt::format("{} and never reaches EmitVertex(){}{}", took,
                                                           obstacle.empty() ? "" : ": ", obstacle));
    }
    const std::string fact = fmt::format("{} and emits {}, but its longest strip has {}, and a {} needs {}",
                                         took, count_vertices(geometry.jobs.size()), geometry.longest_strip,
                                         noun_for(geometry.made), geometry.made.corners);
    const auto* most = shader.find_stage_layout(glsl::Storage::output, "max_vertices");
    if (most != nullptr && most->expression != glsl::none &&
        std::cmp_less(shader.expressions[most->expression].value.value_or(INT_MAX), geometry.made.corners)) {
        Loss loss =
            nothing_emitted(shader.where(most->tokens), fmt::format("{}; raise max_vertices to at least {}",
                                                                    fact, geometry.made.corners));
        if (loss.where.text().starts_with("max_vertices")) // Otherwise a macro stands for it.
            loss.fixes.push_back(
                replacement(loss.where, fmt::format("max_vertices = {}", geometry.made.corners)));
        return loss;
    }
    if (geometry.most_strips > 1)
        return nothing_emitted(
            place_of(first_call(shader, "EndPrimitive")),
            fact + "; EndPrimitive() ends the strip, so call it only after the strip's last EmitVertex()");
    return nothing_emitted(place_of(emit), fmt::format("{}; call EmitVertex() {} times before the strip ends",
                                                       fact, geometry.made.corners));
}

} // namespace

std::optional<Loss> find_nothing_made(const Suspect& suspect, const FollowedShape& shape) {
    if (shape.parts.empty())
        return nothing_emitted(suspect.drawn().where,
                               "this shape has no instances; give Instances a count above 0");
    if (std::ranges::any_of(shape.parts,
                            [](const FollowedPart& part) { return part.projected.assembly.count() > 0; }))
        return std::nullopt;
    const FollowedPart& part = shape.parts[0];
    const auto empty = std::ranges::find(part.runs, 0U, [](const StageRun& run) { return run.made.count(); });
    const auto run = static_cast<std::size_t>(empty - part.runs.begin());
    if (empty->stage == Stage::tess_evaluation)
        return explain_tessellation(suspect, shape, part, run);
    if (empty->stage == Stage::geometry)
        return explain_geometry(suspect, shape, part, run);
    const auto* list = std::get_if<shape::VertexList>(&suspect.drawn().shape);
    const std::size_t vertices =
        list != nullptr ? list->vertices.size() : suspect.gpu().loaded->meshes[suspect.draw]->vertex_count();
    const bool is_of_quads = empty->made.corners <= vertices;
    return nothing_emitted(suspect.drawn().where,
                           fmt::format("this shape has {}, and a {} needs {}", count_vertices(vertices),
                                       is_of_quads ? "quad" : noun_for(empty->made),
                                       is_of_quads ? 4 : empty->made.corners));
}

} // namespace glibview
