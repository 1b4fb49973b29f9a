#include "render/emulation/run_stages.hpp"

#include "base/limits.hpp"
#include "geometry/tessellator.hpp"
#include "render/feed_uniforms.hpp"
#include "render/loop_trial.hpp"

#include <fmt/format.h>

#include <bit>

namespace glibview {
namespace {

namespace word = glsl::record_word;

void bind_words(const BoundProgram& program, std::string_view sampler, const Words& words) {
    for (const ActiveUniform& uniform : program.linked->uniforms) {
        if (uniform.name != glsl::original_name(sampler))
            continue;
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(uniform.first_unit));
        glBindTexture(GL_TEXTURE_2D, words.texture);
    }
}

class StageRunner {
public:
    StageRunner(const GpuScene& gpu, std::size_t draw, const BoundProgram& program, const DrawInputs& inputs)
        : gpu_(gpu), draw_(draw), program_(program), emulation_(program.linked->emulation.value()),
          inputs_(inputs) {}

    Result<Recorded> run(Assembly primitives) && {
        made_.assembly = std::move(primitives);
        for (const BoundProgram& recorder : program_.recorders) {
            recorder_ = &recorder;
            stage_ = recorder.linked->records.value();
            use_program(gpu_, recorder, inputs_);
            const Status ran = stage_ == Stage::vertex            ? run_vertex()
                               : stage_ == Stage::tess_control    ? run_control()
                               : stage_ == Stage::tess_evaluation ? run_evaluation()
                                                                  : run_geometry();
            if (!ran)
                return ran.failure();
        }
        use_program(gpu_, program_, inputs_);
        bind_words(program_, glsl::records_sampler, made_.records);
        return std::move(made_);
    }

private:
    using Jobs = std::vector<glm::vec4>;

    std::size_t record_size(Stage stage) const { return std::size_t{4} * emulation_.texels_of(stage); }

    Status check_room(std::size_t vertices) const {
        const std::size_t room =
            std::min(limits::recorded_bytes / sizeof(GLuint),
                     std::size_t{4} * glsl::words_texture_width * (gpu_.driver.max_texture_side - 1)) /
            record_size(stage_);
        if (vertices <= room)
            return {};
        return Failure{
            fmt::format("a browser can't draw this shape: its {} stage makes more than the {} vertices "
                        "that there is room for",
                        stage_names[stage_], room),
            inputs_.draw.where, "browser-lacks"_code};
    }

    Status check_loops(std::span<const std::uint32_t> words) const {
        for (std::size_t first = 0; first < words.size(); first += record_size(stage_)) {
            if (const std::uint32_t loop = words[first + word::endless_loop]; loop != 0)
                return endless_loop_failure(program_, stage_, loop);
        }
        return {};
    }

    /// `words` receives the records, if it isn't null.
    Result<Words> record(std::size_t count, std::vector<std::uint32_t>* words) const {
        if (const Status fits = check_room(count); !fits)
            return fits.failure();
        // A few go first, since a loop that never ends would take too long for all.
        constexpr std::size_t few = 64;
        if (words != nullptr && !program_.loops[stage_].empty() && count > few) {
            if (const auto tried = record(few, words); !tried)
                return tried.failure();
        }
        Words records = record_words(count, emulation_.texels_of(stage_));
        if (words == nullptr)
            return records;
        *words = read_words(records);
        const Status ended = check_loops(*words);
        return ended ? Result(std::move(records)) : ended.failure();
    }

    Result<Words> record(const Jobs& jobs, std::vector<std::uint32_t>* words) const {
        const Words corners = upload_words(made_.assembly.indices);
        bind_words(*recorder_, glsl::records_sampler, made_.records);
        bind_words(*recorder_, glsl::corners_sampler, corners);
        const GlBuffer buffer = GlBuffer::create();
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(jobs.size() * sizeof(glm::vec4)), jobs.data(),
                     GL_STREAM_DRAW);
        glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
        glEnableVertexAttribArray(0);
        auto records = record(jobs.size(), words);
        glDisableVertexAttribArray(0);
        return records;
    }

    /// Only a stage with bounded loops is worth waiting for.
    std::vector<std::uint32_t>* if_it_loops() {
        return program_.loops[stage_].empty() ? nullptr : &unused_words_;
    }

    Status finish(Result<Words> records, Assembly assembly) {
        if (!records)
            return records.failure();
        made_ = {std::move(*records), std::move(assembly)};
        return {};
    }

    Status run_vertex() {
        const Mesh& mesh = *gpu_.loaded->meshes[draw_];
        const MeshBinding binding(mesh, *gpu_.draws[draw_].mesh, recorder_->linked->attributes,
                                  inputs_.draw.state.color.value_or(glm::vec4(1)));
        return finish(record(mesh.vertex_count(), if_it_loops()), std::move(made_.assembly));
    }

