#include "glsl/inspect/taps.hpp"

#include "glsl/inspect/watch_selector.hpp"
#include "glsl/lower/names.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

/// Expressions for the words of `v`.
std::vector<std::string> word_expressions(const Type& type) {
    std::vector<std::string> words;
    for (int i = 0; i < type.components(); ++i) {
        const std::string number = is_matrix(type)   ? fmt::format("v[{}][{}]", i / type.rows, i % type.rows)
                                   : is_vector(type) ? fmt::format("v[{}]", i)
                                                     : "v";
        if (type.base == BaseType::double_) {
            words.push_back(fmt::format("unpackDouble2x32({}).x", number));
            words.push_back(fmt::format("unpackDouble2x32({}).y", number));
        } else {
            words.push_back(
                fmt::format("{}({})", type.base == BaseType::float_ ? "floatBitsToUint" : "uint", number));
        }
    }
    return words;
}

/// `v`, or a column of it, padded with zeros.
std::string as_vec4(const Type& type, std::string_view column) {
    const std::string value = is_matrix(type) ? fmt::format("v[{}]", column) : "v";
    return fmt::format("vec4({}{})", value, std::string_view(", 0, 0, 0").substr(0, 3 * (4 - type.rows)));
}

std::string counter_body(Index counter) {
    return fmt::format("if (glv_page == {}) ++glv_word{};", counter / page_words, counter % page_words);
}

/// Pages share their variables, so however long the shader is, few values are alive at once.
std::string trace_body(const Watch& watch) {
    std::string body;
    Index word = watch.first_word;
    for (const std::string& bits : word_expressions(watch.type)) {
        if (body.empty() || word % page_words == 0)
            body += fmt::format("{}if (glv_page == {}) {{ ", body.empty() ? "" : "} ", word / page_words);
        body += fmt::format("glv_word{} = {} ^ glv_zero; ", word++ % page_words, bits);
    }
    return body + "} " + (watch.counts_itself ? counter_body(watch.counter) : "");
}

std::string overlay_body(const Watch& watch, const WatchCodes& codes) {
    const std::string column = fmt::format("min({}, {})", column_uniform, watch.type.columns - 1);
    return fmt::format("if ({0} == {1} || {0} == {2}) glv_seen = floatBitsToUint({3});", selector_uniform,
                       codes.on_line, codes.anywhere, as_vec4(watch.type, column));
}

std::string nan_check_body(const Watch& watch) {
    std::string body;
    const bool is_floating_point =
        watch.type.base == BaseType::float_ || watch.type.base == BaseType::double_;
    for (int column = 0; is_floating_point && column < watch.type.columns; ++column)
        body +=
            fmt::format("glv_seen.x |= glv_faults({}) * {}u; ", as_vec4(watch.type, std::to_string(column)),
                        watch.kind == Watch::Kind::color ? fault::nan_color : fault::nan);
    return body;
}

void declare_record(scene::Stage stage, TokenEdits& edits) {
    edits.prelude.push_back(
        fmt::format("uniform int {}; uniform bool {}; int glv_page;", page_uniform, keep_discarded_uniform));
    edits.prelude.push_back(fmt::format("bool {}() {{ glv_page = -1; return {}; }}", keep_discarded_function,
                                        keep_discarded_uniform));
    // No word is ever a constant: Mesa takes a choice between constants for one of floats,
    // and turns 0 into -0.
    edits.prelude.emplace_back("uniform uint glv_zero;");
    std::string start = fmt::format("glv_page = {};", page_uniform);
    for (std::size_t word = 0; word < page_words; ++word) {
        edits.prelude.push_back(fmt::format("uint glv_word{};", word));
        start += fmt::format(" glv_word{} = glv_zero;", word);
    }
    edits.before_main.insert(edits.before_main.begin(), start);
    std::array<std::string, trace_outputs> texels;
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = fmt::format("uvec4(glv_word{}, glv_word{}, glv_word{}, glv_word{})", 4 * i, 4 * i + 1,
                                4 * i + 2, 4 * i + 3);
    emit_debug_outputs(stage, texels, edits);
}

