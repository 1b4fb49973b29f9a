#include "debug/instrumented_programs.hpp"

#include "base/text.hpp"
#include "glsl/instrument/fragment_inputs.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "render/emulation/recorders.hpp"
#include "render/passes/loop_guard.hpp"
#include "render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

/// Leaves the uniforms that instrumenting adds to the debugger, except the one that differs between the draw
/// calls of one shape.
void release_debug_uniforms(render::BoundProgram& program) {
    const std::string prefix = glsl::original_name(glsl::debug_uniform_prefix);
    for (render::UniformSource& source : program.uniform_sources) {
        if (source.uniform->name == glsl::original_name(glsl::part_uniform))
            source.auto_value = [](const render::DrawInputs& inputs) {
                const glm::dvec2 key = part_key(inputs);
                return scene::Value{key.x, key.y};
            };
    }
    std::erase_if(program.uniform_sources, [&](const render::UniformSource& source) {
        return source.uniform->name.starts_with(prefix) && !source.auto_value;
    });
    std::ranges::for_each(program.recorders, release_debug_uniforms);
}

/// A uniform's initialiser may be in a stage that the replicas of a fragment lack.
void copy_initial_values(const render::GpuScene& gpu, std::size_t index, render::BoundProgram& program) {
    for (render::UniformSource& source : program.uniform_sources) {
        if (scene::Value own = render::initial_value(gpu, index, source.uniform->name);
            own.size() == source.initial.size())
            source.initial = std::move(own);
    }
}

std::string first_error_line(const render::LinkedProgram& linked) {
    const auto refused = std::ranges::find(linked.compiled.items, true, &render::ShaderBuildResult::failed);
    const std::vector<std::string_view> lines =
        split(refused != linked.compiled.items.end() ? refused->log : linked.linked.log, "\r\n");
    const auto error = std::ranges::find_if(
        lines, [](std::string_view line) { return lower_case(line).find("error") != std::string::npos; });
    return std::string(error != lines.end() ? *error : lines.empty() ? "no reason given" : lines[0]);
}

} // namespace

ProgramUse program_use(const load::LoadedScene& loaded, std::size_t draw) {
    glsl::ShaderVariant variant = load::variant_for(loaded, draw);
    const scene::Draw& drawn = loaded.scene.draws[draw];
    if (const auto& shaders = loaded.shaders[drawn.program];
        shaders && shaders->tessellation_output_primitive)
        variant.patch_vertices = drawn.state.patch_vertices;
    return {drawn.program, std::move(variant)};
}

glm::ivec2 part_key(const render::DrawInputs& inputs) {
    return {inputs.face, inputs.map_unit};
}

GLint InstrumentedProgram::location(const char* uniform) const {
    const GLuint name = (program.linked->name != 0 ? *program.linked : program.linked->recorders.at(0)).name;
    glUseProgram(name);
    return glGetUniformLocation(name, uniform);
}

Result<InstrumentedPrograms::Compiled> InstrumentedPrograms::compile(const render::Driver& driver,
                                                                     const glsl::ShaderProgram& shaders,
                                                                     const glsl::ShaderVariant& variant,
                                                                     const glsl::InstrumentRequest& request) {
    const auto refuse = [&](const std::string& reason) {
        return Failure{fmt::format("{} can't be inspected: {}",
                                   to_utf8(shaders.source.stages[request.stage]->path().filename()), reason)};
    };
    auto instrumented = glsl::instrument(shaders, variant, driver.glsl_version, request);
    if (!instrumented)
        return refuse(instrumented.error());
    const bool has_every_stage = request.mode == glsl::InstrumentMode::stage_outputs;
    auto linked = std::make_shared<const render::LinkedProgram>(
        request.stage >= scene::Stage::fragment
            ? render::link_program(instrumented->program)
            : render::link_recorders(instrumented->program,
                                     has_every_stage ? std::nullopt : std::optional(request.stage)));
    if (linked->linked.failed)
        return refuse(fmt::format("the graphics driver refuses the copy that records its values ({})",
                                  first_error_line(*linked)));
    return Compiled{std::move(linked),
                    std::make_shared<const OutputFormat>(OutputFormat{std::move(instrumented->table),
                                                                      std::move(instrumented->layout),
                                                                      instrumented->input_pages}),
                    guarded_loops_of(instrumented->program)};
}

const Result<InstrumentedProgram>& InstrumentedPrograms::find(const render::GpuScene& gpu, ProgramUse use,
                                                              const glsl::InstrumentRequest& request,
                                                              const glsl::ShaderProgram* changed) {
    const load::LoadedScene& loaded = *gpu.loaded;
    const glsl::ShaderProgram* shaders = changed != nullptr ? changed : loaded.shaders[use.program].get();
    const std::tuple key(use, shaders, request);
    if (const auto found = bound_.find(key); found != bound_.end())
        return found->second;

    glsl::ShaderVariant& variant = use.variant;
    variant.avoids_geometry_bugs =
        request.stage == scene::Stage::fragment && gpu.driver.has_geometry_shader_bugs();
    variant.avoids_constant_lookups = gpu.driver.is_llvmpipe;
    variant.loop_guard = render::loop_guard_for(gpu.driver, loaded.scene);
    variant.loop_guard.report_binding = {}; // The real frame reports a stopped loop.
    auto found = compiled_.find({shaders, variant, request});
    if (found == compiled_.end())
        found = compiled_
                    .emplace(std::tuple(shaders, variant, request),
                             compile(gpu.driver, *shaders, variant, request))
                    .first;
    const Result<Compiled>& compiled = found->second;
    if (!compiled)
        return bound_.emplace(key, compiled.failure()).first->second;
    InstrumentedProgram instrumented{render::bind_program(compiled->linked, loaded, use.program),
                                     compiled->format};
    instrumented.program.guards = {compiled->loops, variant.loop_guard.budget};
    release_debug_uniforms(instrumented.program);
    copy_initial_values(gpu, use.program, instrumented.program);
    return bound_.emplace(key, std::move(instrumented)).first->second;
}

} // namespace glibview::debug
