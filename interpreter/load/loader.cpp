#include "load/loader.hpp"

#include "base/fix.hpp"
#include "load/controls/preset_values.hpp"
#include "load/controls/settings.hpp"
#include "load/cpp_scene/make_cpp_scene.hpp"
#include "load/load_context.hpp"
#include "load/sceneless/make_scene.hpp"
#include "load/sceneless/openable_files.hpp"
#include "load/sceneless/stage_files.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/warnings/fixes.hpp"
#include "load/warnings/warnings.hpp"
#include "scene/build_scene.hpp"
#include "scene/camera.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

/// Opens the file that a folder most likely stands for.
Status choose_file_in_folder(LoadContext& context) {
    const Path folder = context.loaded.path;
    std::vector<std::string> names;
    for (const OpenableFile& file : openable_files_in(context.files, folder))
        names.push_back(to_utf8(file.path.filename()));
    if (names.empty())
        return Failure{"there is no .glib, C++ program, shader or model in this folder"};
    context.loaded.dependencies.erase(folder);
    context.loaded.path = folder / to_path(names.front());
    constexpr std::size_t most_named = 6;
    const std::size_t count = names.size();
    names.resize(std::min(count, most_named));
    if (count > 1)
        context.loaded.diagnostics.note("guessed-scene"_code, {make_source(folder, "")},
                                        fmt::format("this opens {}; the folder also has {}{}", names.front(),
                                                    fmt::join(std::span(names).subspan(1), ", "),
                                                    count > most_named ? " and more" : ""));
    return {};
}

Status find_opened_file(LoadContext& context) {
    const Path& path = context.loaded.path;
    if (!context.watch(path).exists) {
        const auto found = context.search(to_utf8(path.filename()), context.folder()).found;
        if (!found)
            return found.failure();
        context.loaded.path = *found;
    }
    return context.files.list(path) ? choose_file_in_folder(context) : Status();
}

/// A loop or a mesh takes a Variable's value as the file is read, but the preset is known only after that.
scene::Scene build_with_options(const Source& source, const LoadOptions& options, Diagnostics& diagnostics) {
    scene::Values given = variable_settings(options.settings);
    if (options.preset) {
        Diagnostics reported_below;
        const scene::Scene first = scene::build_scene(source, reported_below, given);
        const scene::Values kept = variable_settings(preset_settings(first, *options.preset));
        for (const scene::Parameter& variable : first.variables()) {
            if (const auto value = kept.find(scene::variable_key(variable.name));
                value != kept.end() && variable.frozen_value)
                given.insert(*value);
        }
    }
    return scene::build_scene(source, diagnostics, given);
}

void report_unreadable(LoadedScene& loaded, const std::string& message) {
    const Source empty = make_source(loaded.path, "");
    loaded.diagnostics.error("unreadable-file"_code, {empty}, message);
    loaded.scene = scene::build_scene(empty, loaded.diagnostics);
}

void read_glib(LoadContext& context, const Source& source) {
    LoadedScene& loaded = context.loaded;
    Diagnostics& diagnostics = loaded.diagnostics;
    loaded.scene = build_with_options(source, context.options, diagnostics);
    const bool is_explained = std::ranges::count(diagnostics.all(), "no-shapes"_code, &Diagnostic::code) > 0;
    if (loaded.scene.draws.empty() && !diagnostics.has_errors() && !is_explained)
        diagnostics.warning("no-shapes"_code, {source},
                            "this scene draws nothing: it has no shape, such as 'Sphere'",
                            {line_insertion_below({source}, "Sphere")});
    if (!context.options.shape.empty())
        diagnostics.warning("bad-option"_code, {source},
                            "--shape is for shaders without a scene; this one keeps its own shapes");
}

void read_scene(LoadContext& context, bool with_guesses) {
    LoadedScene& loaded = context.loaded;
    Status found = find_opened_file(context);
    if (found && lower_case_extension(loaded.path) == scene::stage_extensions[scene::Stage::compute])
        found = Failure{"a compute shader draws nothing by itself; open the .glib that names it"};
    if (found && is_model_file(loaded.path))
        return make_scene_for_model(context);
    const auto source = found ? context.read_text(loaded.path) : found.failure();
    if (!source)
        report_unreadable(loaded, source.error());
    else if (cpp::is_source_name(loaded.path))
        make_scene_for_program(context, *source);
    else if (holds_shader(*source))
        make_scene_for_shader(context, *source, with_guesses);
    else
        read_glib(context, *source);
}

