#pragma once

#include "glsl/inspect/instrument.hpp"
#include "render/gpu_scene.hpp"

namespace glibview {

/// An instrumented program, to draw with in place of a draw's own.
struct InstrumentedProgram {
    BoundProgram program;
    std::shared_ptr<const glsl::Plan> plan;

    /// Sets one of the uniforms that instrumenting adds. Drawing leaves those alone.
    void set(const char* uniform, int value) const;
};

/// The draw's own shader variant, with the patch size that emulated stages need.
glsl::Variant inspected_variant(const LoadedScene& loaded, std::size_t draw);

/// A cache of instrumented programs. Each is compiled when it is first asked for.
class InstrumentedPrograms {
public:
    /// A failure says why the draw's shader can't be inspected. For a stage before the fragment stage, the
    /// program has only recorders: that stage's recorder if the mode writes debug output, and otherwise one
    /// for every stage.
    const Result<InstrumentedProgram>& find(const GpuScene& gpu, std::size_t draw, glsl::Purpose purpose,
                                            Stage stage = Stage::fragment);

private:
    struct Compiled {
        std::shared_ptr<const LinkedProgram> linked;
        std::shared_ptr<const glsl::Plan> plan;
        PerStage<std::vector<Location>> loops;
    };

    static Result<Compiled> compile(const Driver& driver, const glsl::Program& shaders,
                                    const glsl::Variant& variant, glsl::Purpose purpose, Stage stage);

    std::map<std::tuple<const glsl::Program*, glsl::Variant, glsl::Purpose, Stage>, Result<Compiled>>
        compiled_;
    std::map<std::tuple<std::size_t, glsl::Variant, glsl::Purpose, Stage>, Result<InstrumentedProgram>>
        bound_;
};

} // namespace glibview