void declare_one_output(scene::Stage stage, InstrumentMode mode, TokenEdits& edits) {
    edits.prelude.emplace_back("uvec4 glv_seen;");
    edits.before_main.insert(
        edits.before_main.begin(),
        fmt::format("glv_seen = uvec4({}u);", mode == InstrumentMode::overlay ? never_ran : 0));
    edits.prelude.push_back(fmt::format("bool {}() {{ return false; }}", keep_discarded_function));
    emit_debug_outputs(stage, std::array<std::string, 1>{"glv_seen"}, edits);
    if (mode == InstrumentMode::overlay) {
        edits.prelude.push_back(fmt::format("uniform int {}, {};", selector_uniform, column_uniform));
        return;
    }
    // The test uses the bits, since a driver may assume that isnan() is false.
    edits.prelude.push_back(fmt::format(
        "uint glv_faults(vec4 v) {{ uvec4 size = floatBitsToUint(v) & 0x7FFFFFFFu; "
        "const uvec4 infinite = uvec4(0x7F800000u); "
        "return uint(any(greaterThan(size, infinite))) * {}u | uint(any(equal(size, infinite))) * {}u; }}",
        fault::nan, fault::infinity));
}

} // namespace

std::string tap_function(Index watch) {
    return fmt::format("glv_tap{}", watch);
}

std::string counter_function(Index counter) {
    return fmt::format("glv_count{}", counter);
}

// A fragment that is kept returns at once, or it might stay in a loop that only
// the `discard` would have ended.
void intercept_discard(const Shader& shader, const Statement& discard, TokenEdits& edits) {
    const Type& result = shader.functions[discard.function].signature.result;
    const std::string leave = result.base == BaseType::void_
                                  ? "return;"
                                  : fmt::format("{} glv_nothing; return glv_nothing;", type_text(result));
    edits.wrap(discard.tokens, fmt::format(" if ({}()) {{ {} }} else {{ ", keep_discarded_function, leave),
               " }");
}

void emit_debug_outputs(scene::Stage stage, std::span<const std::string> texels, TokenEdits& edits) {
    std::string cases;
    for (std::size_t i = 0; i < texels.size(); ++i) {
        cases += fmt::format("if (texel == {}) return {}; ", i, texels[i]);
        if (stage != scene::Stage::fragment)
            continue;
        edits.prelude.push_back(fmt::format("layout(location = {0}) out uvec4 glv_texel{0};", i));
        edits.after_main.push_back(fmt::format("glv_texel{0} = {1}({0});", i, debug_output_function));
    }
    edits.prelude.push_back(
        fmt::format("uvec4 {}(int texel) {{ {}return uvec4(0); }}", debug_output_function, cases));
}

void define_taps(const InstrumentationPlan& plan, InstrumentMode mode, TokenEdits& edits) {
    edits.prelude.push_back(fmt::format("bool {};", held_condition));
    if (mode == InstrumentMode::trace)
        declare_record(plan.stage, edits);
    else
        declare_one_output(plan.stage, mode, edits);

    for (const Index counter : plan.counters) {
        // A counter returns an int, since WebGL refuses void beside a comma.
        edits.prelude.push_back(fmt::format("int {}() {{ {} return 0; }}", counter_function(counter),
                                            mode == InstrumentMode::trace ? counter_body(counter) : ""));
    }
    const std::vector<WatchCodes> codes = watch_codes(plan);
    for (Index i = 0; i < plan.watches.size(); ++i) {
        const Watch& watch = plan.watches[i];
        const std::string body = mode == InstrumentMode::trace     ? trace_body(watch)
                                 : mode == InstrumentMode::overlay ? overlay_body(watch, codes[i])
                                                                   : nan_check_body(watch);
        edits.prelude.push_back(fmt::format("{0} {1}({0} given) {{ {0} v = given; {2} {3} return given; }}",
                                            to_string(watch.type), tap_function(i),
                                            watch.step == 0  ? ""
                                            : watch.step > 0 ? "++v;"
                                                             : "--v;",
                                            body));
    }
}

} // namespace glibview::glsl
