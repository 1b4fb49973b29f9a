#include "render/emulation/run_stages.hpp"

#include "base/limits.hpp"
#include "render/passes/loop_guard.hpp"
#include "render/uniforms/bind_uniforms.hpp"

#include <fmt/format.h>

#include <bit>

namespace glibview::render {
namespace {

namespace word = glsl::record_word;

void bind_words(const BoundProgram& program, std::string_view sampler, const WordTexture& words) {
    for (const ActiveUniform& uniform : program.linked->uniforms) {
        if (uniform.name != glsl::original_name(sampler))
            continue;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(uniform.first_unit));
        glBindTexture(GL_TEXTURE_2D, words.texture);
    }
}

/// Binds a recorder's uniforms and its input, for as long as this object lives.
class StageInput {
public:
    StageInput(const GpuScene& gpu, std::size_t draw, const BoundProgram& recorder, const DrawInputs& inputs,
               const StageOutput* earlier) {
        if (earlier != nullptr)
            corners_ = upload_words(earlier->primitives.indices);
        use_program(gpu, recorder, inputs);
        if (earlier == nullptr) {
            mesh_.emplace(*gpu.loaded->meshes[draw], *gpu.draws[draw].mesh, recorder.linked->attributes,
                          inputs.fixed_function.color.value_or(glm::vec4(1)));
            return;
        }
        bind_words(recorder, glsl::records_sampler, earlier->records);
        bind_words(recorder, glsl::indices_sampler, corners_);
    }
    ~StageInput() { glDisableVertexAttribArray(0); }
    StageInput(const StageInput&) = delete;
    StageInput& operator=(const StageInput&) = delete;

    void set_invocations(std::span<const InvocationId> invocation_ids) const {
        glBindBuffer(GL_ARRAY_BUFFER, invocation_ids_);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(invocation_ids.size_bytes()),
                     invocation_ids.data(), GL_STREAM_DRAW);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);
    }

private:
    std::optional<MeshBinding> mesh_;
    WordTexture corners_;
    GlBuffer invocation_ids_ = GlBuffer::create();
};

class StageEmulator {
public:
    StageEmulator(const GpuScene& gpu, std::size_t draw, const BoundProgram& program,
                  const DrawInputs& inputs)
        : gpu_(gpu), draw_(draw), program_(program), emulation_(program.linked->emulation.value()),
          inputs_(inputs) {}

    Result<std::vector<StageOutput>> run(geometry::PrimitiveList primitives) && {
        for (const BoundProgram& recorder : program_.recorders) {
            stage_ = recorder.linked->recorded_stage.value();
            const StageInput input(gpu_, draw_, recorder, inputs_, runs_.empty() ? nullptr : &runs_.back());
            StageOutput run{.stage = stage_,
                            .texels_per_record = emulation_.texels_of(stage_),
                            .primitives = std::exchange(primitives, {})};
            const Status planned = stage_ == scene::Stage::vertex            ? Status()
                                   : stage_ == scene::Stage::tess_control    ? plan_control(run)
                                   : stage_ == scene::Stage::tess_evaluation ? plan_evaluation(run)
                                                                             : plan_geometry(input, run);
            if (!planned)
                return planned.failure();
            if (stage_ != scene::Stage::vertex)
                input.set_invocations(run.invocations);
            // A geometry stage's loops were checked when it was counted.
            auto records = record(stage_ == scene::Stage::vertex ? gpu_.loaded->meshes[draw_]->vertex_count()
                                                                 : run.invocations.size(),
                                  stage_ != scene::Stage::geometry);
            if (!records)
                return records.failure();
            run.records = std::move(*records);
            runs_.push_back(std::move(run));
        }
        return std::move(runs_);
    }

private:
    const geometry::PrimitiveList& input_primitives() const { return runs_.back().primitives; }

    std::size_t record_size(scene::Stage stage) const { return std::size_t{4} * emulation_.texels_of(stage); }

    Status check_vertex_limit(std::size_t vertices) const {
        const std::size_t max_vertices =
            std::min(limits::transform_feedback_bytes / sizeof(GLuint),
                     std::size_t{4} * glsl::words_texture_width * (gpu_.driver.max_texture_size - 1)) /
            record_size(stage_);
        if (vertices <= max_vertices)
            return {};
        return Failure{fmt::format("{}: its {} stage makes more than the {} vertices that there is room for",
                                   gpu_.driver.target == glsl::TargetApi::es
                                       ? "a browser can't draw this shape"
                                       : "this shape is too large to inspect",
                                   scene::stage_names[stage_], max_vertices),
                       inputs_.draw.where, "browser-lacks"_code};
    }

