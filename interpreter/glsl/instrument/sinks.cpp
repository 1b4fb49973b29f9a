#include "glsl/instrument/sinks.hpp"

#include "glsl/instrument/hazard_taps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// GLSL for the bits of `v`, in pieces of at most four words. A mark has one piece with no words.
std::vector<std::vector<std::string>> pieces_of(const Type& type) {
    std::vector<std::vector<std::string>> pieces(1);
    const auto add = [&](std::string word) {
        (pieces.back().size() == words_in_a_piece ? pieces.emplace_back() : pieces.back())
            .push_back(std::move(word));
    };
    for (int i = 0; type.base != BaseType::void_ && i < type.components(); ++i) {
        const std::string number = is_matrix(type)   ? fmt::format("v[{}][{}]", i / type.rows, i % type.rows)
                                   : is_vector(type) ? fmt::format("v[{}]", i)
                                                     : "v";
        if (type.base == BaseType::double_) {
            add(fmt::format("unpackDouble2x32({}).x", number));
            add(fmt::format("unpackDouble2x32({}).y", number));
        } else {
            add(fmt::format("{}({})", type.base == BaseType::float_ ? "floatBitsToUint" : "uint", number));
        }
    }
    return pieces;
}

/// Makes a tap that runs `form` for each piece of the value. In it, {0} is the piece's key, and {1} is a
/// statement that puts the piece's words into `glv_value` if `hit` is true.
///
/// That must be a real choice. Multiplying by 0 or 1 would compile in less memory, but then one value that
/// the shader never set would spoil all the others.
std::function<std::string(const Type&)> for_each_piece(std::string_view form) {
    return [form](const Type& type) {
        std::string code;
        for (int offset = 0; const std::vector<std::string>& words : pieces_of(type)) {
            const Type bits{BaseType::unsigned_integer, static_cast<int>(words.size())};
            const std::string store = words.empty()
                                          ? ""
                                          : fmt::format("if (hit) glv_value.{} = {}({});",
                                                        std::string_view("xyzw").substr(0, words.size()),
                                                        to_string(bits), fmt::join(words, ", "));
            code +=
                fmt::format(fmt::runtime(form), offset == 0 ? "key" : fmt::format("key + {}", offset), store);
            ++offset;
        }
        return code;
    };
}

/// Gives consecutive keys to the pieces of the sites that `is_wanted`, except marks that can be inferred.
template <class Predicate>
KeyLayout lay_out(const SiteTable& table, Predicate is_wanted) {
    KeyLayout layout{.is_inferred = std::vector<std::uint8_t>(table.sites.size())};
    for (std::size_t i = table.sites.size(); i-- > 1;) {
        const Site& mark = table.sites[i - 1];
        layout.is_inferred[i - 1] = mark.is_implied && is_wanted(mark) && is_wanted(table.sites[i]) ? 1 : 0;
    }
    for (Index i = 0; i < table.sites.size(); ++i) {
        const Site& site = table.sites[i];
        const bool has_tap = is_wanted(site) && layout.is_inferred[i] == 0 &&
                             (site.kind != SiteKind::call || site.is_conditional);
        layout.first_keys.push_back(has_tap ? size_of(layout.sites) : none);
        if (has_tap)
            layout.sites.insert(layout.sites.end(), pieces_in(site), i);
    }
    return layout;
}

KeyLayout lay_out_steps(const SiteTable& table, const InstrumentRequest& request) {
    return lay_out(table, [&](const Site& site) {
        return request.operands.empty() || site.kind == SiteKind::operand || site.kind == SiteKind::discard;
    });
}

bool has_site(const SiteTable& table, SiteKind kind) {
    return std::ranges::count(table.sites, kind, &Site::kind) > 0;
}

