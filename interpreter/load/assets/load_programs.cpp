#include "load/assets/stage_reader.hpp"
#include "load/load_context.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/uniform_index.hpp"
#include "load/uniforms/variables.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace glibview::load {
namespace {

std::set<std::size_t> programs_with_materials(const scene::Scene& scene) {
    std::set<std::size_t> programs;
    for (const scene::Draw& draw : scene.draws) {
        if (scene::has_materials(draw.shape))
            programs.insert(draw.program);
    }
    return programs;
}

/// Binds uDiffuseMap to `white_map_unit`, which the renderer takes to mean the map of the part
/// that it is drawing.
void bind_diffuse_map(glsl::ShaderProgram& shaders) {
    for (glsl::Uniform& uniform : shaders.uniforms) {
        if (uniform.name == "uDiffuseMap" && to_string(uniform.type) == "sampler2D" && !uniform.binding)
            uniform.binding = white_map_unit;
    }
}

std::optional<glsl::ProgramSource> read_stages(const LoadContext& context, StageFileReader& reader,
                                               const scene::SceneProgram& program, bool shows_maps) {
    glsl::ProgramSource source{
        program.where, {}, program.gstap, program.geometry_input, program.geometry_output};
    source.target = context.options.target;
    source.guesses_names = context.loaded.scene.guesses_names;
    const auto is_users = [&](scene::Stage stage) {
        return program.files[stage] && !program.files[stage]->name.starts_with(built_in_prefix);
    };
    bool complete = true;
    for (const scene::Stage stage : scene::all_stages) {
        const auto& file = program.files[stage];
        if (program.is_compute() && !file)
            continue;
        if (file)
            complete = reader.read(*file, stage, source) && complete;
        else
            source.stages[stage] = opengl1_shader(stage, shows_maps && !is_users(scene::Stage::vertex));
        source.is_supplied[stage] = !is_users(stage);
    }
    return complete ? std::optional(std::move(source)) : std::nullopt;
}

/// An #include whose file could not be found or read.
struct FailedInclude {
    Source from;
    std::string name;
    std::string suggestion; ///< The name of a file that is spelt nearly the same. Empty if there is none.

    /// The preprocessor reports the failure at the quote or the '<' that comes before the name.
    bool is_reported_by(const Diagnostic& diagnostic) const {
        const Location& where = diagnostic.where;
        return diagnostic.severity == Severity::error && where.file == from && where.line() > 0 &&
               (where.text().starts_with('"') || where.text().starts_with('<')) &&
               name_place(where).text() == name;
    }

