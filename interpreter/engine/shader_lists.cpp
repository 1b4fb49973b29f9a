#include "engine/shader_lists.hpp"

#include "load/loaded_scene.hpp"

#include <algorithm>

namespace glibview::engine {
namespace {

/// Returns, for each Program, the shader variants that its draws need, in order.
std::vector<std::vector<glsl::ShaderVariant>> variants_in(const load::LoadedScene& loaded) {
    std::vector<std::vector<glsl::ShaderVariant>> variants(loaded.shaders.size());
    for (std::size_t draw = 0; draw < loaded.meshes.size(); ++draw) {
        std::vector<glsl::ShaderVariant>& own = variants[loaded.scene.draws[draw].program];
        if (glsl::ShaderVariant variant = load::variant_for(loaded, draw);
            std::ranges::count(own, variant) == 0)
            own.push_back(std::move(variant));
    }
    for (std::vector<glsl::ShaderVariant>& own : variants)
        own.resize(std::max<std::size_t>(own.size(), 1));
    return variants;
}

void add_watch(ShaderVariable& variable, const glsl::Watch& watch) {
    const auto place = std::ranges::lower_bound(variable.lines, watch.where.line());
    if (place == variable.lines.end() || *place != watch.where.line())
        variable.lines.insert(place, watch.where.line());
    variable.shape = glm::max(variable.shape, glm::ivec2(watch.type.columns, watch.type.rows));
    variable.is_uniform = variable.is_uniform && watch.is_uniform;
}

} // namespace

std::vector<ShaderVariable> variables_on(const load::LoadedScene& loaded, debug::Inspector& inspector,
                                         const debug::Surface& surface) {
    std::vector<ShaderVariable> variables;
    std::map<std::pair<Path, std::string>, std::size_t> places;
    std::set<const glsl::InstrumentationPlan*> seen;
    const auto add_plan = [&](const glsl::InstrumentationPlan& plan) {
        for (const glsl::Watch& watch : plan.watches) {
            if (watch.kind != glsl::Watch::Kind::variable)
                continue;
            const Path& file = watch.where.file->path();
            const auto [place, is_new] = places.try_emplace({file, watch.name}, variables.size());
            if (is_new)
                variables.push_back(
                    {.file = file, .name = watch.name, .is_uniform = true, .stage = plan.stage});
            add_watch(variables[place->second], watch);
        }
    };
    for (std::size_t draw = 0; draw < loaded.scene.draws.size(); ++draw) {
        for (const scene::Stage stage : debug::is_drawn_on(loaded.scene, draw, surface)
                                            ? std::span<const scene::Stage>(debug::stages_last_first)
                                            : std::span<const scene::Stage>()) {
            if (const glsl::InstrumentationPlan& plan = debug::plan_for(inspector, draw, stage);
                seen.insert(&plan).second)
                add_plan(plan);
        }
    }
    std::ranges::stable_sort(variables, {}, [](const ShaderVariable& variable) {
        return std::pair(-static_cast<int>(variable.stage), variable.file);
    });
    return variables;
}

std::vector<RewrittenText> rewritten_texts(const load::LoadedScene& loaded) {
    std::vector<RewrittenText> texts;
    const auto variants = variants_in(loaded);
    for (std::size_t program = 0; program < loaded.shaders.size(); ++program) {
        const auto& shaders = loaded.shaders[program];
        for (std::size_t n = 0; shaders && !shaders->failed && n < variants[program].size(); ++n) {
            glsl::RewrittenProgram rewritten = glsl::rewrite(*shaders, variants[program][n]);
            for (const scene::Stage stage : scene::all_stages) {
                if (auto& shader = rewritten.stages[stage])
                    texts.push_back({program, n, stage, std::move(shader->text)});
            }
        }
    }
    return texts;
}

} // namespace glibview::engine
