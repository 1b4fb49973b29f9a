#include "glsl/instrument/sinks.hpp"

#include <fmt/format.h>

namespace glibview::glsl {

void open_sink(const Sink& sink, scene::Stage stage, TokenEdits& edits) {
    edits.prelude.insert(edits.prelude.end(), sink.declarations.begin(), sink.declarations.end());
    edits.before_main.insert(edits.before_main.begin(), sink.start);
    std::string cases;
    for (std::size_t i = 0; i < sink.texels.size(); ++i) {
        cases += fmt::format("if (texel == {}) return {}; ", i, sink.texels[i]);
        if (stage == scene::Stage::fragment)
            edits.prelude.push_back(fmt::format("layout(location = {0}) out uvec4 glv_texel{0};", i));
    }
    edits.prelude.push_back(
        fmt::format("uvec4 {}(int texel) {{ {}return uvec4(0); }}", debug_output_function, cases));
}

std::string TapWriter::function_for(const Type& type, int step) {
    const bool is_mark = type.base == BaseType::void_;
    const std::string type_name = to_string(type);
    std::string name = fmt::format("glv_tap_{}{}", type_name, step == 0 ? "" : step > 0 ? "_up" : "_down");
    if (!defined_.insert(name).second)
        return name;
    // A mark returns an int, since WebGL refuses void beside a comma.
    if (is_mark)
        edits_.prelude.push_back(fmt::format("int {}(int key) {{ {} return 0; }}", name, sink_.tap(type)));
    else if (step == 0)
        edits_.prelude.push_back(
            fmt::format("{0} {1}(int key, {0} v) {{ {2} return v; }}", type_name, name, sink_.tap(type)));
    else
        edits_.prelude.push_back(
            fmt::format("{0} {1}(int key, {0} given) {{ {0} v = given; {2}v; {3} return given; }}", type_name,
                        name, step > 0 ? "++" : "--", sink_.tap(type)));
    return name;
}

std::string TapWriter::mark(Index site, char separator) {
    return records(site)
               ? fmt::format(" {}({}){} ", function_for({BaseType::void_}), sink_.keys[site], separator)
               : "";
}

std::string TapWriter::value(Index site, const Type& type, std::string_view code, char separator) {
    return records(site) ? fmt::format(" {}({}, {}){}", function_for(type), sink_.keys[site], code, separator)
                         : "";
}

void TapWriter::wrap(Index site, const Type& type, TokenRange tokens, int step) {
    if (records(site))
        edits_.wrap(tokens, fmt::format(" {}({}, (", function_for(type, step), sink_.keys[site]), "))");
}

std::string TapWriter::keep_index(Index site, TokenRange tokens) {
    std::string name = fmt::format("glv_index{}", site);
    if (records(site)) {
        edits_.prelude.push_back(fmt::format("int {} = 0;", name));
        edits_.wrap(tokens, fmt::format("{} = int((", name), "))");
        wrap(site, {BaseType::integer}, tokens);
    }
    return name;
}

void TapWriter::wrap_operand(Index site, TokenRange tokens) {
    if (!records(site))
        return;
    if (defined_.insert("glv_tap_operand").second)
        define_operand_taps();
    edits_.wrap(tokens, fmt::format(" glv_tap_operand({}, (", sink_.keys[site]), "))");
}

/// There is an overload for every type, since lowering may have converted a value before it is recorded.
void TapWriter::define_operand_taps() {
    const std::string body = sink_.tap({BaseType::float_, 4});
    const auto define = [&](const Type& type, const std::string& value) {
        edits_.prelude.push_back(
            fmt::format("{0} glv_tap_operand(int key, {0} given) {{ vec4 v = {1}; {2} return given; }}",
                        to_string(type), value, body));
    };
    for (int rows = 1; rows <= 4; ++rows) {
        for (const BaseType base :
             {BaseType::boolean, BaseType::integer, BaseType::unsigned_integer, BaseType::float_})
            define({base, rows}, padded_to_vec4("given", rows));
        std::string sizes = "abs(given[0])";
        for (int columns = 2; columns <= 4 && rows > 1; ++columns) {
            sizes += fmt::format(" + abs(given[{}])", columns - 1);
            define({BaseType::float_, rows, columns}, fmt::format("vec4(dot({}, vec{}(1.)))", sizes, rows));
        }
    }
}

std::string padded_to_vec4(std::string_view code, int rows) {
    return fmt::format("vec4({}{})", code,
                       std::string_view(", 0, 0, 0").substr(0, 3 * static_cast<std::size_t>(4 - rows)));
}

} // namespace glibview::glsl
