#pragma once

#include "glsl/instrument/instrument.hpp"
#include "render/gpu_scene.hpp"

namespace glibview::debug {

/// One of the scene's Programs, in the form that a draw or a dispatch needs.
struct ProgramUse {
    std::size_t program = 0;
    glsl::ShaderVariant variant;

    auto operator<=>(const ProgramUse&) const = default;
};

/// The draw's own Program and shader variant, with the patch size that emulated stages need.
ProgramUse program_use(const load::LoadedScene& loaded, std::size_t draw);

/// What an instrumented program's output means.
struct OutputFormat {
    glsl::SiteTable table;
    glsl::KeyLayout layout;
    std::size_t input_pages = 0;
};

/// An instrumented program, to draw with in place of a draw's own.
struct InstrumentedProgram {
    render::BoundProgram program;
    std::shared_ptr<const OutputFormat> format;

    /// Puts the program in use, and finds one of the uniforms that instrumenting adds. Drawing leaves those
    /// alone.
    GLint location(const char* uniform) const;
    void set(const char* uniform, int value) const { glUniform1i(location(uniform), value); }
};

/// The value of glsl::part_uniform for one draw call of a shape.
glm::ivec2 part_key(const render::DrawInputs& inputs);

/// A cache of instrumented programs. Each is compiled when it is first asked for.
class InstrumentedPrograms {
public:
    /// A failure says why the shader can't be inspected. For a stage between the mesh and the fragment stage,
    /// the program has only recorders: every stage's in the mode `stage_outputs`, and otherwise that stage's.
    /// `changed` takes the place of the Program's own shaders, and must outlive this cache.
    const Result<InstrumentedProgram>& find(const render::GpuScene& gpu, ProgramUse use,
                                            const glsl::InstrumentRequest& request,
                                            const glsl::ShaderProgram* changed = nullptr);
    const Result<InstrumentedProgram>& find(const render::GpuScene& gpu, std::size_t draw,
                                            const glsl::InstrumentRequest& request,
                                            const glsl::ShaderProgram* changed = nullptr) {
        return find(gpu, program_use(*gpu.loaded, draw), request, changed);
    }

private:
    struct Compiled {
        std::shared_ptr<const render::LinkedProgram> linked;
        std::shared_ptr<const OutputFormat> format;
        scene::PerStage<std::vector<Location>> loops;
    };

    static Result<Compiled> compile(const render::Driver& driver, const glsl::ShaderProgram& shaders,
                                    const glsl::ShaderVariant& variant,
                                    const glsl::InstrumentRequest& request);

    std::map<std::tuple<const glsl::ShaderProgram*, glsl::ShaderVariant, glsl::InstrumentRequest>,
             Result<Compiled>>
        compiled_;
    std::map<std::tuple<ProgramUse, const glsl::ShaderProgram*, glsl::InstrumentRequest>,
             Result<InstrumentedProgram>>
        bound_;
};

} // namespace glibview::debug
