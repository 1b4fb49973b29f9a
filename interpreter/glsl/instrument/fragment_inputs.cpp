#include "glsl/instrument/fragment_inputs.hpp"

#include "glsl/instrument/instrument.hpp"
#include "glsl/lower/passes.hpp"
#include "glsl/lower/reparse.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

constexpr std::size_t input_page_words = 4 * input_page_texels;

bool is_captured_built_in(const Variable& variable) {
    return variable.built_in && variable.storage == Storage::input && variable.type.array_size >= 0;
}

/// The numbers of all inputs, by the names that `edits` gives their variables.
std::vector<Scalar> input_scalars(const Shader& shader, const TokenEdits& edits) {
    std::vector<Scalar> scalars;
    const auto add = [&](Index variable) {
        std::ranges::copy(scalars_of(edits.names[variable], shader.variables[variable].type),
                          std::back_inserter(scalars));
    };
    // The built-ins go by name, since added code can change the order in which they are first mentioned.
    for (const auto& [name, variable] : shader.built_ins) {
        if (is_captured_built_in(shader.variables[variable]))
            add(variable);
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        if (shader.variables[i].storage == Storage::input && !shader.variables[i].built_in)
            add(i);
    }
    return scalars;
}

std::size_t pages_for(std::span<const Scalar> scalars) {
    return (input_word::first_input + scalars.size() + input_page_words - 1) / input_page_words;
}

/// Parses the lowered fragment stage, lets `edit` change it, and writes it again.
void edit_fragment_stage(RewrittenProgram& lowered,
                         const std::function<void(const Shader&, TokenEdits&)>& edit) {
    const ShaderProgram parsed = reparse_lowered(lowered.stages);
    const Shader& shader = *parsed.shaders[scene::Stage::fragment];
    TokenEdits edits(shader);
    edit(shader, edits);
    wrap_main(shader, 'i', edits);
    edits.finish();
    apply_edits(shader, edits, lowered.stages[scene::Stage::fragment].value());
}

/// A shader can see another lane only through a derivative. So that lane offers its word as two halves, which
/// a float holds exactly, and the other lanes offer 0. Each derivative is then 0, or plus or minus the half.
void define_lane_exchange(TokenEdits& edits) {
    edits.prelude.emplace_back("uvec4 glv_spread(uvec4 bits) { vec4 v = vec4(bits), x = dFdx(v); "
                               "return uvec4(max(max(v, abs(x)), max(abs(dFdy(v)), abs(dFdy(x))))); }");
    edits.prelude.push_back(fmt::format(
        "uvec4 glv_from_lane(uvec4 words, int own) {{ uvec4 offered = own == {0} ? words : uvec4(0); "
        "uvec4 taken = glv_spread(offered & 0xFFFFu) | glv_spread(offered >> 16) << 16; "
        "return {0} < 0 ? words : taken; }}",
        lane_uniform));
}

/// The interpolateAt functions take only real inputs. With one sample for each pixel, two of them give the
/// input itself, and the third can be estimated.
void replace_interpolation(const Shader& shader, TokenEdits& edits) {
    bool has_call = false;
    for (const Expression& call : shader.expressions) {
        if (call.kind == Expression::Kind::call && call.function == none &&
            shader.text(call.token).starts_with("interpolateAt")) {
            edits.replace(call.token, fmt::format("glv_{}", shader.text(call.token)));
            has_call = true;
        }
    }
    if (has_call)
        edits.prelude.insert(
            edits.prelude.end(),
            {"#define glv_interpolateAtCentroid(v) (v)", "#define glv_interpolateAtSample(v, n) (v)",
             "#define glv_interpolateAtOffset(v, d) ((v) + dFdx(v) * (d).x + dFdy(v) * (d).y)"});
}

void demote_inputs(const Shader& shader, TokenEdits& edits) {
    for (const Declaration& declaration : shader.declarations) {
        const auto is_input = [&](Index variable) {
            return variable != none && shader.variables[variable].storage == Storage::input;
        };
        const auto is_captured = [&](Index variable) {
            return variable != none && is_captured_built_in(shader.variables[variable]);
        };
        if (is_varying_block(shader, declaration) && declaration.storage == Storage::input)
            demote_block_to_globals(shader, declaration, 0, edits);
        else if (std::ranges::any_of(declaration.variables, is_captured) ||
                 (declaration.kind == Declaration::Kind::requalification &&
                  std::ranges::any_of(declaration.variables, is_input)))
            edits.rewrite(declaration.tokens, "");
    }
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (is_user_variable(variable, Storage::input)) {
            edits.demote_to_global(i);
        } else if (is_captured_built_in(variable)) {
            edits.names[i] = mangled_name('i', variable.name);
            edits.prelude.push_back(plain_declarator(variable.type, edits.names[i]) + ";");
        }
    }
    replace_interpolation(shader, edits);
}