/// A compute shader draws nothing, so the scene that is made for it has only a Program.
void make_scene_for_compute(LoadedScene& loaded, const Source& shader) {
    Diagnostics none;
    loaded.generated.emplace();
    loaded.scene = scene::build_scene(make_source(loaded.path, ""), none);
    loaded.scene.programs.push_back({.name = "Compute", .where = {shader}});
    loaded.scene.programs.back().files[scene::Stage::compute] = {to_utf8(loaded.path.filename()), {shader}};
}

/// Reports what a driver would, and then the warnings that wait for the driver's verdict.
void check_without_driver(LoadedScene& loaded) {
    std::map<const glsl::ShaderProgram*, Diagnostics> errors; // Programs may share their shaders.
    for (std::size_t program = 1; program < loaded.shaders.size(); ++program) {
        const glsl::ShaderProgram* shaders = loaded.shaders[program].get();
        if (shaders == nullptr)
            continue;
        const auto [found, is_first] = errors.try_emplace(shaders);
        if (is_first)
            glsl::report_compile_errors(*shaders, found->second);
        loaded.diagnostics.append(found->second);
        if (!shaders->failed && !found->second.has_errors() && !loaded.generated)
            warn_about_unused_controls(loaded, program, loaded.diagnostics);
    }
}

/// glman leaves the eye at the origin, inside the scene, for the user to push the scene back by hand.
void step_back_if_inside(LoadedScene& loaded) {
    scene::Scene& scene = loaded.scene;
    if (loaded.dialect == scene::Dialect::glman2015 || scene.camera.look_at || scene.renders_to_texture() ||
        scene.fills_view || (scene.camera.ortho && scene::is_degenerate_ortho(*scene.camera.ortho)) ||
        loaded.bounds.empty() || loaded.bounds.max.z < 0)
        return;
    const float far_plane = scene.camera.far_plane;
    scene.camera = scene::camera_moved_back(scene.camera, loaded.bounds);
    const float eye = -scene::look_at_matrix(scene.camera)[3].z;
    // LookAt leaves the far plane where it is.
    const bool can_be_written = eye - loaded.bounds.min.z < far_plane;
    const std::string look_at = fmt::format("LookAt 0 0 {:.3g}  0 0 0  0 1 0", eye);
    const std::string how = can_be_written
                                ? fmt::format(": '{}'", look_at)
                                : fmt::format(" to z = {:.0f}, and sees farther than a LookAt would", eye);
    std::vector<Fix> fixes;
    if (can_be_written)
        fixes = if_glib_exists(loaded, {line_insertion_below({scene.source}, look_at)});
    loaded.diagnostics.note(
        "camera-moved"_code, {scene.source},
        "there is no LookAt and the eye would be inside the scene, so it steps back" + how, fixes);
}

void refuse_compute_in_a_browser(LoadContext& context) {
    if (context.options.target != glsl::TargetApi::es)
        return;
    for (const Location& command : context.loaded.scene.compute.commands)
        context.loaded.diagnostics.error(
            "browser-lacks"_code, command,
            fmt::format("a browser can't draw this: {} needs OpenGL 4.3, which is on Linux and Windows",
                        command.text()));
}

