#include "render/gpu_scene.hpp"

#include "glsl/lower/edits.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "load/warnings/warnings.hpp"
#include "render/emulation/recorders.hpp"
#include "render/passes/loop_guard.hpp"
#include "render/renderer.hpp"
#include "render/resources/storage_buffers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::render {
namespace {

/// The cache entry for `key`. It is reused from this scene or the previous one if possible, and otherwise
/// comes from `make`.
template <class Map, class Make>
typename Map::mapped_type find_or_make(Map& current, const Map& previous, const typename Map::key_type& key,
                                       Make make) {
    auto& entry = current[key];
    if (!entry) {
        const auto earlier = previous.find(key);
        entry = earlier != previous.end() && earlier->second ? earlier->second : make();
    }
    return entry;
}

std::shared_ptr<const GpuTexture>
upload_or_report(const Driver& driver, const scene::Texture& texture,
                 std::span<const std::shared_ptr<const image::Image>> images, Diagnostics& diagnostics) {
    auto uploaded = upload_texture(driver, texture, images);
    if (uploaded && uploaded->format == GL_RGBA16F)
        diagnostics.warning(
            "browser-lacks"_code, texture.where,
            "this browser has floats of only 16 bits for a texture, so the picture may differ");
    if (uploaded)
        return std::make_shared<GpuTexture>(std::move(*uploaded));
    diagnostics.error("driver-error"_code, texture.where, uploaded.error());
    return nullptr;
}

/// Makes the textures and buffers that the scene writes.
/// They are never shared, so each scene starts with its own.
void make_written_textures(GpuScene& gpu, Diagnostics& diagnostics) {
    const load::LoadedScene& loaded = *gpu.loaded;
    for (const std::size_t i : loaded.scene.written_textures()) {
        if (loaded.textures[i].usable)
            gpu.textures[i] = upload_or_report(gpu.driver, loaded.scene.textures[i],
                                               loaded.textures[i].images, diagnostics);
    }
    gpu.targets = RenderTargets(loaded.scene, gpu.textures);
    gpu.buffers = StorageBuffers(gpu.driver, loaded.scene.compute.buffers, diagnostics);
    gpu.swaps_passed = 0;
}

/// Reports each command that needs OpenGL 4.3, if the driver lacks that. For a browser, loading has already
/// reported them.
void refuse_missing_compute(const GpuScene& gpu, Diagnostics& diagnostics) {
    if (gpu.driver.has.compute || gpu.driver.target == glsl::TargetApi::es)
        return;
    for (const Location& command : gpu.loaded->scene.compute.commands)
        diagnostics.error(
            "driver-too-old"_code, command,
            fmt::format(
                "{} needs OpenGL 4.3, but this graphics driver stops at {:.1f}; no Mac has more than 4.1",
                command.text(), gpu.driver.glsl_version / 100.0));
}

scene::Value initial_value_in(const BoundProgram& program, const std::string& uniform) {
    for (const UniformSource& source : program.uniform_sources) {
        if (source.uniform->name == uniform)
            return source.initial;
    }
    for (const BoundProgram& recorder : program.recorders) {
        if (scene::Value value = initial_value_in(recorder, uniform); !value.empty())
            return value;
    }
    return {};
}

class SceneUploader {
public:
    SceneUploader(GpuScene& gpu, const GpuCache& previous, const Instrumenter& instrumenter,
                  Diagnostics& diagnostics)
        : gpu_(gpu), loaded_(*gpu.loaded), previous_(previous), instrumenter_(instrumenter),
          diagnostics_(diagnostics), loop_guard_(loop_guard_for(gpu.driver, loaded_.scene)) {}