void load_inputs(std::span<const Scalar> scalars, TokenEdits& edits) {
    const std::size_t texels = pages_for(scalars) * input_page_texels;
    edits.prelude.push_back(fmt::format("uniform uvec4 {}[{}]; uniform int {}, {};", inputs_uniform,
                                        quad_lanes * texels, lane_uniform, quads_uniform));
    edits.before_main.push_back(fmt::format(
        "ivec2 glv_place = ivec2(gl_FragCoord.xy); "
        "int glv_lane = {0} == 0 ? {1} : (glv_place.x & 1) + 2 * (glv_place.y & 1); glv_place >>= {0}; "
        "{2} = glv_place.y * {3} + glv_place.x; {4} = glv_lane != {1};",
        quads_uniform, lane_uniform, replica_variable, replicas_in_a_row, helper_variable));
    for (std::size_t word = input_word::first_input; const Scalar& scalar : scalars) {
        edits.before_main.push_back(scalar.set_from(
            fmt::format("{}[glv_lane * {} + {}].{}", inputs_uniform, texels, word / 4, "xyzw"[word % 4])));
        ++word;
    }
}

} // namespace

std::size_t capture_fragment_inputs(RewrittenProgram& lowered) {
    std::size_t pages = 0;
    edit_fragment_stage(lowered, [&](const Shader& shader, TokenEdits& edits) {
        const std::vector<Scalar> scalars = input_scalars(shader, edits);
        pages = pages_for(scalars);
        std::vector<std::string> words{"uint(glv_lane + 1)", fmt::format("uint({}.x)", part_uniform),
                                       fmt::format("uint({}.y)", part_uniform)};
        std::ranges::transform(scalars, std::back_inserter(words), &Scalar::bits);
        words.resize(pages * input_page_words, "0u");

        edits.prelude.push_back(fmt::format("uniform int {}, {}; uniform ivec2 {};", input_page_uniform,
                                            lane_uniform, part_uniform));
        define_lane_exchange(edits);
        // A quad need not start at an even pixel, so a derivative says on which side this pixel is.
        edits.before_main.emplace_back(
            "vec2 glv_odd = vec2(ivec2(gl_FragCoord.xy) & 1); "
            "ivec2 glv_side = ivec2(equal(vec2(dFdx(glv_odd.x), dFdy(glv_odd.y)), 2. * glv_odd - 1.)); "
            "int glv_lane = glv_side.x + 2 * glv_side.y;");
        for (std::size_t texel = 0; texel < input_page_texels; ++texel) {
            std::string choice;
            for (std::size_t page = 0; page < pages; ++page)
                choice += fmt::format(
                    "{} == {} ? uvec4({}) : ", input_page_uniform, page,
                    fmt::join(std::span(words).subspan(page * input_page_words + 4 * texel, 4), ", "));
            edits.prelude.push_back(fmt::format("layout(location = {0}) out uvec4 glv_texel{0};", texel));
            edits.before_main.push_back(
                fmt::format("glv_texel{} = glv_from_lane({}uvec4(0), glv_lane);", texel, choice));
        }
    });
    return pages;
}

void replicate_fragment(RewrittenProgram& lowered) {
    RewrittenShader cover{
        fmt::format("#version {} core\nvoid main() {{ gl_Position = vec4(4 * (gl_VertexID & 1) - 1, "
                    "4 * (gl_VertexID >> 1) - 1, 0, 1); }}\n",
                    base_version)};
    cover.lines.resize(3);
    RewrittenShader fragment = std::move(lowered.stages[scene::Stage::fragment].value());
    lowered = {};
    lowered.stages[scene::Stage::vertex] = std::move(cover);
    lowered.stages[scene::Stage::fragment] = std::move(fragment);
    edit_fragment_stage(lowered, [](const Shader& shader, TokenEdits& edits) {
        demote_inputs(shader, edits);
        load_inputs(input_scalars(shader, edits), edits);
    });
}

} // namespace glibview::glsl