void find_time_and_mouse_inputs(LoadedScene& loaded) {
    loaded.is_animated = loaded.scene.animate || loaded.scene.follows_clock();
    for (std::size_t i = 0; i < loaded.scene.programs.size(); ++i) {
        if (!loaded.shaders[i])
            continue;
        const auto has_keys = [](const scene::Parameter& parameter) { return !parameter.keys.empty(); };
        loaded.is_animated =
            loaded.is_animated || std::ranges::any_of(loaded.scene.programs[i].parameters, has_keys);
        for (const glsl::Uniform& uniform : loaded.shaders[i]->uniforms) {
            if (!uniform.used)
                continue;
            const auto supplied = find_reserved_uniform(uniform.name);
            loaded.is_animated = loaded.is_animated || supplied == ReservedUniform::timer ||
                                 supplied == ReservedUniform::seconds;
            loaded.reads_mouse = loaded.reads_mouse || supplied == ReservedUniform::mouse;
            if (const auto offered = find_auto_uniform(loaded.scene, *loaded.shaders[i], uniform)) {
                const bool is_given = loaded.scene.programs[i].find(uniform.name) != nullptr;
                loaded.is_animated = loaded.is_animated || (offered->follows_clock() && !is_given);
                loaded.reads_drag = loaded.reads_drag || offered->kind == AutoUniform::Kind::drag;
            }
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

/// The student's scene is read only for its values, so its own problems are not reported.
void read_students_scene(LoadContext& context, const Path& path) {
    const LoadOptions options{.assets = context.options.assets, .dialect = context.options.dialect};
    LoadedScene own{{path, options.dialect}};
    LoadContext quiet{context.files, options, context.cache, context.progress, own, context.students_files};
    read_scene(quiet, false);
    load_programs(quiet);
    keep_students_values(context, own);
}

/// A fix for a scene is written in GLIB, so it must not edit the C++ program that the scene came from.
void drop_fixes_of_programs(Diagnostics& diagnostics) {
    const auto edits_a_program = [](const Fix& fix) {
        return std::ranges::any_of(fix.edits, [](const TextEdit& edit) {
            return edit.where.file && cpp::is_source_name(edit.where.file->path());
        });
    };
    const Diagnostics before = std::exchange(diagnostics, {});
    for (Diagnostic diagnostic : before.all()) {
        std::erase_if(diagnostic.fixes, edits_a_program);
        diagnostics.add(std::move(diagnostic));
    }
}

void load_all(LoadContext& context, bool with_guesses) {
    LoadedScene& loaded = context.loaded;
    read_scene(context, with_guesses);
    if (const std::optional<HandIn>& hand_in = context.options.hand_in; hand_in && !hand_in->scene.empty())
        read_students_scene(context, hand_in->scene);
    loaded.scene = apply_staging(std::move(loaded.scene), context.options.staging);
    refuse_compute_in_a_browser(context);
    load_programs(context);
    loaded.settings = fitting_settings(loaded, context.options.settings);
    if (context.options.preset)
        loaded.settings.merge(
            fitting_settings(loaded, preset_settings(loaded.scene, *context.options.preset)));
    load_meshes(context);
    load_textures(context);
    warn_about_uniforms(loaded);
    warn_about_draws(loaded);
    step_back_if_inside(loaded);
    find_time_and_mouse_inputs(loaded);
    list_shader_files(loaded);
    if (!loaded.diagnostics.has_errors())
        loaded.diagnostics.append(context.closing_notes);
    drop_fixes_of_programs(loaded.diagnostics);
}

} // namespace

Loader::Loader(const Files& files, LoadOptions options, const Files* students_files)
    : files_(files), students_files_(students_files), options_(std::move(options)),
      cache_(std::make_unique<AssetCache>()) {}

Loader::~Loader() = default;

std::shared_ptr<const LoadedScene> Loader::load(const Path& path, Progress& progress) {
    auto loaded = std::make_shared<LoadedScene>(LoadedScene{{path, options_.dialect}});
    LoadContext context{files_, options_, *cache_, progress, *loaded, students_files_};
    try {
        load_all(context, options_.guesses.value_or(false));
        if (!options_.guesses && loaded->generated && loaded->generated->has_guesses == false &&
            !loaded->diagnostics.has_errors()) {
            auto guessed = std::make_shared<LoadedScene>(LoadedScene{{path, options_.dialect}});
            LoadContext second{files_, options_, *cache_, progress, *guessed, students_files_};
            load_all(second, true);
            loaded->with_guesses = std::move(guessed);
        }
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

std::shared_ptr<const LoadedScene> Loader::load_text(const Path& path, TextKind kind) {
    auto loaded = std::make_shared<LoadedScene>(LoadedScene{{path, options_.dialect}});
    Progress unwatched;
    LoadContext context{files_, options_, *cache_, unwatched, *loaded, students_files_};
    if (const auto source = context.read_text(path); !source)
        report_unreadable(*loaded, source.error());
    else if (kind == TextKind::scene)
        read_glib(context, *source);
    else if (stage_by_name(path) == scene::Stage::compute)
        make_scene_for_compute(*loaded, *source);
    else
        make_scene_for_shader(context, *source, true);
    load_programs(context);
    check_meshes(context);
    check_textures(context);
    if (!loaded->generated) { // A scene that was made up has no mistakes of the user's.
        warn_about_uniforms(*loaded);
        warn_about_draws(*loaded);
    }
    check_without_driver(*loaded);
    cache_->age();
    return loaded;
}

} // namespace glibview::load
