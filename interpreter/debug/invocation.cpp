#include "debug/invocation.hpp"

#include "render/passes/compute_steps.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <fmt/format.h>

namespace glibview::debug {

Result<std::vector<glsl::ReplicaOutput>> Invocation::run_replicas(const InstrumentedProgram& /*program*/,
                                                                  int /*count*/) {
    return Failure{fmt::format("a {} shader can't be run by itself", scene::stage_names[stage])};
}

StageInvocation::StageInvocation(const PostTransformMesh& shape, const PostTransformPart& part,
                                 std::size_t stage_index, render::InvocationId id)
    : Invocation(*shape.inspector, program_use(*shape.inspector->gpu().loaded, shape.draw),
                 part.stage_outputs[stage_index].stage),
      shape_(shape), part_(part), stage_index_(stage_index), id_(id) {}

Result<std::vector<glsl::ReplicaOutput>> StageInvocation::run_replicas(const InstrumentedProgram& program,
                                                                       int count) {
    program.set(glsl::vertex_uniform, static_cast<int>(id_.x));
    const std::vector<std::uint32_t> words = render::repeat_instrumented_invocation(
        inspector.gpu(), shape_.draw, program.program, part_.inputs,
        stage_index_ > 0 ? &part_.stage_outputs[stage_index_ - 1] : nullptr, id_,
        static_cast<std::size_t>(count));
    render::unbind_compare_samplers(inspector.gpu());
    std::vector<glsl::ReplicaOutput> outputs(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const auto own = std::span(words).subspan(i * debug_output_words);
        outputs[i] = {{own[0], own[1], own[2], own[3]}, own[4], own[5], own[6]};
    }
    return outputs;
}

Result<std::uint32_t> StageInvocation::run_streamed(const InstrumentedProgram& program) {
    return read_debug_outputs(shape_, part_, stage_index_, program, std::span(&id_, 1))[0];
}

ComputeInvocation::ComputeInvocation(Inspector& owner, const render::FrameParams& frame, std::size_t dispatch,
                                     const render::DrawTarget& target, glm::ivec3 id)
    : Invocation(owner, {owner.gpu().loaded->scene.compute.dispatches[dispatch].draw_context.program},
                 scene::Stage::compute),
      frame_(frame), dispatch_(dispatch), target_(target), id_(id) {}

Result<std::uint32_t> ComputeInvocation::run_streamed(const InstrumentedProgram& program) {
    glm::ivec3 group_size{1};
    glGetProgramiv(program.program.linked->name, GL_COMPUTE_WORK_GROUP_SIZE, &group_size.x);
    const glm::ivec3 last =
        inspector.gpu().loaded->scene.compute.dispatches[dispatch_].groups * group_size - 1;
    if (glm::any(glm::lessThan(id_, glm::ivec3(0))) || glm::any(glm::greaterThan(id_, last)))
        return Failure{
            fmt::format("this Dispatch has no invocation {},{},{}; they run from 0,0,0 to {},{},{}", id_.x,
                        id_.y, id_.z, last.x, last.y, last.z),
            inspector.gpu().loaded->scene.compute.dispatches[dispatch_].draw_context.where};
    glUniform3iv(program.location(glsl::chosen_uniform), 1, &id_.x);
    inspector.replay.rewind();
    render::run_dispatch(inspector.gpu(), frame_, dispatch_, program.program, target_);
    return 1;
}

} // namespace glibview::debug