    void prepare_draws() {
        std::vector<bool> linked(loaded_.scene.programs.size());
        gpu_.draws.resize(loaded_.meshes.size());
        for (std::size_t i = 0; i < gpu_.draws.size(); ++i) {
            const geometry::Mesh* mesh = loaded_.meshes[i].get();
            const std::size_t index = loaded_.scene.draws[i].program;
            glsl::ShaderVariant variant = load::variant_for(loaded_, i);
            variant.avoids_geometry_bugs = gpu_.driver.has_geometry_shader_bugs();
            if (const auto& shaders = loaded_.shaders[index];
                shaders && shaders->tessellation_output_primitive && !gpu_.driver.has.vertex_storage)
                variant.patch_vertices = loaded_.scene.draws[i].state.patch_vertices; // For the loop prepass.
            const BoundProgram* bound = program(index, variant);
            linked[index] = true;
            if (bound == nullptr || mesh == nullptr ||
                load::primitive_mismatch(*loaded_.shaders[index], mesh->primitive))
                continue;
            const auto upload = [&] { return std::make_shared<const GpuMesh>(upload_mesh(*mesh)); };
            gpu_.draws[i] = {bound, find_or_make(gpu_.cache.meshes, previous_.meshes, mesh, upload).get()};
        }
        for (const scene::Dispatch& dispatch : loaded_.scene.compute.dispatches)
            gpu_.dispatches.push_back(program(dispatch.draw_context.program, {}));
        // A Program that draws nothing yet is still compiled, so that its errors are reported.
        for (std::size_t index = 0; index < linked.size(); ++index) {
            if (!linked[index])
                program(index, {});
        }
    }

    void prepare_textures() {
        const scene::Scene& scene = loaded_.scene;
        const auto written = scene.written_textures();
        gpu_.textures.resize(loaded_.textures.size());
        for (std::size_t i = 0; i < gpu_.textures.size(); ++i) {
            if (!loaded_.textures[i].usable || written.contains(i))
                continue;
            const auto& images = loaded_.textures[i].images;
            gpu_.textures[i] = images.empty()
                                   ? upload_or_report(gpu_.driver, scene.textures[i], images, diagnostics_)
                                   : texture(scene.textures[i], images);
        }
        if (loaded_.noise2)
            gpu_.noise2 =
                texture({.where = {scene.source}, .kind = scene::TextureKind::texture2d, .linear = true},
                        {loaded_.noise2});
        if (loaded_.noise3)
            gpu_.noise3 =
                texture({.where = {scene.source}, .kind = scene::TextureKind::texture3d, .linear = true},
                        {loaded_.noise3});
        make_written_textures(gpu_, diagnostics_);
    }

private:
    struct Linked {
        std::shared_ptr<const LinkedProgram> program; ///< Null if linking failed.
        /// Null unless the loop guard needs them.
        std::shared_ptr<const LinkedProgram> vertex_prepass, fragment_prepass;
        scene::PerStage<std::vector<Location>> loops;
    };

    const BoundProgram* program(std::size_t index, glsl::ShaderVariant variant) {
        variant.avoids_constant_lookups = gpu_.driver.is_llvmpipe;
        variant.loop_guard = loop_guard_;
        const auto [entry, added] = gpu_.programs.try_emplace({index, variant});
        const glsl::ShaderProgram* shaders = loaded_.shaders[index].get();
        const bool is_refused = loaded_.scene.programs[index].is_compute() && !gpu_.driver.has.compute;
        if (added && shaders != nullptr && !shaders->failed && !is_refused) {
            const auto [found, first] = linked_.try_emplace({shaders, variant});
            if (first)
                found->second = link(*shaders, variant);
            if (found->second.program) {
                entry->second = bind(found->second, index);
                if (index > 0)
                    load::warn_about_unused_controls(loaded_, index, diagnostics_);
            }
        }
        return entry->second ? &*entry->second : nullptr;
    }

    BoundProgram bind(const Linked& linked, std::size_t index) const {
        const LoopGuards guards{linked.loops, loop_guard_.budget};
        const auto bind_prepass = [&](const auto& prepass) -> std::shared_ptr<const BoundProgram> {
            if (!prepass || prepass->linked.failed)
                return nullptr;
            auto bound = std::make_shared<BoundProgram>(bind_program(prepass, loaded_, index));
            bound->guards = guards;
            std::erase_if(bound->uniform_sources, [](const UniformSource& source) {
                return source.uniform->name == glsl::original_name(glsl::stride_uniform);
            });
            return bound;
        };
        BoundProgram bound = bind_program(linked.program, loaded_, index);
        bound.guards = guards;
        bound.guards.vertex_prepass = bind_prepass(linked.vertex_prepass);
        bound.guards.fragment_prepass = bind_prepass(linked.fragment_prepass);
        for (const scene::Stage stage : scene::all_stages) {
            if (const auto binding = loop_guard_.report_binding[stage];
                binding && !linked.loops[stage].empty()) {
                bound.guards.report = std::make_shared<GlBuffer>(GlBuffer::create());
                bound.guards.report_binding = static_cast<GLuint>(*binding);
            }
        }
        return bound;
    }

