#pragma once

#include "glsl/inspect/instrument.hpp"
#include "render/gpu_scene.hpp"

namespace glibview::debug {

/// An instrumented program, to draw with in place of a draw's own.
struct InstrumentedProgram {
    render::BoundProgram program;
    std::shared_ptr<const glsl::InstrumentationPlan> plan;

    /// Sets one of the uniforms that instrumenting adds. Drawing leaves those alone.
    void set(const char* uniform, int value) const;
};

/// The draw's own shader variant, with the patch size that emulated stages need.
glsl::ShaderVariant inspected_variant(const load::LoadedScene& loaded, std::size_t draw);

/// A cache of instrumented programs. Each is compiled when it is first asked for.
class InstrumentedPrograms {
public:
    /// A failure says why the draw's shader can't be inspected. For a stage before the fragment stage, the
    /// program has only recorders: that stage's recorder if the mode writes debug output, and otherwise one
    /// for every stage.
    const Result<InstrumentedProgram>& find(const render::GpuScene& gpu, std::size_t draw,
                                            glsl::InstrumentMode mode,
                                            scene::Stage stage = scene::Stage::fragment);

private:
    struct Compiled {
        std::shared_ptr<const render::LinkedProgram> linked;
        std::shared_ptr<const glsl::InstrumentationPlan> plan;
        scene::PerStage<std::vector<Location>> loops;
    };

    static Result<Compiled> compile(const render::Driver& driver, const glsl::ShaderProgram& shaders,
                                    const glsl::ShaderVariant& variant, glsl::InstrumentMode mode,
                                    scene::Stage stage);

    std::map<std::tuple<const glsl::ShaderProgram*, glsl::ShaderVariant, glsl::InstrumentMode, scene::Stage>,
             Result<Compiled>>
        compiled_;
    std::map<std::tuple<std::size_t, glsl::ShaderVariant, glsl::InstrumentMode, scene::Stage>,
             Result<InstrumentedProgram>>
        bound_;
};

} // namespace glibview::debug
