#include "debug/recording.hpp"

#include "base/limits.hpp"
#include "render/passes/loop_guard.hpp"

#include <algorithm>

namespace glibview::debug {
namespace {

/// A shader that writes to memory can't be repeated, since each run would find what the last one left.
bool needs_stream(const Invocation& invocation) {
    const render::GpuScene& gpu = invocation.inspector.gpu();
    return invocation.stage == scene::Stage::compute ||
           (invocation.inspector.replay.writes_memory() &&
            glsl::writes_memory(*gpu.loaded->shaders[invocation.use.program], invocation.stage));
}

glsl::InstrumentRequest steps_request(const Invocation& invocation) {
    if (!needs_stream(invocation))
        return {glsl::InstrumentMode::steps, invocation.stage};
    // The binding of the loop guard's report is free, since an instrumented program makes no such report.
    const render::GpuScene& gpu = invocation.inspector.gpu();
    return {
        glsl::InstrumentMode::stream, invocation.stage, invocation.keeps_discarded,
        render::loop_guard_for(gpu.driver, gpu.loaded->scene).report_binding[invocation.stage].value_or(0)};
}

Result<glsl::Trace> read_stream(Invocation& invocation, const InstrumentedProgram& program, int binding) {
    constexpr GLsizeiptr header_words = 4, record_words = sizeof(glsl::StreamRecord) / sizeof(std::uint32_t);
    const render::GlBuffer buffer = render::GlBuffer::create();
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, static_cast<GLuint>(binding), buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, 4 * (header_words + record_words * (limits::traced_pieces + 1)),
                 nullptr, GL_STREAM_READ);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, 4 * header_words, glsl::PieceWords{}.data());
    const Result<std::uint32_t> stream = invocation.run_streamed(program);
    if (!stream)
        return stream.failure();
    const std::size_t pieces = render::read_buffer_words(buffer, 0, 1)[0];
    const auto kept = static_cast<GLsizeiptr>(std::min(pieces, limits::traced_pieces));
    const std::vector<std::uint32_t> words =
        render::read_buffer_words(buffer, 0, header_words + record_words * kept);
    glsl::TraceBuilder builder(program.format->table, program.format->layout);
    bool is_sound = true;
    for (std::size_t at = header_words; is_sound && at < words.size(); at += record_words) {
        const glsl::StreamRecord record{
            {words[at], words[at + 1], words[at + 2], words[at + 3]}, words[at + 4], words[at + 5]};
        is_sound = record.stream != *stream || builder.add(record.key, record.words);
    }
    return std::move(builder).finish(is_sound && pieces <= limits::traced_pieces);
}

/// Reads a run's pieces from its replicas, a batch at a time.
class PieceReader {
public:
    PieceReader(Invocation& invocation, const InstrumentedProgram& program)
        : invocation_(invocation), program_(program),
          builder_(program.format->table, program.format->layout) {}

    /// Counts the run's pieces. A run with more than `most` is stopped soon after that.
    Result<int> count(int most) {
        program_.set(glsl::first_wanted_uniform, most);
        program_.set(glsl::overrun_uniform, most);
        const auto outputs = invocation_.run_replicas(program_, 1);
        return outputs ? Result(static_cast<int>((*outputs)[0].pieces_run)) : outputs.failure();
    }

    /// Reads the pieces from `first` up to `end`, unless the trace gets too long. Returns whether it read
    /// all.
    Result<bool> read(int first, int end) {
        program_.set(glsl::overrun_uniform, invocation_.overrun_pieces());
        for (; first < end && builder_.listed_values() <= limits::traced_values; first += replica_batch) {
            program_.set(glsl::first_wanted_uniform, first);
            const auto outputs = invocation_.run_replicas(program_, std::min(end - first, replica_batch));
            if (!outputs)
                return outputs.failure();
            for (const glsl::ReplicaOutput& output : *outputs) {
                if (!builder_.add(output.found - 1, output.words))
                    return false;
            }
        }
        return first >= end;
    }

    glsl::Trace finish(bool is_complete) && { return std::move(builder_).finish(is_complete); }

private:
    Invocation& invocation_;
    const InstrumentedProgram& program_;
    glsl::TraceBuilder builder_;
};

