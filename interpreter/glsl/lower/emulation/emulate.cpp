#include "glsl/lower/emulation/emulate.hpp"

#include "base/limits.hpp"
#include "glsl/lower/emulation/parts.hpp"
#include "glsl/lower/loop_guards.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace emulation {
namespace {

/// The n of `layout(name = n) in;` or `out;`, from 1 to `most`.
int layout_count(const Shader& shader, Storage storage, std::string_view name, int otherwise, int most) {
    const syntax::LayoutItem* item = shader.find_stage_layout(storage, name);
    const auto value =
        item && item->expression != none ? shader.expressions[item->expression].value : std::nullopt;
    return std::clamp(value.value_or(otherwise), 1, most);
}

Tessellation tessellation_of(const Shader& evaluation) {
    using enum Tessellation::Domain;
    using enum Tessellation::Spacing;
    const auto says = [&](std::string_view word) {
        return evaluation.find_stage_layout(Storage::input, word) != nullptr;
    };
    return {says("quads")      ? quads
            : says("isolines") ? isolines
                               : triangles,
            says("fractional_even_spacing")  ? fractional_even
            : says("fractional_odd_spacing") ? fractional_odd
                                             : equal,
            says("cw"), says("point_mode")};
}

std::string run_evaluation(const Job& job) {
    std::string text = fmt::format("{} = int(glv_job.x); {} = glv_job.yzw; ", emulated_name("gl_PrimitiveID"),
                                   emulated_name("gl_TessCoord"));
    if (job.shader.producer->stage != Stage::tess_control)
        text += fmt::format("{} = float[](1., 1., 1., 1.); {} = float[](1., 1.); ",
                            emulated_name("gl_TessLevelOuter"), emulated_name("gl_TessLevelInner"));
    return fmt::format("{}{}(); glv_save(0);", text, stage_main);
}

std::string run_stage(const Job& job) {
    switch (job.shader.stage) {
    case Stage::tess_control: return run_control(job);
    case Stage::tess_evaluation: return run_evaluation(job);
    case Stage::geometry: return run_geometry(job);
    default: return fmt::format("{}(); glv_save(0);", stage_main);
    }
}

std::vector<std::string> telling_code() {
    std::string record;
    std::string save;
    for (int texel = 0; texel < told_texels; ++texel) {
        record += fmt::format("flat out uvec4 {}{}; ", record_prefix, texel);
        save += fmt::format("{0}{1} = {2}({1}); ", record_prefix, texel, told_function);
    }
    return {record, fmt::format("void glv_save(int glv_vertex) {{ {}}}", save)};
}

/// `earlier` is null for the vertex stage.
void make_recorder(const Job& job, const RecordLayout* earlier, const RecordLayout& own) {
    const Shader& shader = job.shader;
    std::vector<std::string>& epilogue = job.edits.epilogue;
    make_ports_private(job);
    for (const Index token : shader.main == none ? Indices() : shader.functions[shader.main].name_tokens)
        job.edits.replace(token, std::string(stage_main));

    epilogue = job.tells ? telling_code() : own.saving_code();
    std::string start = "gl_Position = vec4(0.);";
    for (int texel = 0; texel < (job.tells ? told_texels : own.texels()); ++texel)
        start += fmt::format(" {}{} = uvec4(0);", record_prefix, texel);
    if (earlier != nullptr) {
        epilogue.push_back(fmt::format("in vec4 {};", job_attribute));
        std::ranges::copy(earlier->loading_code(ports_of(shader, Storage::input)),
                          std::back_inserter(epilogue));
        start += fmt::format(
            " for (int glv_i = 0; glv_i < {0}; ++glv_i) {{ int glv_at = int(glv_job.x) * {0} + glv_i; "
            "glv_load(glv_i, int(texelFetch({1}, glv_texel(glv_at >> 2), 0)[glv_at & 3])); }}",
            job.vertices_in, corners_sampler);
    }
    const std::string run = run_stage(job);
    epilogue.insert(epilogue.end(), {"void main() {", "    " + start, "    " + run});
    if (job.has_loops && !job.tells)
        epilogue.push_back(
            fmt::format("    {} = uint({});", word_name(record_word::cut_loop), cut_loop_variable));
    epilogue.emplace_back("}");
}

} // namespace
} // namespace emulation

Emulation emulate_stages(const Program& core, const Variant& variant, Stage teller,
                         PerStage<std::optional<RewrittenShader>>& stages) {
    using namespace emulation;
    Emulation emulated{.geometry_makes = core.geometry_makes.value_or(Primitive::triangle_strip)};
    std::optional<RecordLayout> earlier;
    for (const Shader* shader = core.shaders[Stage::vertex].get(); shader->consumer;
         shader = shader->consumer) {
        RewrittenShader& text = stages[shader->stage].value();
        Edits edits(*shader);
        Job job{
            *shader,
            std::max(emulated.control_vertices > 0 ? emulated.control_vertices : variant.patch_vertices, 1),
            1,
            !text.loops.empty(),
            shader->stage == teller,
            edits};
        std::size_t least_words = 0;
        if (shader->stage == Stage::tess_control) {
            job.vertices_out = emulated.control_vertices =
                layout_count(*shader, Storage::output, "vertices", 1, limits::patch_vertices);
        } else if (shader->stage == Stage::tess_evaluation) {
            emulated.tessellation = tessellation_of(*shader);
        } else if (shader->stage == Stage::geometry) {
            job.vertices_in = input_vertex_count(core, Stage::geometry);
            job.vertices_out = layout_count(*shader, Storage::output, "max_vertices", 256, 1024);
            emulated.invocations = layout_count(*shader, Storage::input, "invocations", 1, 32);
            least_words = record_word::strip_starts + static_cast<std::size_t>(job.vertices_out + 31) / 32;
        }
        RecordLayout own(*shader, least_words);
        emulated.record_texels[static_cast<std::size_t>(shader->stage)] =
            job.tells ? told_texels : own.texels();
        make_recorder(job, earlier ? &*earlier : nullptr, own);
        edits.finish();
        write_again(*shader, edits, text);
        earlier = std::move(own);
    }
    emulated.relay = relay_text(*core.shaders[Stage::fragment], earlier.value());
    return emulated;
}

} // namespace glibview::glsl