    /// Recovering the driver's warnings takes a second compile, and nobody reads those of a prepass or of
    /// an instrumented copy.
    enum class DriverWarnings { recover, ignore };

    std::shared_ptr<const LinkedProgram> compile(const glsl::RewrittenProgram& rewritten,
                                                 DriverWarnings warnings) {
        GpuCache::ProgramKey key{{}, rewritten.emulation, rewritten.initialisers};
        std::ranges::transform(rewritten.stages.items, std::get<0>(key).begin(),
                               [](const auto& shader) { return shader ? shader->text : ""; });
        return find_or_make(gpu_.cache.programs, previous_.programs, key, [&] {
            LinkedProgram linked = link_program(rewritten);
            if (warnings == DriverWarnings::recover)
                recover_warnings(gpu_.driver, rewritten, linked);
            return std::make_shared<const LinkedProgram>(std::move(linked));
        });
    }

    Linked link(const glsl::ShaderProgram& shaders, const glsl::ShaderVariant& variant) {
        const glsl::RewrittenProgram rewritten =
            glsl::rewrite(shaders, variant, gpu_.driver.glsl_version,
                          instrumenter_ ? instrumenter_(shaders) : glsl::Instrumentation());
        if (!driver_can_compile(gpu_.driver, rewritten, diagnostics_))
            return {};
        Linked linked{compile(rewritten, instrumenter_ ? DriverWarnings::ignore : DriverWarnings::recover)};
        report_build_logs(*linked.program, shaders, rewritten, diagnostics_);
        if (linked.program->linked.failed)
            return {};
        if (gpu_.driver.has.compute)
            warn_about_buffers(*linked.program, shaders, loaded_, diagnostics_);
        linked.loops = glsl::guarded_loops_of(rewritten);
        link_prepasses(shaders, variant, linked);
        return linked;
    }

    void link_prepasses(const glsl::ShaderProgram& shaders, glsl::ShaderVariant variant, Linked& linked) {
        const auto cannot_report = [&](scene::Stage stage) {
            return !linked.loops[stage].empty() && !loop_guard_.report_binding[stage];
        };
        const int version = gpu_.driver.glsl_version;
        variant.loop_guard.report_binding = {};
        if (cannot_report(scene::Stage::fragment))
            linked.fragment_prepass =
                compile(glsl::cut_loop_prepass(shaders, variant, version), DriverWarnings::ignore);
        // Stages that are emulated anyway are checked as they are drawn.
        variant.avoids_geometry_bugs = false;
        if (!linked.program->emulation && std::ranges::any_of(vertex_processing_stages, cannot_report))
            linked.vertex_prepass = std::make_shared<const LinkedProgram>(link_recorders(
                glsl::rewrite(shaders, variant, version, {.stage = scene::Stage::vertex}), std::nullopt));
    }

    std::shared_ptr<const GpuTexture>
    texture(const scene::Texture& texture, const std::vector<std::shared_ptr<const image::Image>>& images) {
        return find_or_make(gpu_.cache.textures, previous_.textures,
                            {images, texture.kind, texture.wrap, texture.mipmaps, texture.linear},
                            [&] { return upload_or_report(gpu_.driver, texture, images, diagnostics_); });
    }

    GpuScene& gpu_;
    const load::LoadedScene& loaded_;
    const GpuCache& previous_;
    const Instrumenter& instrumenter_;
    Diagnostics& diagnostics_;
    const glsl::LoopGuard loop_guard_;
    std::map<std::pair<const glsl::ShaderProgram*, glsl::ShaderVariant>, Linked> linked_;
};

} // namespace