    Status check_loops(std::span<const std::uint32_t> words) const {
        for (std::size_t first = 0; first < words.size(); first += record_size(stage_)) {
            if (const std::uint32_t loop = words[first + word::cut_loop]; loop != 0)
                return loop_guard_failure(program_, stage_, loop);
        }
        return {};
    }

    Result<WordTexture> record(std::size_t count, bool checks_loops) const {
        if (const Status fits = check_vertex_limit(count); !fits)
            return fits.failure();
        checks_loops = checks_loops && !program_.guards.loops[stage_].empty();
        // A few invocations go first, since a loop that never ends would take too long in all of them.
        constexpr std::size_t few = 64;
        if (checks_loops && count > few) {
            if (const auto tried = record(few, true); !tried)
                return tried.failure();
        }
        WordTexture records = capture_transform_feedback(count, emulation_.texels_of(stage_));
        const Status ended = checks_loops ? check_loops(read_back_words(records)) : Status();
        return ended ? Result(std::move(records)) : ended.failure();
    }

    Status plan_control(StageOutput& run) const {
        for (std::size_t patch = 0; patch < input_primitives().count(); ++patch) {
            for (int vertex = 0; vertex < emulation_.control_vertices; ++vertex)
                run.invocations.emplace_back(patch, vertex, 0, 0);
        }
        run.primitives =
            geometry::empty_primitive_list(scene::Primitive::patches, emulation_.control_vertices);
        run.primitives.indices = geometry::sequential_indices(run.invocations.size());
        return {};
    }

    Status plan_evaluation(StageOutput& run) const {
        const std::vector<geometry::TessellationLevels> levels = read_tessellation_levels(runs_.back());
        geometry::TessellatedPatch pattern;
        for (std::size_t patch = 0; patch < levels.size(); ++patch) {
            if (patch == 0 || levels[patch] != levels[patch - 1])
                pattern = geometry::tessellate(emulation_.tessellation, levels[patch]);
            if (pattern.coordinates.empty())
                continue;
            run.primitives.primitive = pattern.primitive_list.primitive;
            run.primitives.vertices_per_primitive = pattern.primitive_list.vertices_per_primitive;
            for (const std::uint32_t index : pattern.primitive_list.indices)
                run.primitives.indices.push_back(static_cast<std::uint32_t>(run.invocations.size()) + index);
            for (const glm::vec3& coordinates : pattern.coordinates)
                run.invocations.emplace_back(patch, coordinates);
            if (Status fits = check_vertex_limit(run.invocations.size()); !fits)
                return fits;
        }
        return {};
    }

    Status plan_geometry(const StageInput& input, StageOutput& run) const {
        std::vector<InvocationId> invocations;
        for (std::size_t primitive = 0; primitive < input_primitives().count(); ++primitive) {
            for (int invocation = 0; invocation < emulation_.invocations; ++invocation)
                invocations.push_back(geometry_invocation(runs_.back(), primitive, invocation));
        }
        input.set_invocations(invocations);
        const auto counted = record(invocations.size(), true);
        if (!counted)
            return counted.failure();
        const std::vector<std::uint32_t> counts = read_back_words(*counted);
        run.primitives = geometry::empty_primitive_list(emulation_.geometry_output_primitive);
        for (std::size_t i = 0; i < invocations.size(); ++i) {
            add_strips(invocations[i],
                       std::span(counts).subspan(i * record_size(stage_), record_size(stage_)), run);
            if (Status fits = check_vertex_limit(run.invocations.size()); !fits)
                return fits;
        }
        return {};
    }

    void add_strips(InvocationId invocation, std::span<const std::uint32_t> count, StageOutput& run) const {
        const auto starts = count.subspan(word::strip_starts);
        const std::size_t emitted = std::min<std::size_t>(count[word::emitted], 32 * starts.size());
        std::vector<std::uint32_t> strip;
        std::size_t strips = 0;
        for (std::size_t vertex = 0; vertex < emitted; ++vertex) {
            if ((starts[vertex / 32] >> vertex % 32 & 1U) != 0) {
                run.primitives.add(emulation_.geometry_output_primitive, strip);
                strip.clear();
                ++strips;
            }
            strip.push_back(static_cast<std::uint32_t>(run.invocations.size()));
            run.invocations.emplace_back(invocation.x, invocation.y, vertex, invocation.w);
            run.longest_strip_vertices = std::max(run.longest_strip_vertices, strip.size());
        }
        run.primitives.add(emulation_.geometry_output_primitive, strip);
        run.max_strips_per_invocation = std::max(run.max_strips_per_invocation, strips);
        run.max_vertices_per_invocation = std::max(run.max_vertices_per_invocation, emitted);
    }

