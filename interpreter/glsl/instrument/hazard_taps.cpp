#include "glsl/instrument/hazard_taps.hpp"

#include "glsl/lower/undefined_results.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::glsl {
namespace {

/// Defines glv_is_poisoned(), which every tap calls.
std::string hazard_sink_code(HazardSink sink) {
    const std::string is_fault =
        fmt::format("fails && key >= {0}.x && key < {0}.y", selected_hazards_uniform);
    const std::string head =
        fmt::format("uniform ivec2 {}; uniform vec2 {};", selected_hazards_uniform, poison_uniform);
    constexpr std::string_view signature = "bool glv_is_poisoned(int key, bool fails, vec3 v)";
    if (sink == HazardSink::poison)
        return fmt::format("{} {} {{ return {}; }}", head, signature, is_fault);
    return fmt::format(
        "{0} uvec4 {1} = uvec4(0); {2} {{ if ({3} && {1}.x == 0u) {1} = uvec4(1, floatBitsToUint(v)); "
        "return false; }}",
        head, first_fault_variable, signature, is_fault);
}

class HazardTapWriter {
public:
    HazardTapWriter(const Shader& shader, TokenEdits& edits) : shader_(shader), edits_(edits) {}

    /// `hazards` are the rules of one call or operator.
    void tap_domain(std::span<const Hazard> hazards, int first_key) {
        const Expression& whole = shader_.expressions[hazards[0].node];
        std::vector<std::string> parameters;
        for (std::size_t i = 0; i < whole.operands.size(); ++i)
            parameters.push_back(
                fmt::format("{} {}", to_string(type_as_used(shader_.operand(whole, i))), "abc"[i]));
        std::string checks;
        for (int key = first_key; const Hazard& hazard : hazards)
            checks += domain_check(whole, hazard, key++);
        const std::string name = fmt::format("glv_check{}", first_key);
        edits_.prelude.push_back(fmt::format("{0} {1}({2}) {{ {0} r = {3}; vec3 v; {4}return r; }}",
                                             to_string(whole.type), name, fmt::join(parameters, ", "),
                                             unchecked_code(whole), checks));
        if (whole.built_in) {
            edits_.replace(whole.token, name);
        } else if (whole.kind == Expression::Kind::binary) {
            edits_.replace(whole.token, ",");
            edits_.wrap_innermost(whole.tokens, name + "(", ")");
        } else {
            const std::string& target = edits_.names[shader_.variable_of(shader_.operand(whole, 0))];
            edits_.replace(whole.token, fmt::format("= {}({},", name, target));
            edits_.wrap_innermost(whole.tokens, "", ")");
        }
    }

    /// An index that is out of range is poisoned with the element at the other end.
    void tap_index(const Hazard& hazard, int key) {
        edits_.prelude.push_back(
            fmt::format("int glv_check{0}(int i) {{ return glv_is_poisoned({0}, i < 0 || i >= {1}, vec3(i)) "
                        "? (i < 0 ? {1} - 1 : 0) : i; }}",
                        key, hazard.size));
        edits_.wrap_innermost(shader_.operand(shader_.expressions[hazard.node], 1).tokens,
                              fmt::format("glv_check{}(int((", key), ")))");
    }

    void tap_unset(const Hazard& hazard, int key) {
        fill_unset_value(shader_, hazard, fmt::format("glv_is_poisoned({}, true, vec3(0.))", key),
                         fmt::format("{}.y", poison_uniform), edits_);
    }

    /// Each pixel counts its calls. At the end, where all pixels are together again, a derivative of that
    /// count shows whether the neighbours made as many.
    void tap_derivative(const Hazard& hazard, int key) {
        if (!std::exchange(notes_discards_, true))
            note_discards();
        const std::string calls = fmt::format("glv_calls{}", key);
        edits_.prelude.push_back(fmt::format("float {} = 0.;", calls));
        edits_.wrap(shader_.expressions[hazard.node].tokens, fmt::format("({} += 1., ", calls), ")");
        edits_.after_main.push_back(
            fmt::format("vec2 glv_gap{} = fwidth(vec2({}, glv_discarded));", key, calls));
        poison_color(key, fmt::format("{0} > 0. && glv_gap{1}.x > 0. && glv_gap{1}.y == 0.", calls, key));
    }