/// What the two sinks that run as replicas share. A helper is a neighbour of the fragment in question, which
/// runs only for the sake of derivatives. The fragment itself goes on past a `discard`, to write its answer.
Sink replica_sink(const SiteTable& table, const KeyLayout& layout, std::string_view at_discard) {
    // No word starts as a constant: Mesa takes a choice between constants for one of floats, and turns 0
    // into -0.
    return {
        .keys = layout.first_keys,
        .declarations = {fmt::format("uniform int {}; uniform uint glv_debug_zero;", first_wanted_uniform),
                         fmt::format("int {} = 0; bool {} = false;", replica_variable, helper_variable),
                         "int glv_wanted, glv_now, glv_until, glv_total; uint glv_found; uvec4 glv_value;",
                         fmt::format("bool glv_discards() {{ glv_wanted = -1; {} return {}; }}", at_discard,
                                     helper_variable)},
        .start = fmt::format("glv_wanted = {} + {}; glv_found = 0u; "
                             "glv_value = uvec4(glv_debug_zero);",
                             first_wanted_uniform,
                             table.stage == scene::Stage::fragment ? replica_variable : "gl_VertexID"),
        .discard_condition = "glv_discards()"};
}

Sink steps_sink(const SiteTable& table, const KeyLayout& layout) {
    Sink sink = replica_sink(table, layout, "glv_until = -1; glv_total = min(glv_total, glv_now);");
    sink.declarations.push_back(fmt::format("uniform int {};", overrun_uniform));
    sink.start +=
        fmt::format(" glv_now = 0; glv_until = glv_wanted + {}; glv_total = 0x7FFFFFFF;", overrun_uniform);
    sink.tap = for_each_piece(
        "{{ bool hit = glv_now++ == glv_wanted; glv_found += uint(hit) * uint({0} + 1); {1} }} ");
    sink.texels = {"glv_value", "uvec4(1, glv_found, min(glv_now, glv_total), 0)"};
    // An invocation of a patch must finish, since the others may read its outputs.
    if (table.stage != scene::Stage::tess_control)
        sink.loop_condition = "glv_now <= glv_until";
    return sink;
}

Sink last_values_sink(const SiteTable& table, const KeyLayout& layout) {
    Sink sink = replica_sink(table, layout, "");
    sink.tap = for_each_piece("{{ bool hit = {0} == glv_wanted; glv_found += uint(hit); {1} }} ");
    sink.texels = {"glv_value", "uvec4(1, glv_found, 0, 0)"};
    if (has_site(table, SiteKind::discard))
        sink.loop_condition = "glv_wanted >= 0";
    return sink;
}

Sink stream_sink(const SiteTable& table, const InstrumentRequest& request, const KeyLayout& layout) {
    const std::string is_chosen = table.stage == scene::Stage::compute
                                      ? fmt::format("ivec3(gl_GlobalInvocationID) == {}", chosen_uniform)
                                  : table.stage == scene::Stage::fragment
                                      ? fmt::format("ivec2(gl_FragCoord.xy) == {}.xy", chosen_uniform)
                                      : "true";
    Sink sink{
        .keys = layout.first_keys,
        .tap = for_each_piece("{{ bool hit = glv_stream != 0u; {1} if (hit) glv_append({0}); }} "),
        .declarations =
            {fmt::format("uniform ivec3 {}; uint glv_stream; uvec4 glv_value; bool glv_has_ended;",
                         chosen_uniform),
             fmt::format("layout(std430, binding = {}) coherent buffer glv_Stream {{ uint glv_pieces, "
                         "glv_streams; uvec4 glv_records[]; }};",
                         request.stream_binding),
             fmt::format("void glv_append(int key) {{ uint at = 2u * min(atomicAdd(glv_pieces, 1u), {}u); "
                         "glv_records[at] = glv_value; glv_records[at + 1u].xy = uvec2(glv_stream, key); }}",
                         limits::traced_pieces),
             "uint glv_own_stream;"},
        .start = fmt::format("glv_stream = 0u; if ({}) glv_stream = atomicAdd(glv_streams, 1u) + 1u; "
                             "glv_own_stream = glv_stream; glv_value = uvec4(0); glv_has_ended = false;",
                             is_chosen),
        .texels = {"uvec4(glv_own_stream, 0, 0, 0)"}};
    if (request.keeps_discarded) {
        sink.declarations.emplace_back("bool glv_discards() { glv_stream = 0u; glv_has_ended = true; "
                                       "return glv_own_stream == 0u; }");
        sink.discard_condition = "glv_discards()";
        sink.loop_condition = "!glv_has_ended";
    }
    return sink;
}

