#include "render/inspect/instrumented_programs.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

bool is_set_by_inspector(const UniformFeed& feed) {
    const std::array uniforms{glsl::page_uniform, glsl::spares_uniform, glsl::choice_uniform,
                              glsl::column_uniform};
    return std::ranges::count(uniforms, feed.uniform->name, glsl::original_name) > 0;
}

std::string first_objection(const LinkedProgram& linked) {
    const DriverVerdict& fragment = linked.compiled[Stage::fragment];
    const std::vector<std::string_view> lines =
        split(fragment.failed ? fragment.log : linked.linked.log, "\r\n");
    const auto error = std::ranges::find_if(
        lines, [](std::string_view line) { return lower_case(line).find("error") != std::string::npos; });
    return std::string(error != lines.end() ? *error : lines.empty() ? "no reason given" : lines[0]);
}

} // namespace

void InstrumentedProgram::set(const char* uniform, int value) const {
    set_uniform(*program.linked, uniform, value);
}

Result<InstrumentedPrograms::Compiled> InstrumentedPrograms::compile(const Driver& driver,
                                                                     const glsl::Program& shaders,
                                                                     const glsl::Variant& variant,
                                                                     glsl::Purpose purpose) {
    const auto refuse = [&](const std::string& reason) {
        return Failure{fmt::format("{} can't be inspected: {}",
                                   to_utf8(shaders.source.stages[Stage::fragment]->path().filename()),
                                   reason)};
    };
    auto instrumented = glsl::instrument(shaders, variant, driver.glsl_version, purpose);
    if (!instrumented)
        return refuse(instrumented.error());
    auto linked = std::make_shared<const LinkedProgram>(link_program(instrumented->program));
    if (linked->linked.failed)
        return refuse(fmt::format("the graphics driver refuses it with its values watched ({})",
                                  first_objection(*linked)));
    return Compiled{std::move(linked), std::make_shared<const glsl::Plan>(std::move(instrumented->plan))};
}

const Result<InstrumentedProgram>& InstrumentedPrograms::find(const GpuScene& gpu, std::size_t draw,
                                                              glsl::Purpose purpose) {
    const LoadedScene& loaded = *gpu.loaded;
    const std::size_t program = loaded.scene.draws[draw].program;
    const glsl::Variant variant = variant_for(loaded, draw);
    if (const auto found = bound_.find({program, variant, purpose}); found != bound_.end())
        return found->second;

    const glsl::Program* shaders = loaded.shaders[program].get();
    auto found = compiled_.find({shaders, variant, purpose});
    if (found == compiled_.end())
        found = compiled_
                    .emplace(std::tuple(shaders, variant, purpose),
                             compile(gpu.driver, *shaders, variant, purpose))
                    .first;
    const Result<Compiled>& compiled = found->second;
    const std::tuple key(program, variant, purpose);
    if (!compiled)
        return bound_.emplace(key, compiled.failure()).first->second;
    InstrumentedProgram watched{bind_program(compiled->linked, loaded, program), compiled->plan};
    std::erase_if(watched.program.feeds, is_set_by_inspector);
    return bound_.emplace(key, std::move(watched)).first->second;
}

} // namespace glibview