    Status run_control() {
        Jobs jobs;
        for (std::size_t patch = 0; patch < made_.assembly.count(); ++patch) {
            for (int vertex = 0; vertex < emulation_.control_vertices; ++vertex)
                jobs.emplace_back(patch, vertex, 0, 0);
        }
        Assembly patches = assembly_for(Primitive::patches, emulation_.control_vertices);
        patches.indices = consecutive(jobs.size());
        return finish(record(jobs, &control_words_), std::move(patches));
    }

    TessellationLevels levels_of(std::size_t patch) const {
        if (control_words_.empty())
            return {};
        const std::uint32_t* levels =
            &control_words_[patch * emulation_.control_vertices * record_size(Stage::tess_control) +
                            word::levels];
        const auto level = [&](int i) { return std::bit_cast<float>(levels[i]); };
        return {{level(0), level(1), level(2), level(3)}, {level(4), level(5)}};
    }

    Status run_evaluation() {
        Jobs jobs;
        Assembly all;
        std::optional<TessellationLevels> levels;
        TessellatedPatch pattern;
        for (std::size_t patch = 0; patch < made_.assembly.count(); ++patch) {
            if (const TessellationLevels own = levels_of(patch); std::exchange(levels, own) != own)
                pattern = tessellate(emulation_.tessellation, own);
            if (pattern.coordinates.empty())
                continue;
            all.primitive = pattern.assembly.primitive;
            all.corners = pattern.assembly.corners;
            for (const std::uint32_t index : pattern.assembly.indices)
                all.indices.push_back(static_cast<std::uint32_t>(jobs.size()) + index);
            for (const glm::vec3& coordinates : pattern.coordinates)
                jobs.emplace_back(patch, coordinates);
            patch_of_primitive_.resize(all.count(), patch);
            if (Status fits = check_room(jobs.size()); !fits)
                return fits;
        }
        return finish(record(jobs, if_it_loops()), std::move(all));
    }

    Status run_geometry() {
        Jobs invocations;
        for (std::size_t primitive = 0; primitive < made_.assembly.count(); ++primitive) {
            for (int invocation = 0; invocation < emulation_.invocations; ++invocation)
                invocations.emplace_back(primitive, invocation, -1,
                                         patch_of_primitive_.empty() ? primitive
                                                                     : patch_of_primitive_[primitive]);
        }
        std::vector<std::uint32_t> counts;
        if (const auto counted = record(invocations, &counts); !counted)
            return counted.failure();

        Jobs vertices;
        Assembly strips = assembly_for(emulation_.geometry_makes);
        for (std::size_t i = 0; i < invocations.size(); ++i) {
            add_strips(invocations[i],
                       std::span(counts).subspan(i * record_size(stage_), record_size(stage_)), vertices,
                       strips);
            if (Status fits = check_room(vertices.size()); !fits)
                return fits;
        }
        return finish(record(vertices, nullptr), std::move(strips));
    }

    void add_strips(glm::vec4 invocation, std::span<const std::uint32_t> count, Jobs& vertices,
                    Assembly& strips) const {
        const auto starts = count.subspan(word::strip_starts);
        const std::size_t emitted = std::min<std::size_t>(count[word::emitted], 32 * starts.size());
        std::vector<std::uint32_t> strip;
        for (std::size_t vertex = 0; vertex < emitted; ++vertex) {
            if ((starts[vertex / 32] >> vertex % 32 & 1U) != 0) {
                strips.add(emulation_.geometry_makes, strip);
                strip.clear();
            }
            strip.push_back(static_cast<std::uint32_t>(vertices.size()));
            vertices.emplace_back(invocation.x, invocation.y, vertex, invocation.w);
        }
        strips.add(emulation_.geometry_makes, strip);
    }

    const GpuScene& gpu_;
    std::size_t draw_;
    const BoundProgram& program_;
    const glsl::Emulation& emulation_;
    const DrawInputs& inputs_;

    const BoundProgram* recorder_ = nullptr;
    Stage stage_ = Stage::vertex;
    Recorded made_; ///< By the stage before.
    std::vector<std::uint32_t> control_words_;
    std::vector<std::uint32_t> unused_words_;
    std::vector<std::size_t> patch_of_primitive_;
};

} // namespace

Result<Recorded> run_emulated_stages(const GpuScene& gpu, std::size_t draw, const BoundProgram& program,
                                     const DrawInputs& inputs, Assembly primitives) {
    return StageRunner(gpu, draw, program, inputs).run(std::move(primitives));
}

} // namespace glibview