    Location name_place(const Location& quote) const { return {from, quote.offset + 1, name.size()}; }
};

/// A file that several shaders include is reported only for the first that can't read it.
glsl::ShaderProgram analyse_shaders(LoadContext& context, const glsl::ProgramSource& source) {
    std::vector<FailedInclude> failures;
    const glsl::IncludeReader read_include = [&](std::string_view name, const Source& from) {
        const FileSearch search = context.find_include(name, from->path().parent_path());
        auto text = search.found ? context.read_text(*search.found) : search.found.failure();
        if (!text)
            failures.push_back({from, std::string(name), search.suggestion});
        return text;
    };
    Diagnostics found;
    glsl::ShaderProgram shaders = glsl::analyse(source, read_include, found);
    for (const Diagnostic& diagnostic : found.all()) {
        const auto failed = std::ranges::find_if(
            failures, [&](const FailedInclude& one) { return one.is_reported_by(diagnostic); });
        if (failed == failures.end()) {
            context.loaded.diagnostics.add(diagnostic);
            continue;
        }
        std::vector<Fix> fixes;
        if (!failed->suggestion.empty())
            fixes = {replacement(failed->name_place(diagnostic.where), failed->suggestion)};
        const Path included = failed->from->path().parent_path() / to_path(failed->name);
        context.report_once("#include " + to_utf8(included), diagnostic.where, diagnostic.message, fixes);
    }
    return shaders;
}

std::vector<Control> make_controls(const LoadedScene& loaded, std::size_t number) {
    const scene::SceneProgram& program = loaded.scene.programs[number];
    const glsl::ShaderProgram* shaders = loaded.shaders[number].get();
    const UniformIndex index(shaders);
    std::vector<Control> controls;
    std::set<const glsl::Uniform*> given;
    for (std::size_t i = 0; i < program.parameters.size(); ++i) {
        const std::string& name = program.parameters[i].name;
        const glsl::Uniform* uniform = index.find(name);
        controls.push_back({program.key(name), index.type_of(name), i, false,
                            uniform == nullptr || uniform->used || shaders->failed});
        given.insert(uniform);
    }
    if (shaders == nullptr)
        return controls;
    for (const std::size_t variable : variables_used_by(loaded, number))
        given.insert(index.find(loaded.scene.variables()[variable].name));
    for (const glsl::Uniform& uniform : shaders->uniforms) {
        if (uniform.used && !given.contains(&uniform) && !find_reserved_uniform(uniform.name) &&
            !uniform.binding)
            controls.push_back({program.key(uniform.name), uniform.type, std::nullopt,
                                find_auto_uniform(loaded.scene, *shaders, uniform).has_value()});
    }
    return controls;
}

/// Finds, for each Program, whether it draws and all its targets are depth textures.
std::vector<bool> find_depth_programs(const scene::Scene& scene) {
    std::vector<bool> only_depths(scene.programs.size());
    for (const bool has_colors : {false, true}) {
        for (const scene::Draw& draw : scene.draws) {
            if ((scene.color_attachment_count(scene.passes[draw.pass]) > 0) == has_colors)
                only_depths[draw.program] = !has_colors;
        }
    }
    return only_depths;
}

std::set<std::size_t> programs_drawing_into_textures(const scene::Scene& scene) {
    std::set<std::size_t> programs;
    for (const scene::Draw& draw : scene.draws) {
        if (!scene.passes[draw.pass].targets.empty())
            programs.insert(draw.program);
    }
    return programs;
}

/// The buffers of Shadertoy and of tools like it hold four numbers as they are written.
void turn_off_blending_in_buffers(LoadedScene& loaded) {
    for (scene::Draw& draw : loaded.scene.draws) {
        const auto& shaders = loaded.shaders[draw.program];
        if (shaders && glsl::has_double_buffers(shaders->environment) && shaders->source.draws_into_texture &&
            (shaders->environment == glsl::ShaderEnvironment::shadertoy || draw.state.covers_target))
            draw.state.blend = false;
    }
}

} // namespace

void load_programs(LoadContext& context) {
    const scene::Scene& scene = context.loaded.scene;
    // Programs that differ only in their values share one analysis.
    using Identity = std::tuple<decltype(scene::PerStage<Source>::items), std::optional<scene::Primitive>,
                                std::optional<scene::Primitive>, bool, bool, bool, std::string>;
    std::map<Identity, std::shared_ptr<const glsl::ShaderProgram>> analysed;
    StageFileReader reader(context);

    const std::set<std::size_t> with_materials = programs_with_materials(scene);
    const std::vector<bool> only_depths = find_depth_programs(scene);
    const std::set<std::size_t> into_textures = programs_drawing_into_textures(scene);
    const bool draws_without_program = !scene.draws.empty() && scene.draws.front().program == 0;
    for (const scene::SceneProgram& program : scene.programs) {
        const bool is_refused = program.is_compute() && context.options.target == glsl::TargetApi::es;
        const bool needed = (!context.loaded.shaders.empty() || draws_without_program) && !is_refused;
        const bool shows_maps = with_materials.contains(context.loaded.shaders.size());
        auto& loaded = context.loaded.shaders.emplace_back();
        if (auto source = needed ? read_stages(context, reader, program, shows_maps) : std::nullopt) {
            source->needs_color = !only_depths[context.loaded.shaders.size() - 1];
            source->draws_into_texture = into_textures.contains(context.loaded.shaders.size() - 1);
            auto& shaders =
                analysed[{source->stages.items, source->geometry_input, source->geometry_output, shows_maps,
                          source->needs_color, source->draws_into_texture, source->pass_macro}];
            if (!shaders) {
                glsl::ShaderProgram made = analyse_shaders(context, *source);
                if (shows_maps)
                    bind_diffuse_map(made);
                shaders = std::make_shared<glsl::ShaderProgram>(std::move(made));
            }
            loaded = shaders;
        }
    }
    turn_off_blending_in_buffers(context.loaded);
    context.loaded.controls.reserve(scene.programs.size());
    for (std::size_t program = 0; program < scene.programs.size(); ++program)
        context.loaded.controls.push_back(program == 0 ? variable_controls(context.loaded)
                                                       : make_controls(context.loaded, program));
}

} // namespace glibview::load
