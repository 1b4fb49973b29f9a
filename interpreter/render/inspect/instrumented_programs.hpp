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

/// Compiles each when it is first asked for.
class InstrumentedPrograms {
public:
    /// The failure says why the draw's shader can't be inspected.
    const Result<InstrumentedProgram>& find(const GpuScene& gpu, std::size_t draw, glsl::Purpose purpose);

private:
    struct Compiled {
        std::shared_ptr<const LinkedProgram> linked;
        std::shared_ptr<const glsl::Plan> plan;
    };

    static Result<Compiled> compile(const Driver& driver, const glsl::Program& shaders,
                                    const glsl::Variant& variant, glsl::Purpose purpose);

    std::map<std::tuple<const glsl::Program*, glsl::Variant, glsl::Purpose>, Result<Compiled>> compiled_;
    std::map<std::tuple<std::size_t, glsl::Variant, glsl::Purpose>, Result<InstrumentedProgram>> bound_;
};

} // namespace glibview
