#include "engine/shader_lists.hpp"

#include "glsl/flow/describe.hpp"
#include "load/loaded_scene.hpp"
#include "load/uniforms/scene_facts.hpp"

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

void add_site(ShaderVariable& variable, const glsl::Site& site, const glsl::TracedVariable& declared) {
    const auto place = std::ranges::lower_bound(variable.lines, site.where.line());
    if (place == variable.lines.end() || *place != site.where.line())
        variable.lines.insert(place, site.where.line());
    variable.shape = glm::max(variable.shape, glm::ivec2(site.type.columns, site.type.rows));
    variable.is_uniform =
        variable.is_uniform && (declared.kind == glsl::TracedVariable::Kind::uniform || declared.is_constant);
}

} // namespace

std::vector<ShaderVariable> variables_on(const load::LoadedScene& loaded, debug::Inspector& inspector,
                                         const debug::Surface& surface) {
    std::vector<ShaderVariable> variables;
    std::map<std::pair<Path, std::string>, std::size_t> places;
    std::set<const glsl::SiteTable*> seen;
    const auto add_table = [&](const glsl::SiteTable& table, const glsl::ShaderProgram& shaders) {
        const glsl::flow::DataFlow& flow = *shaders.data_flow;
        const std::vector<glsl::flow::Geometry> geometry =
            glsl::flow::infer_geometry(flow, load::scene_facts(loaded, shaders));
        for (const glsl::Site& site : table.sites) {
            if (site.kind != glsl::SiteKind::write || !site.is_listed)
                continue;
            const Path& file = site.where.file->path();
            const auto [place, is_new] = places.try_emplace({file, site.name}, variables.size());
            if (is_new)
                variables.push_back(
                    {.file = file, .name = site.name, .is_uniform = true, .stage = table.stage});
            add_site(variables[place->second], site, table.variables[site.part.variable]);
            if (site.type.rows < 3)
                continue;
            if (std::string text = glsl::flow::describe(flow, geometry, site.where).geometry; !text.empty())
                variables[place->second].geometry[site.where.line()] = std::move(text);
        }
    };
    for (std::size_t draw = 0; draw < loaded.scene.draws.size(); ++draw) {
        for (const scene::Stage stage : debug::is_drawn_on(loaded.scene, draw, surface)
                                            ? std::span<const scene::Stage>(debug::stages_last_first)
                                            : std::span<const scene::Stage>()) {
            if (const glsl::SiteTable& table = debug::sites_of(inspector, draw, stage);
                seen.insert(&table).second && !table.sites.empty())
                add_table(table, *loaded.shaders[loaded.scene.draws[draw].program]);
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
