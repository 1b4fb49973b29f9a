#include "glsl/instrument/instrument.hpp"

#include "base/limits.hpp"
#include "glsl/instrument/fragment_inputs.hpp"
#include "glsl/instrument/hazard_taps.hpp"
#include "glsl/instrument/site_walker.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

int input_vertices(const ShaderProgram& program, const ShaderVariant& variant, const Shader& shader) {
    if (shader.stage == scene::Stage::geometry)
        return input_vertex_count(program, shader.stage);
    if (shader.stage != scene::Stage::tess_control && shader.stage != scene::Stage::tess_evaluation)
        return 0;
    const syntax::LayoutItem* made = shader.producer->find_stage_layout(Storage::output, "vertices");
    return made && made->expression != none ? shader.producer->expressions[made->expression].value.value_or(1)
                                            : variant.patch_vertices;
}

/// Whether main() can reach a call of a function, not the user's own, whose name passes the test.
template <class Test>
bool calls_built_in(const Shader& shader, Test test) {
    return std::ranges::any_of(shader.expressions, [&](const Expression& call) {
        return call.kind == Expression::Kind::call && call.function == none && shader.is_reachable(call) &&
               test(call.built_in ? call.built_in->name : shader.text(call.token));
    });
}

bool writes_depth(const Shader& fragment) {
    const Variable* depth = fragment.find_built_in("gl_FragDepth");
    return depth != nullptr && depth->is_written();
}

/// Leaves of a fragment shader only what decides which fragment wins a pixel, so that it compiles quickly.
void keep_only_coverage(const Shader& shader, bool needs_discards, TokenEdits& edits) {
    if (needs_discards)
        return;
    const TokenRange body = shader.statements[shader.functions[shader.main].body].tokens;
    if (!writes_depth(shader))
        edits.wrap({body.begin, body.begin + 1}, "", " return;");
    for (const Statement& statement : shader.statements) {
        if (statement.kind == Statement::Kind::discard)
            edits.wrap(statement.tokens, "{ if (false) ", " }");
    }
}

void draw_white(const Shader& shader, TokenEdits& edits) {
    keep_only_coverage(shader, false, edits);
    edits.prelude.emplace_back("layout(location = 0) out vec4 glv_white;");
    edits.after_main.emplace_back("glv_white = vec4(1.);");
}

Status check_size(const SiteTable& table) {
    std::size_t numbers = 0;
    for (const Site& site : table.sites)
        numbers += site.is_listed ? site.words() : 0;
    if (numbers <= limits::watched_numbers)
        return {};
    return Failure{
        fmt::format("it has {} numbers to watch, and the limit is {}", numbers, limits::watched_numbers)};
}

Result<InstrumentationResult> with_taps(const ShaderProgram& program, const ShaderVariant& variant,
                                        int newest_version, const InstrumentRequest& request) {
    InstrumentationResult result{.table = find_sites(program, variant, request.stage, request.operands)};
    const bool taps_few_sites = request.mode == InstrumentMode::paint ||
                                request.mode == InstrumentMode::first_fault || !request.operands.empty();
    if (const Status fits = taps_few_sites ? Status() : check_size(result.table); !fits)
        return fits.failure();
    const Sink sink = make_sink(result.table, request, result.layout);
    const bool has_replicas = request.mode <= InstrumentMode::last_values;
    const auto edit = [&](const Shader& shader, TokenEdits& edits) {
        if (const auto vertex = shader.built_ins.find("gl_VertexID");
            has_replicas && vertex != shader.built_ins.end()) {
            edits.prelude.push_back(fmt::format("uniform int {};", vertex_uniform));
            edits.names[vertex->second] = vertex_uniform;
        }
        if (request.mode == InstrumentMode::first_fault)
            tap_hazards(shader, find_hazards(program, shader), 0, HazardSink::record, edits);
        open_sink(sink, shader.stage, edits);
        SiteWalker(shader, {input_vertices(program, variant, shader), request.operands}, sink, edits).run();
        for (std::size_t i = 0; shader.stage == scene::Stage::fragment && i < sink.texels.size(); ++i)
            edits.after_main.push_back(fmt::format("glv_texel{0} = {1}({0});", i, debug_output_function));
    };
    constexpr int first_with_storage_buffers = 430;
    Instrumentation instrumentation{true, edit, request.stage};
    if (request.mode == InstrumentMode::stream)
        instrumentation.least_version = first_with_storage_buffers;
    if (has_replicas && request.stage == scene::Stage::fragment)
        instrumentation.edit_lowered = replicate_fragment;
    result.program = rewrite(program, variant, newest_version, instrumentation);
    return result;
}

} // namespace

Result<InstrumentationResult> instrument(const ShaderProgram& program, const ShaderVariant& variant,
                                         int newest_version, const InstrumentRequest& request) {
    InstrumentationResult result;
    Instrumentation instrumentation;
    switch (request.mode) {
    case InstrumentMode::stage_outputs: instrumentation.stage = scene::Stage::vertex; break;
    case InstrumentMode::coverage: instrumentation = {true, draw_white}; break;
    case InstrumentMode::inputs:
        instrumentation = {true, [&](const Shader& shader, TokenEdits& edits) {
                               keep_only_coverage(shader, !request.keeps_discarded && can_discard(program),
                                                  edits);
                           }};
        instrumentation.edit_lowered = [&](RewrittenProgram& lowered) {
            result.input_pages = capture_fragment_inputs(lowered);
        };
        break;
    default: return with_taps(program, variant, newest_version, request);
    }
    result.program = rewrite(program, variant, newest_version, instrumentation);
    return result;
}

SiteTable find_sites(const ShaderProgram& program, const ShaderVariant& variant, scene::Stage stage,
                     Indices operands) {
    const Shader* shader = program.shaders[stage].get();
    if (program.failed || shader == nullptr)
        return {};
    TokenEdits unused(*shader);
    return SiteWalker(*shader, {input_vertices(program, variant, *shader), operands}, {}, unused).run();
}

bool can_discard(const ShaderProgram& program) {
    if (!program.shaders[scene::Stage::fragment])
        return false;
    const Shader& shader = *program.shaders[scene::Stage::fragment];
    return std::ranges::any_of(shader.statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::discard &&
               shader.functions[statement.function].is_reachable;
    });
}

bool writes_memory(const ShaderProgram& program, scene::Stage stage) {
    const Shader* shader = program.shaders[stage].get();
    const auto is_written_buffer = [](const Variable& variable) {
        return variable.storage == Storage::buffer && variable.is_written();
    };
    return shader != nullptr && (std::ranges::any_of(shader->variables, is_written_buffer) ||
                                 calls_built_in(*shader, [](std::string_view name) {
                                     return name.starts_with("atomic") || name.starts_with("imageAtomic") ||
                                            name == "imageStore";
                                 }));
}

bool uses_derivatives(const ShaderProgram& program, bool has_mipmaps) {
    return calls_built_in(*program.shaders[scene::Stage::fragment], [&](std::string_view name) {
        return name.starts_with("dFd") || name.starts_with("fwidth") ||
               is_one_of(name, "textureQueryLod interpolateAtOffset") ||
               (has_mipmaps && name.starts_with("texture"));
    });
}

} // namespace glibview::glsl
