// Repeats one fragment. glsl/instrument/fragment_inputs.hpp explains how.

#include "debug/depth_stencil_readback.hpp"
#include "debug/invocation.hpp"
#include "glsl/instrument/fragment_inputs.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <algorithm>

namespace glibview::debug {
namespace {

Failure lost_fragment() {
    return {"the fragment at this pixel can't be found again, so its values can't be recorded"};
}

bool has_mipmaps(const render::GpuScene& gpu) {
    return std::ranges::any_of(gpu.textures, [](const auto& texture) { return texture && texture->mipmaps; });
}

bool counts_rows_from_top(const glsl::Shader& shader) {
    const glsl::Variable* place = shader.find_built_in("gl_FragCoord");
    return place != nullptr && place->declaration != glsl::none &&
           glsl::find_layout(shader.declarations[place->declaration], "origin_upper_left") != nullptr;
}

/// Reads a rectangle of one of the bound framebuffer's uvec4 outputs.
void read_output(std::size_t output, glm::ivec2 corner, glm::ivec2 size, void* into) {
    glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(output));
    glReadPixels(corner.x, corner.y, size.x, size.y, GL_RGBA_INTEGER, GL_UNSIGNED_INT, into);
}

void clear_output(GLint output) {
    glClearBufferuiv(GL_COLOR, output, std::array<GLuint, 4>{}.data());
}

} // namespace

FragmentInvocation::FragmentInvocation(const DrawReplayContext& context, glm::ivec2 pixel,
                                       bool includes_discarded)
    : Invocation(context.inspector, program_use(*context.gpu().loaded, context.draw), scene::Stage::fragment),
      context_(context), pixel_(pixel),
      has_quads_(glsl::uses_derivatives(context.shaders(), has_mipmaps(context.gpu()))) {
    keeps_discarded = includes_discarded && glsl::can_discard(context.shaders());
}

/// Draws the real shape, and reads as many outputs at the pixel as `words` has room for.
Status FragmentInvocation::draw_at_pixel(const InstrumentedProgram& program, std::span<std::uint32_t> words) {
    // What a fragment reads from memory may depend on the other fragments, so then they all run.
    const bool runs_all = inspector.replay.writes_memory() && words.size() == 4;
    ScratchFramebuffer& framebuffer =
        words.size() == 4 ? inspector.replay.value_map : inspector.replay.fragment_inputs;
    if (Status fitted = framebuffer.ensure_size(runs_all ? context_.target.size : pixel_ + 1, context_.frame,
                                                surface_of(context_.gpu().loaded->scene, context_.draw));
        !fitted)
        return fitted;
    framebuffer.bind();
    const ScopedCapability scissor(GL_SCISSOR_TEST, !runs_all);
    glScissor(pixel_.x, pixel_.y, 1, 1);
    clear_output(0);
    inspector.replay.draw_in_isolation(context_.frame, context_.draw, program.program, context_.target);
    for (std::size_t output = 0; 4 * output < words.size(); ++output)
        read_output(output, pixel_, {1, 1}, &words[4 * output]);
    if (keeps_discarded)
        depth_ = read_depth(inspector, pixel_);
    return {};
}

Status FragmentInvocation::capture_inputs() {
    const auto& program = inspector.instrumented.find(
        context_.gpu(), use, {.mode = glsl::InstrumentMode::inputs, .keeps_discarded = keeps_discarded});
    if (!program)
        return program.failure();
    constexpr std::size_t page_words = 4 * glsl::input_page_texels;
    const std::size_t lane_words = program->format->input_pages * page_words;
    std::vector<std::uint32_t> words(glsl::quad_lanes * lane_words);
    const auto capture = [&](int lane, std::size_t first_word) {
        Status status;
        program->set(glsl::lane_uniform, lane);
        for (std::size_t page = 0; status && page < program->format->input_pages; ++page) {
            program->set(glsl::input_page_uniform, static_cast<int>(page));
            status =
                draw_at_pixel(*program, std::span(words).subspan(first_word + page * page_words, page_words));
        }
        return status;
    };
    if (Status captured = capture(-1, 0); !captured)
        return captured;
    lane_ = static_cast<int>(words[glsl::input_word::lane]) - 1;
    if (lane_ < 0 || lane_ >= glsl::quad_lanes)
        return lost_fragment();
    part_ = {words[glsl::input_word::part], words[glsl::input_word::part + 1]};
    const std::vector own(words.begin(), words.begin() + static_cast<std::ptrdiff_t>(lane_words));
    for (int lane = 0; lane < glsl::quad_lanes; ++lane) {
        std::ranges::copy(own, &words[lane * lane_words]);
        if (Status captured = has_quads_ && lane != lane_ ? capture(lane, lane * lane_words) : Status();
            !captured)
            return captured;
    }
    inputs_ = std::move(words);
    return {};
}