std::shared_ptr<GpuScene> prepare_scene(const Driver& driver, std::shared_ptr<const load::LoadedScene> loaded,
                                        const GpuScene* previous, Diagnostics& diagnostics,
                                        const Instrumenter& instrumenter) {
    auto gpu = std::make_shared<GpuScene>();
    gpu->driver = driver;
    gpu->loaded = std::move(loaded);
    gpu->vertex_array = GlVertexArray::create();
    glBindVertexArray(gpu->vertex_array);
    gpu->guides = previous != nullptr ? previous->guides : nullptr;

    refuse_missing_compute(*gpu, diagnostics);
    const GpuCache nothing;
    SceneUploader uploader(*gpu, previous != nullptr ? previous->cache : nothing, instrumenter, diagnostics);
    uploader.prepare_textures();
    uploader.prepare_draws();
    if (const Status prepared = take_driver_error(); !prepared)
        diagnostics.error("driver-error"_code, {gpu->loaded->scene.source}, prepared.error());
    return gpu;
}

std::shared_ptr<GpuScene> fork_scene(const GpuScene& original) {
    auto fork = std::make_shared<GpuScene>(GpuScene{.driver = original.driver,
                                                    .loaded = original.loaded,
                                                    .programs = original.programs,
                                                    .draws = original.draws,
                                                    .textures = original.textures,
                                                    .noise2 = original.noise2,
                                                    .noise3 = original.noise3,
                                                    .dispatches = original.dispatches,
                                                    .vertex_array = GlVertexArray::create()});
    Diagnostics reported_at_first;
    glActiveTexture(GL_TEXTURE0);
    make_written_textures(*fork, reported_at_first);
    return fork;
}

void start_as(GpuScene& fork, const GpuScene& original) {
    if (std::exchange(fork.start_generation, original.start_generation) != original.start_generation)
        fork.prepassed_frame.reset();
    fork.swaps_passed = original.swaps_passed;
    fork.frames_passed = original.frames_passed;
    glDisable(GL_SCISSOR_TEST);
    fork.targets.start_as(original.targets);
    fork.buffers.start_as(original.buffers);
}

bool has_guarded_loops(const GpuScene& gpu) {
    return std::ranges::any_of(gpu.programs, [](const auto& entry) {
        return entry.second && !std::ranges::all_of(entry.second->guards.loops.items, std::ranges::empty);
    });
}

const scene::EvaluatedScene& evaluated_scene_for(const GpuScene& gpu, const FrameParams& frame) {
    if (!gpu.cached_evaluation || gpu.cached_evaluation->seconds != frame.seconds ||
        gpu.cached_evaluation->values != frame.values)
        gpu.cached_evaluation =
            CachedEvaluation{frame.seconds, frame.values,
                             scene::EvaluatedScene(gpu.loaded->scene, frame.seconds, frame.values)};
    return gpu.cached_evaluation->evaluated;
}

void advance_textures(GpuScene& gpu) {
    const scene::Scene& scene = gpu.loaded->scene;
    gpu.prepassed_frame.reset();
    ++gpu.start_generation;
    if (scene.animate && gpu.swaps_passed < scene.swap_count()) {
        ++gpu.swaps_passed;
        return;
    }
    gpu.swaps_passed = 0;
    ++gpu.frames_passed;
    gpu.targets.advance();
    gpu.buffers.advance();
}

void reset_textures(GpuScene& gpu) {
    Diagnostics reported_at_first;
    gpu.frames_passed = 0;
    gpu.prepassed_frame.reset();
    ++gpu.start_generation;
    make_written_textures(gpu, reported_at_first);
}

const std::vector<std::string>& printed_lines(const GpuScene& gpu) {
    return gpu.printed;
}

scene::Value initial_value(const GpuScene& gpu, std::size_t program, const std::string& uniform) {
    const auto first_variant = gpu.programs.lower_bound({program, {}});
    if (first_variant == gpu.programs.end() || first_variant->first.first != program ||
        !first_variant->second)
        return {};
    return initial_value_in(*first_variant->second, uniform);
}

} // namespace glibview::render