    /// The test uses the bits, since a driver may assume that isnan() is false.
    void tap_color(int key) {
        poison_color(key, fmt::format("any(equal(floatBitsToUint({}) & 0x7F800000u, uvec4(0x7F800000u)))",
                                      edits_.color));
    }

private:
    /// What the call or operator computes, after lowering, in terms of `a`, `b` and `c`.
    std::string unchecked_code(const Expression& whole) const {
        const auto replaced = edits_.replacements().find(whole.token);
        const std::string_view name =
            replaced == edits_.replacements().end() ? shader_.text(whole.token) : replaced->second;
        if (whole.built_in)
            return fmt::format("{}({})", name,
                               std::string_view("a, b, c").substr(0, 3 * whole.operands.size() - 2));
        return fmt::format("a {} b", name.substr(0, name.find('=')));
    }

    std::string domain_check(const Expression& whole, const Hazard& hazard, int key) {
        const DomainRule& rule = *hazard.rule;
        // The student's own program fails here whenever the result is used, even if today's values hide it.
        const std::string taint =
            hazard.is_made_safe && shader_.stage == scene::Stage::fragment ? taint_color(key) : "";
        const bool may_be_nan = whole.type.base == BaseType::float_ && rule.is_integer.has_value();
        const auto check = [&](std::string_view values, std::string_view target, const Type& type) {
            return fmt::format("v = {}; if (glv_is_poisoned({}, {}, v)) {{ {}{} = {}({}.{}); }} ", values,
                               key, rule.condition, taint, target, to_string(type), poison_uniform,
                               may_be_nan ? 'x' : 'y');
        };
        if (!rule.whole_value.empty())
            return check(rule.whole_value, "r", whole.type);
        std::string code;
        for (int row = 0; row < whole.type.rows; ++row) {
            const auto component = [&](char name, const Type& type) {
                return is_vector(type) ? fmt::format("{}[{}]", name, row) : std::string(1, name);
            };
            std::array<std::string, 3> values{"0", "0", "0"};
            for (std::size_t i = 0; i < whole.operands.size(); ++i)
                values[i] = component("abc"[i], type_as_used(shader_.operand(whole, i)));
            code += check(fmt::format("vec3({})", fmt::join(values, ", ")), component('r', whole.type),
                          {whole.type.base});
        }
        return code;
    }

    /// A neighbour that is discarded stops counting its calls, and that is not the shader's fault.
    void note_discards() {
        edits_.prelude.emplace_back("float glv_discarded = 0.;");
        for (const Statement& statement : shader_.statements) {
            if (statement.kind == Statement::Kind::discard)
                edits_.wrap(statement.tokens, "{ glv_discarded = 1.; ", " }");
        }
    }

    /// Returns a statement after which the fragment's colour is poisoned too.
    std::string taint_color(int key) {
        edits_.prelude.push_back(fmt::format("bool glv_is_tainted{} = false;", key));
        poison_color(key, fmt::format("glv_is_tainted{}", key));
        return fmt::format("glv_is_tainted{} = true; ", key);
    }

    void poison_color(int key, std::string_view condition) {
        const Index output = fragment_outputs(shader_).first;
        if (edits_.color.empty() || output == none || shader_.variables[output].type.base != BaseType::float_)
            return;
        edits_.after_main.push_back(
            fmt::format("if (glv_is_poisoned({0}, {1}, {2}.rgb)) {2} = vec4({3}.y, 1. - {3}.y, {3}.y, 1.);",
                        key, condition, edits_.color, poison_uniform));
    }

    const Shader& shader_;
    TokenEdits& edits_;
    bool notes_discards_ = false;
};

} // namespace

void tap_hazards(const Shader& shader, std::span<const Hazard> hazards, int first_key, HazardSink sink,
                 TokenEdits& edits) {
    using enum Hazard::Kind;
    edits.prelude.push_back(hazard_sink_code(sink));
    HazardTapWriter writer(shader, edits);
    for (std::size_t first = 0, end = 1; first < hazards.size(); first = end++) {
        const Hazard& hazard = hazards[first];
        const int key = first_key + static_cast<int>(first);
        if (hazard.stage != shader.stage)
            continue;
        while (hazard.kind == domain && end < hazards.size() && hazards[end].kind == domain &&
               hazards[end].stage == hazard.stage && hazards[end].node == hazard.node)
            ++end;
        switch (hazard.kind) {
        case domain: writer.tap_domain(hazards.subspan(first, end - first), key); break;
        case index: writer.tap_index(hazard, key); break;
        case derivative: writer.tap_derivative(hazard, key); break;
        case color: writer.tap_color(key); break;
        case unset:
        case stale_output:
        case missing_return: writer.tap_unset(hazard, key); break;
        }
    }
}

} // namespace glibview::glsl
