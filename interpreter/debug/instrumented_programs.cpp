#include "debug/instrumented_programs.hpp"

#include "base/text.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "render/emulation/recorders.hpp"
#include "render/passes/loop_guard.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

bool is_set_by_inspector(const render::UniformSource& source) {
    const std::array uniforms{glsl::page_uniform, glsl::keep_discarded_uniform, glsl::selector_uniform,
                              glsl::column_uniform, glsl::before_uniform};
    return std::ranges::count(uniforms, source.uniform->name, glsl::original_name) > 0;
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

glsl::ShaderVariant inspected_variant(const load::LoadedScene& loaded, std::size_t draw) {
    glsl::ShaderVariant variant = load::variant_for(loaded, draw);
    const scene::Draw& drawn = loaded.scene.draws[draw];
    if (const auto& shaders = loaded.shaders[drawn.program];
        shaders && shaders->tessellation_output_primitive)
        variant.patch_vertices = drawn.state.patch_vertices;
    return variant;
}

void InstrumentedProgram::set(const char* uniform, int value) const {
    render::set_uniform(program.linked->name != 0 ? *program.linked : program.linked->recorders.at(0),
                        uniform, value);
}

Result<InstrumentedPrograms::Compiled> InstrumentedPrograms::compile(const render::Driver& driver,
                                                                     const glsl::ShaderProgram& shaders,
                                                                     const glsl::ShaderVariant& variant,
                                                                     glsl::InstrumentMode mode,
                                                                     scene::Stage stage) {
    const auto refuse = [&](const std::string& reason) {
        return Failure{fmt::format("{} can't be inspected: {}",
                                   to_utf8(shaders.source.stages[stage]->path().filename()), reason)};
    };
    auto instrumented = glsl::instrument(shaders, variant, driver.glsl_version, mode, stage);
    if (!instrumented)
        return refuse(instrumented.error());
    auto linked = std::make_shared<const render::LinkedProgram>(
        stage == scene::Stage::fragment
            ? render::link_program(instrumented->program)
            : render::link_recorders(instrumented->program,
                                     glsl::writes_debug_output(mode) ? std::optional(stage) : std::nullopt));
    if (linked->linked.failed)
        return refuse(fmt::format("the graphics driver refuses the copy that records its values ({})",
                                  first_error_line(*linked)));
    return Compiled{std::move(linked),
                    std::make_shared<const glsl::InstrumentationPlan>(std::move(instrumented->plan)),
                    guarded_loops_of(instrumented->program)};
}

const Result<InstrumentedProgram>& InstrumentedPrograms::find(const render::GpuScene& gpu, std::size_t draw,
                                                              glsl::InstrumentMode mode, scene::Stage stage) {
    const load::LoadedScene& loaded = *gpu.loaded;
    const std::size_t program = loaded.scene.draws[draw].program;
    glsl::ShaderVariant variant = inspected_variant(loaded, draw);
    variant.avoids_geometry_bugs = stage == scene::Stage::fragment && gpu.driver.has_geometry_shader_bugs();
    variant.avoids_constant_lookups = gpu.driver.is_llvmpipe;
    variant.loop_guard = render::loop_guard_for(gpu.driver, loaded.scene);
    variant.loop_guard.report_binding = {}; // The real frame reports a stopped loop.
    if (const auto found = bound_.find({program, variant, mode, stage}); found != bound_.end())
        return found->second;

    const glsl::ShaderProgram* shaders = loaded.shaders[program].get();
    auto found = compiled_.find({shaders, variant, mode, stage});
    if (found == compiled_.end())
        found = compiled_
                    .emplace(std::tuple(shaders, variant, mode, stage),
                             compile(gpu.driver, *shaders, variant, mode, stage))
                    .first;
    const Result<Compiled>& compiled = found->second;
    const std::tuple key(program, variant, mode, stage);
    if (!compiled)
        return bound_.emplace(key, compiled.failure()).first->second;
    InstrumentedProgram instrumented{render::bind_program(compiled->linked, loaded, program), compiled->plan};
    instrumented.program.guards = {compiled->loops, variant.loop_guard.budget};
    std::erase_if(instrumented.program.uniform_sources, is_set_by_inspector);
    for (render::BoundProgram& recorder : instrumented.program.recorders)
        std::erase_if(recorder.uniform_sources, is_set_by_inspector);
    return bound_.emplace(key, std::move(instrumented)).first->second;
}

} // namespace glibview::debug