void FragmentInvocation::draw_replicas(const InstrumentedProgram& program, glm::ivec2 size) const {
    const render::GpuScene& gpu = context_.gpu();
    const ScopedCapability depth_test(GL_DEPTH_TEST, false), culling(GL_CULL_FACE, false);
    const bool has_edges_only =
        gpu.driver.has.polygon_modes &&
        render::is_wireframe(gpu.loaded->scene, context_.scene_draw(), context_.frame.view);
    if (has_edges_only)
        glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glUniform4uiv(program.location(glsl::inputs_uniform), static_cast<GLsizei>(inputs_.size() / 4),
                  inputs_.data());
    program.set(glsl::lane_uniform, lane_);
    program.set(glsl::quads_uniform, has_quads_ ? 1 : 0);
    bool is_drawn = false;
    render::for_each_part(gpu, context_.frame, context_.draw, context_.target, false,
                          [&](const render::DrawInputs& inputs, const geometry::MeshPart* /*part*/) {
                              if (part_key(inputs) != part_ || std::exchange(is_drawn, true))
                                  return;
                              render::use_program(gpu, program.program, inputs);
                              glViewport(0, 0, size.x, size.y);
                              glDrawArrays(GL_TRIANGLES, 0, 3);
                          });
    if (has_edges_only)
        glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
}

Result<std::vector<glsl::ReplicaOutput>> FragmentInvocation::run_replicas(const InstrumentedProgram& program,
                                                                          int count) {
    // The framebuffer is flipped as the real one is, and has an even height, so that its quads are alike.
    constexpr int row = glsl::replicas_in_a_row;
    const glm::ivec2 largest = 2 * glm::ivec2(row, replica_batch / row);
    Status ready = inputs_.empty() ? capture_inputs() : Status();
    if (ready)
        ready = inspector.replay.replicas.ensure_size(
            largest, {largest}, surface_of(context_.gpu().loaded->scene, context_.draw));
    if (!ready)
        return ready.failure();
    const ScopedCapability scissor(GL_SCISSOR_TEST, false);
    inspector.replay.replicas.bind();
    clear_output(1);
    const int side = has_quads_ ? 2 : 1;
    const glm::ivec2 size = side * glm::ivec2(std::min(count, row), (count + row - 1) / row);
    draw_replicas(program, size);

    std::vector<glsl::PieceWords> values(static_cast<std::size_t>(size.x) * size.y), facts(values.size());
    read_output(0, {0, 0}, size, values.data());
    read_output(1, {0, 0}, size, facts.data());
    const auto output_of = [&](int replica, int lane) {
        const int at = (replica / row * side + lane / 2) * size.x + replica % row * side + lane % 2;
        return glsl::ReplicaOutput{values[at], facts[at][0], facts[at][1], facts[at][2]};
    };
    std::vector<glsl::ReplicaOutput> outputs(static_cast<std::size_t>(count));
    for (int replica = 0; replica < count; ++replica)
        outputs[replica] = output_of(replica, has_quads_ ? lane_ : 0);
    if (outputs[0].has_run == 0)
        return lost_fragment();
    // A neighbour that runs more pieces reaches the wanted number sooner, and must not leave its loops then.
    constexpr int margin_pieces = 256;
    for (int lane = 0; has_quads_ && count == 1 && lane < glsl::quad_lanes; ++lane) {
        const glsl::ReplicaOutput neighbour = output_of(0, lane);
        const int lead =
            neighbour.has_run == 0 ? 0 : static_cast<int>(neighbour.pieces_run - outputs[0].pieces_run);
        overrun_pieces_ = std::max(overrun_pieces_, margin_pieces + 2 * std::abs(lead));
    }
    return outputs;
}

Result<std::uint32_t> FragmentInvocation::run_streamed(const InstrumentedProgram& program) {
    const bool is_flipped = counts_rows_from_top(*context_.shaders().shaders[scene::Stage::fragment]);
    glUniform3i(program.location(glsl::chosen_uniform), pixel_.x,
                is_flipped ? context_.target.size.y - 1 - pixel_.y : pixel_.y, 0);
    glsl::PieceWords output{};
    if (const Status drawn = draw_at_pixel(program, output); !drawn)
        return drawn.failure();
    return output[0] != 0 ? Result(output[0]) : lost_fragment();
}

} // namespace glibview::debug
