#include "debug/explain/invocation_traces.hpp"

#include "debug/recording.hpp"

namespace glibview::debug {
namespace {

/// Each event takes a run of the shader, so these cost about as much as a small picture does.
constexpr int searched_events = 3072, compared_events = 256;

FocusedStage& focused_stage(Inspector& inspector, std::size_t program, scene::Stage stage) {
    const std::shared_ptr<const glsl::ShaderProgram>& shaders = inspector.gpu().loaded->shaders[program];
    const std::pair key(shaders.get(), stage);
    const auto known = inspector.focused.find(key);
    return known != inspector.focused.end()
               ? known->second
               : inspector.focused.emplace(key, FocusedStage{glsl::SearchFocus(shaders, stage)})
                     .first->second;
}

/// Makes InvocationTrace::upstream_invocations, which traces a primitive's corners when it is first called.
std::function<std::vector<glsl::InvocationTrace>()>
corner_tracer(const PostTransformMesh& shape, std::function<std::optional<PrimitiveRef>()> find) {
    return [&shape, find = std::move(find),
            corners = std::make_shared<std::vector<glsl::InvocationTrace>>()] {
        if (const std::optional<PrimitiveRef> made = corners->empty() ? find() : std::nullopt) {
            for (const render::InvocationId& invocation_id : made->corner_invocations())
                corners->push_back(trace_invocation(shape, *made->part, made->stage_index, invocation_id));
        }
        return *corners;
    };
}

} // namespace

glsl::InvocationTrace trace_invocation(const PostTransformMesh& shape, const PostTransformPart& part,
                                       std::size_t stage_index, render::InvocationId invocation_id) {
    StageInvocation invocation(shape, part, stage_index, invocation_id);
    glsl::InvocationTrace trace =
        record_operands(invocation, focused_stage(*shape.inspector, invocation.use.program, invocation.stage),
                        searched_events);
    if (stage_index > 0)
        trace.upstream_invocations =
            corner_tracer(shape, [made = PrimitiveRef{&part, stage_index}.input_of(invocation_id)] {
                return std::optional(made);
            });
    return trace;
}

std::vector<glsl::InvocationTrace> trace_fragments(const DrawReplayContext& context,
                                                   const PostTransformMesh* shape,
                                                   std::span<const glm::ivec2> pixels,
                                                   bool includes_discarded) {
    FocusedStage& focused =
        focused_stage(context.inspector, context.scene_draw().program, scene::Stage::fragment);
    const float winning_depth = context.scene_draw().state.depth_test ? 0 : 1;
    std::vector<glsl::InvocationTrace> traces;
    for (const glm::ivec2 pixel : pixels) {
        FragmentInvocation invocation(context, pixel, includes_discarded);
        traces.push_back(
            record_operands(invocation, focused, traces.empty() ? searched_events : compared_events));
        if (shape != nullptr)
            traces.back().upstream_invocations = corner_tracer(
                *shape, [shape, pixel, winning_depth] { return primitive_at(*shape, pixel, winning_depth); });
    }
    return traces;
}

std::optional<glsl::ValueOrigin>
search_deeply(const DrawReplayContext& context,
              const std::function<std::optional<glsl::ValueOrigin>()>& search) {
    // Each widening compiles the shader again.
    constexpr int most_widenings = 3;
    // A focus is kept for the next frame, but one that many different frames have widened is too slow.
    std::erase_if(context.inspector.focused,
                  [](const auto& entry) { return entry.second.widenings > 2 * most_widenings; });
    std::optional<glsl::ValueOrigin> origin = search();
    for (int round = 0; round < most_widenings && origin && origin->gap != glsl::none; ++round) {
        FocusedStage& focused =
            focused_stage(context.inspector, context.scene_draw().program, origin->gap_stage);
        if (!focused.focus.widen(origin->gap))
            break;
        focused.programs = {};
        ++focused.widenings;
        std::optional<glsl::ValueOrigin> deeper = search();
        if (!deeper)
            break;
        origin = std::move(deeper);
    }
    return origin;
}

glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name) {
    const auto found = shader.built_ins.find(name);
    return found == shader.built_ins.end() ? glsl::none : found->second;
}

} // namespace glibview::debug
