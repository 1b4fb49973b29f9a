// GLSL ES has no implicit conversions, and lacks some functions.

#include "glsl/lower/es/passes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl::es {
namespace {

struct Polyfill {
    std::string_view names;
    std::string_view body; ///< The parameters are a, b, c and d; {0} is the result's type.
};

/// lint/webgl.cpp refuses the rest of what ES lacks.
constexpr auto polyfills = std::to_array<Polyfill>({
    {"fma", "return a * b + c;"},
    {"ldexp", "return a * exp2({0}(b));"},
    {"noise1 noise2 noise3 noise4", "return {0}(0);"}, // GLSL 4.40 defines these as 0.
    {"dFdxFine dFdxCoarse", "return dFdx(a);"},
    {"dFdyFine dFdyCoarse", "return dFdy(a);"},
    {"fwidthFine fwidthCoarse", "return fwidth(a);"},
    {"bitfieldExtract", "return c == 0 ? {0}(0) : a << (32 - b - c) >> (32 - c);"},
    {"bitfieldInsert", "if (d == 0) return a; {0} mask = {0}(0xFFFFFFFFu >> (32 - d) << c); "
                       "return a & ~mask | b << c & mask;"},
    {"bitfieldReverse",
     "{0} r = {0}(0); for (int i = 0; i < 32; ++i) r |= (a >> i & {0}(1)) << (31 - i); return r;"},
    {"bitCount", "{0} r = {0}(0); for (int i = 0; i < 32; ++i) r += {0}(a >> i) & 1; return r;"},
    {"packUnorm4x8", "uvec4 v = uvec4(round(clamp(a, 0., 1.) * 255.)) << uvec4(0, 8, 16, 24); "
                     "return v.x | v.y | v.z | v.w;"},
    {"packSnorm4x8", "uvec4 v = uvec4(ivec4(round(clamp(a, -1., 1.) * 127.)) & 255) << uvec4(0, 8, 16, 24); "
                     "return v.x | v.y | v.z | v.w;"},
    {"unpackUnorm4x8", "return vec4(uvec4(a) >> uvec4(0, 8, 16, 24) & 255u) / 255.;"},
    {"unpackSnorm4x8", "return clamp(vec4(ivec4(a) << ivec4(24, 16, 8, 0) >> 24) / 127., -1., 1.);"},
});

void call_polyfill(const EsContext& context, const Expression& call, std::set<std::string>& defined) {
    const std::string_view name = call.built_in->name;
    const auto polyfill =
        std::ranges::find_if(polyfills, [&](const Polyfill& one) { return is_one_of(name, one.names); });
    if (polyfill == polyfills.end() || call.type.base == BaseType::unknown)
        return;
    std::vector<std::string> parameters;
    for (char letter = 'a'; const Index argument : call.operands) {
        const Type& type = context.shader.expressions[argument].expected;
        if (!is_numeric(type))
            return;
        parameters.push_back(fmt::format("{} {}", to_string(type), letter++));
    }
    const std::string result = to_string(call.type);
    const std::string heading = fmt::format("{} glv_{}({})", result, name, fmt::join(parameters, ", "));
    if (defined.insert(heading).second)
        context.edits.prelude.push_back(
            fmt::format("{} {{ {} }}", heading, fmt::format(fmt::runtime(polyfill->body), result)));
    context.edits.replace(call.token, fmt::format("glv_{}", name));
}

/// A 1D texture is a 2D one of a single row.
void look_up_in_row(const EsContext& context, const Expression& call) {
    const std::string_view name = call.built_in->name;
    const auto widen = [&](std::size_t argument, const char* before, const char* after) {
        if (argument < call.operands.size())
            context.edits.wrap(context.shader.operand(call, argument).tokens, before, after);
    };
    if (name == "textureSize")
        context.edits.wrap(call.tokens, "", ".x");
    else if (name.starts_with("texelFetch"))
        widen(1, "ivec2(", ", 0)");
    else if (!name.starts_with("textureProj"))
        widen(1, "vec2(", ", .5)");
    else if (context.shader.operand(call, 1).type.rows == 2)
        widen(1, "vec3(", ", 0.).xzy");
    if (name.find("Grad") != std::string_view::npos) {
        widen(2, "vec2(", ", 0.)");
        widen(3, "vec2(", ", 0.)");
    }
    if (name.ends_with("Offset"))
        widen(is_one_of(name, "textureOffset textureProjOffset") ? 2 : call.operands.size() - 1, "ivec2(",
              ", 0)");
}

} // namespace

void lower_expressions(const EsContext& context) {
    const Shader& shader = context.shader;
    std::set<std::string> defined;
    for (const Expression& value : shader.expressions) {
        if (value.built_in && value.operands.size() >= 2 &&
            shader.operand(value, 0).type.name().ends_with("sampler1D"))
            look_up_in_row(context, value);
        else if (value.built_in)
            call_polyfill(context, value, defined);
        if (value.conversion == Conversion::implicit)
            context.edits.wrap(value.tokens, to_string(value.expected) + "((", "))");
    }
}

} // namespace glibview::glsl::es
