#pragma once

#include "glsl/inspect/instrument.hpp"
#include "render/gpu_scene.hpp"

namespace glibview {

/// An instrumented program, to draw with in place of a draw's own.
struct InstrumentedProgram {
    BoundProgram program;
    std::shared_ptr<const glsl::Plan> plan;

    /// Sets one of instrument.hpp's uniforms, which drawing then leaves alone.
    void set(const char* uniform, int value) const;
};

/// The draw's own, with what emulating its stages needs.
glsl::Variant inspected_variant(const LoadedScene& loaded, std::size_t draw);

/// Compiles each when it is first asked for.
class InstrumentedPrograms {
public:
    /// The failure says why the draw's shader can't be inspected. For any stage but the fragment's, it
    /// has only recorders: that stage's if it tells, and otherwise all.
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
