#include "load/loader.hpp"

#include "load/load_job.hpp"
#include "load/preset_values.hpp"
#include "load/settings.hpp"
#include "load/supplied_uniforms.hpp"
#include "load/warnings.hpp"
#include "scene/build_scene.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

Result<Source> read_scene_file(LoadJob& job) {
    const Path& path = job.loaded.path;
    constexpr std::array other_stages{".vert", ".vs",   ".geom", ".gs",  ".tcs",
                                      ".tes",  ".tesc", ".tese", ".comp"};
    if (std::ranges::count(other_stages, lower_case_extension(path)) > 0)
        return Failure{"this shader is not a scene; open the .glib that names it"};
    if (job.watch(path).exists)
        return job.read_text(path);
    const auto found = job.search(to_utf8(path.filename()), job.folder()).found;
    if (!found)
        return found.failure();
    job.loaded.path = *found;
    return job.read_text(*found);
}

/// A loop or a mesh takes a Variable's value as the file is read, but the preset is known only after that.
Scene build_with_options(const Source& source, const LoadOptions& options, Diagnostics& diagnostics) {
    Values given = variable_settings(options.settings);
    if (options.preset) {
        Diagnostics reported_below;
        const Scene first = build_scene(source, reported_below, given);
        const Values kept = variable_settings(preset_settings(first, *options.preset));
        for (const Parameter& variable : first.variables()) {
            if (const auto value = kept.find(variable_key(variable.name));
                value != kept.end() && variable.fixed)
                given.insert(*value);
        }
    }
    return build_scene(source, diagnostics, given);
}

Scene read_scene(LoadJob& job) {
    Diagnostics& diagnostics = job.loaded.diagnostics;
    const auto source = read_scene_file(job);
    if (!source) {
        const Source empty = make_source(job.loaded.path, "");
        diagnostics.error("unreadable-file"_code, {empty}, source.error());
        return build_scene(empty, diagnostics);
    }
    if (is_fragment_shader_name(job.loaded.path))
        return lone_shader_scene(*source);

    Scene scene = build_with_options(*source, job.options, diagnostics);
    if (scene.draws.empty() && !diagnostics.has_errors())
        diagnostics.warning("no-shapes"_code, {*source},
                            "this scene draws nothing: it has no shape, such as 'Sphere'");
    return scene;
}

/// glman leaves the eye at the origin, inside the scene, for the user to push the scene back by hand.
void step_back_if_inside(LoadedScene& loaded) {
    Scene& scene = loaded.scene;
    if (loaded.dialect == Dialect::glman2015 || scene.camera.look_at || scene.renders_to_texture() ||
        scene.fills_view || (scene.camera.ortho && is_degenerate_ortho(*scene.camera.ortho)) ||
        loaded.bounds.empty() || loaded.bounds.max.z < 0)
        return;
    const float far_plane = scene.camera.far_plane;
    scene.camera = stepped_back(scene.camera, loaded.bounds);
    const float eye = -look_at_matrix(scene.camera)[3].z;
    // LookAt leaves the far plane where it is.
    const std::string how = eye - loaded.bounds.min.z < far_plane
                                ? fmt::format(": 'LookAt 0 0 {:.3g}  0 0 0  0 1 0'", eye)
                                : fmt::format(" to z = {:.0f}, and sees farther than a LookAt would", eye);
    loaded.diagnostics.note("camera-moved"_code, {scene.source},
                            "there is no LookAt and the eye would be inside the scene, so it steps back" +
                                how);
}

void refuse_compute_in_a_browser(LoadJob& job) {
    if (job.options.target != glsl::Target::es)
        return;
    for (const Location& command : job.loaded.scene.computing.commands)
        job.loaded.diagnostics.error(
            "browser-lacks"_code, command,
            fmt::format("a browser can't draw this: {} needs OpenGL 4.3, which is on Linux and Windows",
                        command.text()));
}

void find_what_moves(LoadedScene& loaded) {
    loaded.moves = loaded.scene.animate || loaded.scene.follows_clock();
    for (std::size_t i = 0; i < loaded.scene.programs.size(); ++i) {
        if (!loaded.shaders[i])
            continue;
        const auto has_keys = [](const Parameter& parameter) { return !parameter.keys.empty(); };
        loaded.moves = loaded.moves || std::ranges::any_of(loaded.scene.programs[i].parameters, has_keys);
        for (const glsl::Uniform& uniform : loaded.shaders[i]->uniforms) {
            if (!uniform.used)
                continue;
            const auto supplied = supplied_uniform(uniform.name);
            loaded.moves = loaded.moves || supplied == Supplied::timer || supplied == Supplied::seconds;
            loaded.reads_mouse = loaded.reads_mouse || supplied == Supplied::mouse;
        }
    }
}

void list_shader_files(LoadedScene& loaded) {
    std::set<Path> listed;
    for (const auto& shaders : loaded.shaders) {
        for (const Source& source : shaders ? std::span(shaders->files) : std::span<const Source>()) {
            // glibview's own shaders are no dependency.
            if (loaded.dependencies.contains(source->path()) && listed.insert(source->path()).second)
                loaded.shader_files.push_back(source->path());
        }
    }
}

void load_all(LoadJob& job) {
    LoadedScene& loaded = job.loaded;
    loaded.scene = read_scene(job);
    refuse_compute_in_a_browser(job);
    load_programs(job);
    loaded.settings = fitting_settings(loaded, job.options.settings);
    if (job.options.preset)
        loaded.settings.merge(fitting_settings(loaded, preset_settings(loaded.scene, *job.options.preset)));
    load_meshes(job);
    load_textures(job);
    warn_about_uniforms(loaded);
    warn_about_draws(loaded);
    step_back_if_inside(loaded);
    find_what_moves(loaded);
    list_shader_files(loaded);
}

} // namespace

Loader::Loader(const Files& files, LoadOptions options)
    : files_(files), options_(std::move(options)), cache_(std::make_unique<AssetCache>()) {}

Loader::~Loader() = default;

std::shared_ptr<const LoadedScene> Loader::load(const Path& path, Progress& progress) {
    auto loaded = std::make_shared<LoadedScene>(LoadedScene{{path, options_.dialect}});
    LoadJob job{files_, options_, *cache_, progress, *loaded};
    try {
        load_all(job);
    } catch (const std::bad_alloc&) {
        *cache_ = {};
        auto dependencies = std::move(loaded->dependencies);
        *loaded = {empty_summary(path)};
        loaded->dependencies = std::move(dependencies);
        loaded->shaders.resize(loaded->scene.programs.size());
        loaded->diagnostics.error("out-of-memory"_code, {loaded->scene.source},
                                  "there is not enough memory to load this scene");
    }
    cache_->age();
    return loaded;
}

std::shared_ptr<const LoadedScene> Loader::load(const Path& path) {
    Progress unwatched;
    return load(path, unwatched);
}

bool is_fragment_shader_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".frag" || extension == ".fs" || extension == ".glsl";
}

} // namespace glibview
