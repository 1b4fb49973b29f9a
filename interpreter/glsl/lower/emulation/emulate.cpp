#include "glsl/lower/passes.hpp"

#include "base/limits.hpp"
#include "glsl/lower/emulation/emulated_stage.hpp"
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

scene::Tessellation tessellation_of(const Shader& evaluation) {
    using enum scene::Tessellation::Domain;
    using enum scene::Tessellation::Spacing;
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

std::string run_evaluation(const EmulatedStage& context) {
    std::string text = fmt::format("{} = int(glv_invocation_key.x); {} = glv_invocation_key.yzw; ",
                                   emulated_name("gl_PrimitiveID"), emulated_name("gl_TessCoord"));
    if (context.shader.producer->stage != scene::Stage::tess_control)
        text += fmt::format("{} = float[](1., 1., 1., 1.); {} = float[](1., 1.); ",
                            emulated_name("gl_TessLevelOuter"), emulated_name("gl_TessLevelInner"));
    return fmt::format("{}{}(); glv_save(0);", text, stage_main);
}

std::string run_stage(const EmulatedStage& context) {
    switch (context.shader.stage) {
    case scene::Stage::tess_control: return run_control(context);
    case scene::Stage::tess_evaluation: return run_evaluation(context);
    case scene::Stage::geometry: return run_geometry(context);
    default: return fmt::format("{}(); glv_save(0);", stage_main);
    }
}

std::vector<std::string> debug_output_code() {
    std::string record;
    std::string save;
    for (int texel = 0; texel < debug_output_texels; ++texel) {
        record += fmt::format("flat out uvec4 {}{}; ", record_prefix, texel);
        save += fmt::format("{0}{1} = {2}({1}); ", record_prefix, texel, debug_output_function);
    }
    return {record, fmt::format("void glv_save(int glv_vertex) {{ {}}}", save)};
}

/// `earlier` is null for the vertex stage.
void make_feedback_shader(const EmulatedStage& context, const RecordLayout* earlier,
                          const RecordLayout& own) {
    const Shader& shader = context.shader;
    std::vector<std::string>& epilogue = context.edits.epilogue;
    demote_interface_to_globals(context);
    for (const Index token : shader.main == none ? Indices() : shader.functions[shader.main].name_tokens)
        context.edits.replace(token, std::string(stage_main));

    epilogue = context.writes_debug_output ? debug_output_code() : own.saving_code();
    std::string start = "gl_Position = vec4(0.);";
    for (int texel = 0; texel < (context.writes_debug_output ? debug_output_texels : own.texels()); ++texel)
        start += fmt::format(" {}{} = uvec4(0);", record_prefix, texel);
    if (earlier != nullptr) {
        epilogue.push_back(fmt::format("in vec4 {};", invocation_attribute));
        std::ranges::copy(earlier->loading_code(interface_variables_of(shader, Storage::input)),
                          std::back_inserter(epilogue));
        start +=
            fmt::format(" for (int glv_i = 0; glv_i < {0}; ++glv_i) {{ int glv_at = "
                        "int(glv_invocation_key.x) * {0} + glv_i; "
                        "glv_load(glv_i, int(texelFetch({1}, glv_texel(glv_at >> 2), 0)[glv_at & 3])); }}",
                        context.vertices_in, indices_sampler);
    }
    const std::string run = run_stage(context);
    epilogue.insert(epilogue.end(), {"void main() {", "    " + start, "    " + run});
    if (context.has_loops && !context.writes_debug_output)
        epilogue.push_back(
            fmt::format("    {} = uint({});", word_name(record_word::cut_loop), cut_loop_variable));
    epilogue.emplace_back("}");
}

} // namespace
} // namespace emulation

Emulation emulate_stages(const ShaderProgram& core, const ShaderVariant& variant,
                         scene::Stage instrumented_stage,
                         scene::PerStage<std::optional<RewrittenShader>>& stages) {
    using namespace emulation;
    Emulation emulated{.geometry_output_primitive =
                           core.geometry_output_primitive.value_or(scene::Primitive::triangle_strip)};
    std::optional<RecordLayout> earlier;
    for (const Shader* shader = core.shaders[scene::Stage::vertex].get(); shader->consumer;
         shader = shader->consumer) {
        RewrittenShader& text = stages[shader->stage].value();
        TokenEdits edits(*shader);
        EmulatedStage context{
            *shader,
            std::max(emulated.control_vertices > 0 ? emulated.control_vertices : variant.patch_vertices, 1),
            1,
            !text.loops.empty(),
            shader->stage == instrumented_stage,
            edits};
        std::size_t least_words = 0;
        if (shader->stage == scene::Stage::tess_control) {
            context.vertices_out = emulated.control_vertices =
                layout_count(*shader, Storage::output, "vertices", 1, limits::patch_vertices);
        } else if (shader->stage == scene::Stage::tess_evaluation) {
            emulated.tessellation = tessellation_of(*shader);
        } else if (shader->stage == scene::Stage::geometry) {
            context.vertices_in = input_vertex_count(core, scene::Stage::geometry);
            context.vertices_out = layout_count(*shader, Storage::output, "max_vertices", 256, 1024);
            emulated.invocations = layout_count(*shader, Storage::input, "invocations", 1, 32);
            least_words =
                record_word::strip_starts + static_cast<std::size_t>(context.vertices_out + 31) / 32;
        }
        RecordLayout own(*shader, least_words);
        emulated.record_texels[static_cast<std::size_t>(shader->stage)] =
            context.writes_debug_output ? debug_output_texels : own.texels();
        make_feedback_shader(context, earlier ? &*earlier : nullptr, own);
        edits.finish();
        apply_edits(*shader, edits, text);
        earlier = std::move(own);
    }
    emulated.passthrough_shader =
        passthrough_shader_text(*core.shaders[scene::Stage::fragment], earlier.value());
    return emulated;
}

} // namespace glibview::glsl
