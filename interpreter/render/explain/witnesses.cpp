#include "render/explain/witnesses.hpp"

#include <map>

namespace glibview {
namespace {

using Told = std::vector<std::uint32_t>;

/// Each question is put once, and no more than `most` are.
decltype(glsl::Witness::recall) questioner(Inspector& inspector, std::size_t draw, Stage stage,
                                           std::size_t most,
                                           std::function<Told(const InstrumentedProgram&)> run) {
    using Answers = std::map<std::pair<int, int>, std::optional<glsl::Event>>;
    return [&inspector, draw, stage, most, run = std::move(run),
            answers = std::make_shared<Answers>()](glsl::Question question, int before) {
        const auto [answer, is_new] = answers->try_emplace({question.key, before});
        const auto& historian =
            inspector.instrumented.find(*inspector.gpu, draw, glsl::Purpose::history, stage);
        if (is_new && historian && answers->size() <= most) {
            historian->set(glsl::choice_uniform, question.key);
            historian->set(glsl::before_uniform, before);
            answer->second = glsl::read_event(run(*historian));
        }
        return answer->second;
    };
}

constexpr std::size_t most_questions = 2000;

std::vector<glsl::Witness> witnesses_of(const FollowedShape& shape, const Made& made) {
    std::vector<glsl::Witness> corners;
    for (const Job& job : made.jobs())
        corners.push_back(witness_of(shape, *made.part, made.run, job));
    return corners;
}

Told run_fragment(const Suspect& suspect, const InstrumentedProgram& historian, glm::ivec2 pixel) {
    constexpr std::size_t texels = 2;
    Told told(4 * texels);
    suspect.inspector.record.bind();
    glEnable(GL_SCISSOR_TEST);
    glScissor(pixel.x, pixel.y, 1, 1);
    glClearBufferuiv(GL_COLOR, 1, told.data());
    draw_alone(suspect.gpu(), suspect.frame, suspect.draw, historian.program, suspect.target);
    glDisable(GL_SCISSOR_TEST);
    for (std::size_t texel = 0; texel < texels; ++texel) {
        glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(texel));
        glReadPixels(pixel.x, pixel.y, 1, 1, GL_RGBA_INTEGER, GL_UNSIGNED_INT, &told[4 * texel]);
    }
    return told;
}

} // namespace

glsl::Witness witness_of(const FollowedShape& shape, const FollowedPart& part, std::size_t run, Job job) {
    const LoadedScene& loaded = *shape.inspector->gpu->loaded;
    const Stage stage = part.runs[run].stage;
    return {loaded.shaders[part.inputs.draw.program]->shaders[stage].get(),
            questioner(*shape.inspector, shape.draw, stage, most_questions,
                       [&shape, &part, run, job](const InstrumentedProgram& historian) {
                           return ask_run(shape, part, run, historian, std::span(&job, 1));
                       }),
            [&shape, &part, run, job] {
                return run > 0 ? witnesses_of(shape, Made{&part, run}.taken_by(job))
                               : std::vector<glsl::Witness>();
            }};
}

glsl::Witness witness_at(const Suspect& suspect, const FollowedShape* shape, glm::ivec2 pixel) {
    // Each question draws the whole shape.
    constexpr std::size_t vertices_to_spend = 40'000'000;
    const std::size_t vertices =
        suspect.gpu().loaded->meshes[suspect.draw]->vertex_count() * suspect.drawn().state.instances;
    return {suspect.shaders().shaders[Stage::fragment].get(),
            questioner(suspect.inspector, suspect.draw, Stage::fragment,
                       std::min(most_questions, vertices_to_spend / (vertices + 1)),
                       [&suspect, pixel](const InstrumentedProgram& historian) {
                           return run_fragment(suspect, historian, pixel);
                       }),
            [&suspect, shape, pixel] {
                const float winning_depth = suspect.drawn().state.depth_test ? 0 : 1;
                const auto made =
                    shape != nullptr ? primitive_at(*shape, pixel, winning_depth) : std::nullopt;
                return made ? witnesses_of(*shape, *made) : std::vector<glsl::Witness>();
            }};
}

glsl::Index built_in_variable(const glsl::Shader& shader, std::string_view name) {
    const auto found = shader.built_ins.find(name);
    return found == shader.built_ins.end() ? glsl::none : found->second;
}

} // namespace glibview
