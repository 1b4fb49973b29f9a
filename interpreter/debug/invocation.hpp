#pragma once

#include "debug/post_transform_mesh.hpp"

// An invocation is one run of one shader: for a fragment, a vertex, a primitive or a compute thread. These
// classes can make that run happen again with an instrumented shader. recording.hpp uses them to get its
// trace. Each is valid only while the replay is at its draw or dispatch.
namespace glibview::debug {

/// The most replicas in one draw call.
inline constexpr int replica_batch = 4096;

class Invocation {
public:
    Invocation(Inspector& owner, ProgramUse used, scene::Stage own_stage)
        : inspector(owner), use(std::move(used)), stage(own_stage) {}
    virtual ~Invocation() = default;

    /// Runs `count` replicas, with a program of the mode `steps` or `last_values`.
    virtual Result<std::vector<glsl::ReplicaOutput>> run_replicas(const InstrumentedProgram& program,
                                                                  int count);
    /// Runs once among the real draw's other invocations, with a program of the mode `stream`. Returns the
    /// number of this invocation's stream.
    virtual Result<std::uint32_t> run_streamed(const InstrumentedProgram& program) = 0;
    /// How far a replica must run past its own piece, for the sake of neighbours that are behind it. It is
    /// known once a replica has run to its end.
    virtual int overrun_pieces() const { return 0; }

    Inspector& inspector;
    const ProgramUse use;
    const scene::Stage stage;
    bool keeps_discarded = false; ///< True if a fragment counts even though it is discarded.
};

/// The fragment of a draw that wins a pixel when the shape is drawn alone.
class FragmentInvocation : public Invocation {
public:
    FragmentInvocation(const DrawReplayContext& context, glm::ivec2 pixel, bool includes_discarded);

    Result<std::vector<glsl::ReplicaOutput>> run_replicas(const InstrumentedProgram& program,
                                                          int count) override;
    Result<std::uint32_t> run_streamed(const InstrumentedProgram& program) override;
    int overrun_pieces() const override { return overrun_pieces_; }

    /// The fragment's depth, if it was asked for with `includes_discarded`, and has been run.
    float depth() const { return depth_; }

private:
    Status capture_inputs();
    Status draw_at_pixel(const InstrumentedProgram& program, std::span<std::uint32_t> words);
    void draw_replicas(const InstrumentedProgram& program, glm::ivec2 size) const;

    DrawReplayContext context_;
    glm::ivec2 pixel_;
    bool has_quads_;
    std::vector<std::uint32_t> inputs_; ///< The value for glsl::inputs_uniform. Empty until it is captured.
    int lane_ = 0;
    glm::ivec2 part_{0};
    int overrun_pieces_ = 0;
    float depth_ = 1;
};

/// An invocation of a stage between the mesh and the fragment stage.
class StageInvocation : public Invocation {
public:
    StageInvocation(const PostTransformMesh& shape, const PostTransformPart& part, std::size_t stage_index,
                    render::InvocationId id);

    Result<std::vector<glsl::ReplicaOutput>> run_replicas(const InstrumentedProgram& program,
                                                          int count) override;
    Result<std::uint32_t> run_streamed(const InstrumentedProgram& program) override;

private:
    const PostTransformMesh& shape_;
    const PostTransformPart& part_;
    std::size_t stage_index_;
    render::InvocationId id_;
};

/// The invocation of a dispatch that has this gl_GlobalInvocationID.
class ComputeInvocation : public Invocation {
public:
    ComputeInvocation(Inspector& owner, const render::FrameParams& frame, std::size_t dispatch,
                      const render::DrawTarget& target, glm::ivec3 id);

    Result<std::uint32_t> run_streamed(const InstrumentedProgram& program) override;

private:
    const render::FrameParams& frame_;
    std::size_t dispatch_;
    const render::DrawTarget& target_;
    glm::ivec3 id_;
};

} // namespace glibview::debug
