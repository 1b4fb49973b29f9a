#include "debug/explain/invocation_traces.hpp"

#include <map>

namespace glibview::debug {
namespace {

using DebugWords = std::vector<std::uint32_t>;

/// Makes the function that answers queries about one invocation. Each query costs a draw, so answers are
/// cached, and at most `most` queries are run.
decltype(glsl::InvocationTrace::query)
make_trace_query(Inspector& inspector, std::size_t draw, scene::Stage stage, std::size_t most,
                 std::function<DebugWords(const InstrumentedProgram&)> run) {
    using Answers = std::map<std::pair<int, int>, std::optional<glsl::TraceEvent>>;
    return [&inspector, draw, stage, most, run = std::move(run),
            answers = std::make_shared<Answers>()](glsl::TraceQuery query, int before) {
        const auto [answer, is_new] = answers->try_emplace({query.key, before});
        const auto& history_program =
            inspector.instrumented.find(*inspector.gpu, draw, glsl::InstrumentMode::history, stage);
        if (is_new && history_program && answers->size() <= most) {
            history_program->set(glsl::selector_uniform, query.key);
            history_program->set(glsl::before_uniform, before);
            answer->second = glsl::read_trace_event(run(*history_program));
        }
        return answer->second;
    };
}

constexpr std::size_t max_queries = 2000;

std::vector<glsl::InvocationTrace> trace_corners(const PostTransformMesh& shape, const PrimitiveRef& made) {
    std::vector<glsl::InvocationTrace> corners;
    for (const render::InvocationId& invocation_id : made.corner_invocations())
        corners.push_back(trace_invocation(shape, *made.part, made.stage_index, invocation_id));
    return corners;
}

DebugWords run_fragment(const DrawReplayContext& context, const InstrumentedProgram& history_program,
                        glm::ivec2 pixel) {
    constexpr std::size_t texels = 2;
    DebugWords debug_words(4 * texels);
    context.inspector.trace_record.bind();
    glEnable(GL_SCISSOR_TEST);
    glScissor(pixel.x, pixel.y, 1, 1);
    glClearBufferuiv(GL_COLOR, 1, debug_words.data());
    draw_in_isolation(context.gpu(), context.frame, context.draw, history_program.program, context.target);
    glDisable(GL_SCISSOR_TEST);
    for (std::size_t texel = 0; texel < texels; ++texel) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(texel));
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &debug_words[4 * texel]);
    }
    return debug_words;
}

} // namespace

glsl::InvocationTrace trace_invocation(const PostTransformMesh& shape, const PostTransformPart& part,
                                       std::size_t stage_index, render::InvocationId invocation_id) {
    const load::LoadedScene& loaded = *shape.inspector->gpu->loaded;
    const scene::Stage stage = part.stage_outputs[stage_index].stage;
    return {loaded.shaders[part.inputs.draw.program]->shaders[stage].get(),
            make_trace_query(
                *shape.inspector, shape.draw, stage, max_queries,
                [&shape, &part, stage_index, invocation_id](const InstrumentedProgram& history_program) {
                    return read_debug_outputs(shape, part, stage_index, history_program,
                                              std::span(&invocation_id, 1));
                }),
            [&shape, &part, stage_index, invocation_id] {
                return stage_index > 0
                           ? trace_corners(shape, PrimitiveRef{&part, stage_index}.input_of(invocation_id))
                           : std::vector<glsl::InvocationTrace>();
            }};
}

glsl::InvocationTrace trace_fragment(const DrawReplayContext& context, const PostTransformMesh* shape,
                                     glm::ivec2 pixel) {
    // Each query draws the whole shape.
    constexpr std::size_t vertices_to_spend = 40'000'000;
    const std::size_t vertices =
        context.gpu().loaded->meshes[context.draw]->vertex_count() * context.scene_draw().state.instances;
    return {context.shaders().shaders[scene::Stage::fragment].get(),
            make_trace_query(context.inspector, context.draw, scene::Stage::fragment,
                             std::min(max_queries, vertices_to_spend / (vertices + 1)),
                             [&context, pixel](const InstrumentedProgram& history_program) {
                                 return run_fragment(context, history_program, pixel);
                             }),
            [&context, shape, pixel] {
                const float winning_depth = context.scene_draw().state.depth_test ? 0 : 1;
                const auto made =
                    shape != nullptr ? primitive_at(*shape, pixel, winning_depth) : std::nullopt;
                return made ? trace_corners(*shape, *made) : std::vector<glsl::InvocationTrace>();
            }};
}

glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name) {
    const auto found = shader.built_ins.find(name);
    return found == shader.built_ins.end() ? glsl::none : found->second;
}

} // namespace glibview::debug