/// The trace may be somewhat longer than limits::traced_values.
Result<glsl::Trace> record_steps(Invocation& invocation) {
    const glsl::InstrumentRequest request = steps_request(invocation);
    const auto& program =
        invocation.inspector.instrumented.find(invocation.inspector.gpu(), invocation.use, request);
    if (!program)
        return program.failure();
    if (request.mode == glsl::InstrumentMode::stream)
        return read_stream(invocation, *program, request.stream_binding);
    constexpr auto most = static_cast<int>(limits::traced_pieces);
    PieceReader reader(invocation, *program);
    const Result<int> pieces = reader.count(most);
    const Result<bool> is_whole = pieces ? reader.read(0, std::min(*pieces, most)) : pieces.failure();
    if (!is_whole)
        return is_whole.failure();
    return std::move(reader).finish(*is_whole && *pieces <= most);
}

Result<glsl::AnnotatedSource> record_last_values(Invocation& invocation) {
    const auto& program = invocation.inspector.instrumented.find(
        invocation.inspector.gpu(), invocation.use, {glsl::InstrumentMode::last_values, invocation.stage});
    if (!program)
        return program.failure();
    const auto keys = static_cast<int>(program->format->layout.sites.size());
    std::vector<glsl::ReplicaOutput> outputs;
    for (int first = 0; first < keys; first += replica_batch) {
        program->set(glsl::first_wanted_uniform, first);
        const auto batch = invocation.run_replicas(*program, std::min(keys - first, replica_batch));
        if (!batch)
            return batch.failure();
        outputs.insert(outputs.end(), batch->begin(), batch->end());
    }
    return glsl::annotate_source(program->format->table, program->format->layout, outputs);
}

Result<glsl::Trace> read_both_ends(Invocation& invocation, const InstrumentedProgram& program,
                                   int most_pieces) {
    PieceReader reader(invocation, program);
    const Result<int> pieces = reader.count(std::numeric_limits<int>::max() / 4);
    if (!pieces)
        return pieces.failure();
    const int head_end = *pieces <= most_pieces ? *pieces : most_pieces / 4;
    for (const auto& [first, end] :
         {std::pair(0, head_end), {std::max(head_end, *pieces - most_pieces + head_end), *pieces}}) {
        if (const Result<bool> read = reader.read(first, end); !read)
            return read.failure();
    }
    return std::move(reader).finish(*pieces <= most_pieces);
}

} // namespace

Result<glsl::Trace> record_trace(Invocation& invocation) {
    Result<glsl::Trace> trace = record_steps(invocation);
    if (trace)
        glsl::truncate(*trace, limits::traced_values);
    return trace;
}

Result<Recording> record_listing(Invocation& invocation, bool wants_trace) {
    Recording recording;
    if (wants_trace || needs_stream(invocation)) {
        Result<glsl::Trace> trace = record_steps(invocation);
        if (!trace)
            return trace.failure();
        const bool has_listing = trace->is_complete || needs_stream(invocation);
        if (has_listing)
            recording.listing = glsl::annotate_source(*trace);
        glsl::truncate(*trace, limits::traced_values);
        if (wants_trace)
            recording.trace = std::move(*trace);
        if (has_listing)
            return recording;
    }
    Result<glsl::AnnotatedSource> listing = record_last_values(invocation);
    if (!listing)
        return listing.failure();
    recording.listing = std::move(*listing);
    return recording;
}

glsl::InvocationTrace record_operands(Invocation& invocation, FocusedStage& focused, int most_events) {
    const std::shared_ptr<const glsl::ShaderProgram>& shaders = focused.focus.program();
    glsl::InvocationTrace recorded{{shaders, shaders->shaders[invocation.stage].get()},
                                   focused.focus.operands()};
    glsl::InstrumentRequest request = steps_request(invocation);
    request.operands = recorded.recorded;
    const auto& program =
        focused.programs.find(invocation.inspector.gpu(), invocation.use, request, shaders.get());
    const Result<glsl::Trace> trace = !program ? program.failure()
                                      : request.mode == glsl::InstrumentMode::stream
                                          ? read_stream(invocation, *program, request.stream_binding)
                                          : read_both_ends(invocation, *program, most_events);
    if (trace)
        glsl::add_events(*trace, recorded);
    return recorded;
}

} // namespace glibview::debug