    const GpuScene& gpu_;
    std::size_t draw_;
    const BoundProgram& program_;
    const glsl::Emulation& emulation_;
    const DrawInputs& inputs_;

    scene::Stage stage_ = scene::Stage::vertex;
    std::vector<StageOutput> runs_;
};

} // namespace

std::vector<geometry::TessellationLevels> read_tessellation_levels(const StageOutput& patches) {
    std::vector<geometry::TessellationLevels> levels(patches.primitives.count());
    if (patches.stage != scene::Stage::tess_control)
        return levels;
    const std::vector<std::uint32_t> words = read_back_words(patches.records);
    for (std::size_t patch = 0; patch < levels.size(); ++patch) {
        const std::size_t first =
            patch * patches.primitives.vertices_per_primitive * 4 * patches.texels_per_record + word::levels;
        const auto level = [&](std::size_t i) { return std::bit_cast<float>(words[first + i]); };
        levels[patch] = {{level(0), level(1), level(2), level(3)}, {level(4), level(5)}};
    }
    return levels;
}

InvocationId geometry_invocation(const StageOutput& earlier, std::size_t primitive, int invocation) {
    // After tessellation, gl_PrimitiveIDIn is the patch's.
    const float id =
        earlier.stage == scene::Stage::vertex
            ? static_cast<float>(primitive)
            : earlier
                  .invocations[earlier.primitives
                                   .indices[primitive * earlier.primitives.vertices_per_primitive]]
                  .x;
    return {primitive, invocation, -1, id};
}

Result<std::vector<StageOutput>> run_emulated_stages(const GpuScene& gpu, std::size_t draw,
                                                     const BoundProgram& program, const DrawInputs& inputs,
                                                     geometry::PrimitiveList primitives) {
    return StageEmulator(gpu, draw, program, inputs).run(std::move(primitives));
}

void use_relay(const GpuScene& gpu, const BoundProgram& program, const DrawInputs& inputs,
               const StageOutput& last) {
    use_program(gpu, program, inputs);
    bind_words(program, glsl::records_sampler, last.records);
}

std::vector<std::uint32_t> run_instrumented_stage(const GpuScene& gpu, std::size_t draw,
                                                  const BoundProgram& instrumented, const DrawInputs& inputs,
                                                  const StageOutput* earlier,
                                                  std::span<const InvocationId> invocation_ids) {
    if (invocation_ids.empty())
        return {};
    const StageInput input(gpu, draw, instrumented.recorders.at(0), inputs, earlier);
    if (earlier != nullptr)
        input.set_invocations(invocation_ids);
    return read_back_words(
        capture_transform_feedback(invocation_ids.size(), glsl::debug_output_texels,
                                   earlier != nullptr ? 0 : static_cast<std::size_t>(invocation_ids[0].x)));
}

std::vector<std::uint32_t> repeat_instrumented_invocation(const GpuScene& gpu, std::size_t draw,
                                                          const BoundProgram& instrumented,
                                                          const DrawInputs& inputs,
                                                          const StageOutput* earlier, InvocationId id,
                                                          std::size_t count) {
    if (earlier != nullptr)
        return run_instrumented_stage(gpu, draw, instrumented, inputs, earlier, std::vector(count, id));
    const BoundProgram& recorder = instrumented.recorders.at(0);
    const StageInput input(gpu, draw, recorder, inputs, nullptr);
    // With a divisor, every vertex of the first instance takes the array's first element.
    for (const auto& [attribute, location] : recorder.linked->attributes) {
        const GLuint buffer = gpu.draws[draw].mesh->arrays[static_cast<std::size_t>(attribute)];
        if (buffer == 0)
            continue;
        const int components = (*gpu.loaded->meshes[draw])[attribute].components;
        const std::size_t offset_bytes = static_cast<std::size_t>(id.x) * components * sizeof(float);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glVertexAttribPointer(location, components, GL_FLOAT, GL_FALSE, 0,
                              reinterpret_cast<const void*>(offset_bytes));
        glVertexAttribDivisor(location, 1);
    }
    const WordTexture records = capture_transform_feedback(count, glsl::debug_output_texels);
    for (const AttributeSlot& slot : recorder.linked->attributes)
        glVertexAttribDivisor(slot.location, 0);
    return read_back_words(records);
}

} // namespace glibview::render