/// A sink with one output, `glv_seen`, that every pixel computes for itself.
Sink map_sink(const SiteTable& table, std::uint32_t start_bits,
              const std::function<Index(const Site&)>& key_of) {
    Sink sink{.declarations = {"uvec4 glv_seen;"},
              .start = fmt::format("glv_seen = uvec4({}u);", start_bits),
              .texels = {"glv_seen"}};
    std::ranges::transform(table.sites, std::back_inserter(sink.keys), key_of);
    return sink;
}

std::string column_as_vec4(const Type& type, int column) {
    return padded_to_vec4(is_matrix(type) ? fmt::format("v[{}]", std::min(column, type.columns - 1)) : "v",
                          type.rows);
}

Sink paint_sink(const SiteTable& table, const InstrumentRequest& request) {
    Sink sink = map_sink(table, never_ran, [](const Site& /*site*/) { return none; });
    for (const Index site : request.painted_sites)
        sink.keys[site] = 0;
    sink.tap = [column = request.column](const Type& type) {
        return fmt::format("glv_seen = floatBitsToUint({});", column_as_vec4(type, column));
    };
    return sink;
}

Sink cost_sink(const SiteTable& table) {
    Sink sink = map_sink(table, 0, [](const Site& site) { return is_statement(site.kind) ? 0 : none; });
    sink.tap = [](const Type& /*type*/) { return "++glv_seen.x;"; };
    sink.texels = {"floatBitsToUint(vec4(glv_seen))"};
    return sink;
}

Sink nan_check_sink(const SiteTable& table) {
    Sink sink = map_sink(table, 0, [](const Site& site) {
        const bool is_floating_point =
            site.type.base == BaseType::float_ || site.type.base == BaseType::double_;
        return site.kind == SiteKind::color          ? fault::nan_color
               : site.is_listed && is_floating_point ? fault::nan
                                                     : none;
    });
    // The test uses the bits, since a driver may assume that isnan() is false.
    sink.declarations.push_back(fmt::format(
        "uint glv_faults(vec4 v) {{ uvec4 size = floatBitsToUint(v) & 0x7FFFFFFFu; "
        "const uvec4 infinite = uvec4(0x7F800000u); "
        "return uint(any(greaterThan(size, infinite))) * {}u | uint(any(equal(size, infinite))) * {}u; }}",
        fault::nan, fault::infinity));
    sink.tap = [](const Type& type) {
        std::string code;
        for (int column = 0; column < type.columns; ++column)
            code += fmt::format("glv_seen.x |= glv_faults({}) * uint(key); ", column_as_vec4(type, column));
        return code;
    };
    return sink;
}

} // namespace

Sink make_sink(const SiteTable& table, const InstrumentRequest& request, KeyLayout& layout) {
    switch (request.mode) {
    case InstrumentMode::steps: return steps_sink(table, layout = lay_out_steps(table, request));
    case InstrumentMode::stream: return stream_sink(table, request, layout = lay_out_steps(table, request));
    case InstrumentMode::last_values:
        layout = lay_out(table, [](const Site& site) {
            return site.is_listed || site.kind == SiteKind::color ||
                   (is_mark(site.kind) && site.kind != SiteKind::call && site.kind != SiteKind::exit);
        });
        return last_values_sink(table, layout);
    case InstrumentMode::paint: return paint_sink(table, request);
    case InstrumentMode::cost: return cost_sink(table);
    case InstrumentMode::nan_check: return nan_check_sink(table);
    case InstrumentMode::first_fault: return {.texels = {std::string(first_fault_variable)}};
    default: return {};
    }
}

} // namespace glibview::glsl
