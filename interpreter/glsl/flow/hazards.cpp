#include "glsl/flow/hazards.hpp"

#include "base/text.hpp"
#include "glsl/semantics/constant_folder.hpp"
#include "glsl/semantics/linkage.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace glibview::glsl {
namespace {

using Fault = DomainRule::Fault;

/// From chapters 5.9 and 8 of the GLSL specification. GLSL ES also leaves open how a quotient is rounded.
constexpr auto domain_rules = std::to_array<DomainRule>({
    {"pow", 2, Fault::negative_base, "v.x < 0."},
    {"pow", 2, Fault::zero_power, "v.x == 0. && v.y <= 0."},
    {"sqrt", 1, Fault::negative, "v.x < 0."},
    {"inversesqrt log log2", 1, Fault::not_positive, "v.x <= 0."},
    {"asin acos", 1, Fault::beyond_one, "abs(v.x) > 1."},
    {"atanh", 1, Fault::beyond_one, "abs(v.x) >= 1."},
    {"acosh", 1, Fault::below_one, "v.x < 1."},
    {"atan", 2, Fault::zero_angle, "v.xy == vec2(0.)"},
    {"normalize", 1, Fault::zero_vector, "v.x == 0.", false, "vec3(dot(a, a))"},
    {"inverse", 1, Fault::singular_matrix, "v.x == 0.", false, "vec3(determinant(a))"},
    {"clamp", 3, Fault::reversed_limits, "v.y > v.z", std::nullopt},
    {"smoothstep", 3, Fault::reversed_edges, "v.x > v.y"},
    {"smoothstep", 3, Fault::equal_edges, "v.x == v.y"},
    {"/ /=", 2, Fault::zero_by_zero, "v.xy == vec2(0.)"},
    {"mod", 2, Fault::zero_divisor, "v.y == 0."},
    {"/ /= % %=", 2, Fault::zero_divisor, "v.y == 0.", true},
    {"/ /=", 2, Fault::negative_quotient, "v.x * v.y < 0. && int(abs(v.x)) % max(int(abs(v.y)), 1) != 0",
     true},
    {"% %=", 2, Fault::negative_remainder, "min(v.x, v.y) < 0. && v.y != 0.", true},
    {"<< >> <<= >>=", 2, Fault::long_shift, "v.y < 0. || v.y >= 32.", true},
    {"bitfieldExtract", 3, Fault::outside_bits, "min(v.y, v.z) < 0. || v.y + v.z > 32.", true},
    {"texelFetch", 3, Fault::outside_texture,
     "any(lessThan(b, ivec2(0))) || any(greaterThanEqual(b, textureSize(a, c)))", std::nullopt, "vec3(b, c)"},
});

bool is_integer(const Type& type) {
    return type.base == BaseType::integer || type.base == BaseType::unsigned_integer;
}

/// Whether the statement's end may be reached. The answer is true for any loop or switch.
bool may_fall_through(const Shader& shader, Index index) {
    using enum Statement::Kind;
    const Statement& statement = shader.statements[index];
    const auto falls = [&](Index child) { return may_fall_through(shader, child); };
    if (statement.kind == block)
        return std::ranges::all_of(statement.children, falls);
    if (statement.kind == if_ && statement.children.size() == 2)
        return std::ranges::any_of(statement.children, falls);
    return statement.kind != return_ && statement.kind != discard;
}

class HazardFinder {
public:
    HazardFinder(const ShaderProgram& program, const Shader& shader)
        : program_(program), shader_(shader), constants_(shader) {}

    std::vector<Hazard> run() && {
        find_branches();
        find_unused_results();
        for (Index i = 0; i < shader_.expressions.size(); ++i) {
            const Expression& expression = shader_.expressions[i];
            if (!expression.is_runtime || !shader_.is_reachable(expression))
                continue;
            check_domain(i);
            check_index(i);
            check_derivative(i);
        }
        check_variables();
        check_returns();
        if (shader_.stage == scene::Stage::fragment)
            add({.kind = Hazard::Kind::color});
        return std::move(found_);
    }

private:
    void add(Hazard hazard) {
        hazard.stage = shader_.stage;
        if (hazard.kind == Hazard::Kind::domain || hazard.kind == Hazard::Kind::derivative)
            hazard.is_used = is_result_used_.try_emplace(hazard.node, true).first->second;
        found_.push_back(hazard);
    }

    /// The values of the whole program, or none if it was too large to analyse.
    std::span<const flow::Value> values() const {
        return program_.data_flow ? std::span(program_.data_flow->values) : std::span<const flow::Value>();
    }

    void find_unused_results() {
        for (const flow::Value& value : values()) {
            if (value.stage == shader_.stage &&
                (value.op == flow::Op::call || value.op == flow::Op::operation))
                is_result_used_[value.expression] |= value.live_components != 0;
        }
    }

    /// Whether the types are those that a rule's GLSL is written for.
    bool fits(const DomainRule& rule, const Expression& whole) const {
        const auto is_plain = [&](Index index) {
            const Expression& operand = shader_.expressions[index];
            const Type& type = type_as_used(operand);
            return operand.conversion != Conversion::impossible && is_numeric(type) &&
                   is_matrix(type) == (rule.fault == Fault::singular_matrix) &&
                   (is_integer(type) || type.base == BaseType::float_);
        };
        if (whole.operands.size() != rule.arguments || !is_numeric(whole.type) ||
            (rule.is_integer && *rule.is_integer != is_integer(whole.type)))
            return false;
        if (rule.fault == Fault::outside_texture)
            return shader_.operand(whole, 0).type.name().ends_with("sampler2D");
        if (whole.kind == Expression::Kind::assignment &&
            shader_.operand(whole, 0).kind != Expression::Kind::name)
            return false;
        return std::ranges::all_of(whole.operands, is_plain);
    }

    /// Returns false if constant arguments rule the fault out.
    bool may_happen(Fault fault, const Expression& whole) const {
        const auto number = [&](std::size_t i) { return constants_.component_of(whole.operands[i]); };
        const auto text = [&](std::size_t i) { return shader_.text(shader_.operand(whole, i).tokens); };
        switch (fault) {
        case Fault::negative_base: return !(number(0) >= 0.);
        case Fault::zero_power: return number(0).value_or(0) == 0 && !(number(1) > 0.);
        case Fault::reversed_limits: return !number(1) || !number(2) || number(1) > number(2);
        case Fault::reversed_edges: return !number(0) || !number(1) || number(0) > number(1);
        // The course's `smoothstep(1. - uTol, 1. + uTol, d)` is meant to have equal edges when uTol is 0.
        case Fault::equal_edges: return text(0) == text(1) || (number(0) && number(0) == number(1));
        case Fault::zero_angle:
        case Fault::zero_by_zero: return number(0).value_or(0) == 0 && number(1).value_or(0) == 0;
        case Fault::zero_divisor: return number(1).value_or(0) == 0;
        case Fault::long_shift: return !(number(1) >= 0. && number(1) < 32.);
        default: return true;
        }
    }

    void check_domain(Index index) {
        const Expression& whole = shader_.expressions[index];
        if (whole.built_in == nullptr && whole.kind != Expression::Kind::binary &&
            whole.kind != Expression::Kind::assignment)
            return;
        const std::string_view name = whole.built_in ? whole.built_in->name : shader_.text(whole.token);
        for (const DomainRule& rule : domain_rules) {
            if (!is_one_of(name, rule.names) || !fits(rule, whole) || !may_happen(rule.fault, whole))
                continue;
            Hazard hazard{.node = index, .rule = &rule, .is_made_safe = name == "smoothstep"};
            if (const auto exponent =
                    name == "pow" ? constants_.component_of(whole.operands[1]) : std::nullopt;
                exponent && *exponent == std::round(*exponent) && std::abs(*exponent) < 0x1p24) {
                hazard.exponent = static_cast<int>(*exponent);
                hazard.is_made_safe = rule.fault == Fault::negative_base || hazard.exponent == 0;
            }
            add(hazard);
        }
    }

    /// The number of elements, or 0 if it is unknown or GLSL restricts the form of the index.
    int element_count(const Expression& whole) const {
        const Index owner = shader_.variable_of(whole);
        const Variable* variable = owner == none ? nullptr : &shader_.variables[owner];
        const bool is_outermost = whole.kind == Expression::Kind::name && whole.type.array_size != 0;
        if (variable && is_outermost && variable->storage >= Storage::input) {
            if (variable->storage == Storage::input && shader_.stage == scene::Stage::geometry)
                return input_vertex_count(program_, shader_.stage);
            const bool is_block = variable->block != none && structure_of(whole.type);
            const bool is_restricted =
                variable->storage == Storage::output &&
                (shader_.stage == scene::Stage::tess_control || shader_.stage == scene::Stage::fragment);
            if (is_block || is_restricted || variable->built_in || whole.type.base == BaseType::opaque)
                return 0;
        }
        if (whole.type.array_size != 0)
            return std::max(whole.type.array_size, 0);
        return is_matrix(whole.type) ? whole.type.columns : is_vector(whole.type) ? whole.type.rows : 0;
    }

    void check_index(Index index) {
        const Expression& element = shader_.expressions[index];
        if (element.kind != Expression::Kind::index || element.operands.size() != 2)
            return;
        const Expression& position = shader_.operand(element, 1);
        const int size = element_count(shader_.operand(element, 0));
        if (size > 0 && position.is_runtime && is_scalar(position.type) && is_integer(position.type))
            add({.kind = Hazard::Kind::index, .node = index, .size = size, .is_made_safe = true});
    }

    /// Marks the tokens of main() that some pixels may skip.
    void find_branches() {
        using enum Statement::Kind;
        if (shader_.stage != scene::Stage::fragment)
            return;
        is_in_branch_.resize(shader_.tokens.size());
        const auto mark = [&](Index begin, Index end) {
            std::fill(is_in_branch_.begin() + begin, is_in_branch_.begin() + end, true);
        };
        const Index end_of_main = shader_.statements[shader_.functions[shader_.main].body].tokens.end;
        for (const Statement& statement : shader_.statements) {
            if (statement.function != shader_.main)
                continue;
            if (statement.kind == return_)
                mark(statement.tokens.end, end_of_main);
            else if (statement.kind != block && !statement.children.empty())
                mark(shader_.statements[statement.children[0]].tokens.begin, statement.tokens.end);
        }
        for (const Expression& choice : shader_.expressions) {
            if (choice.kind == Expression::Kind::ternary)
                mark(shader_.operand(choice, 0).tokens.end, choice.tokens.end);
        }
    }

    void check_derivative(Index index) {
        const Expression& call = shader_.expressions[index];
        if (shader_.stage != scene::Stage::fragment || call.built_in == nullptr || call.operands.empty() ||
            (call.caller == shader_.main && !is_in_branch_[call.token]))
            return;
        const std::string_view name = call.built_in->name;
        const bool is_lookup = is_one_of(name, "texture textureProj textureOffset textureProjOffset");
        if (!(is_lookup && call.operands.size() >= 2) && !name.starts_with("dFd") &&
            !name.starts_with("fwidth"))
            return;
        // Every pixel has its inputs, whichever way it goes, so drivers get their derivatives right.
        const Index source = shader_.variable_of(shader_.operand(call, is_lookup ? 1 : 0));
        if (source == none || shader_.variables[source].storage != Storage::input)
            add({.kind = Hazard::Kind::derivative, .node = index});
    }

    /// A function with no `return` at all is an error, which lowering must not hide.
    void check_returns() {
        std::set<Index> returning;
        for (const Statement& statement : shader_.statements) {
            if (statement.kind == Statement::Kind::return_ && statement.function != none)
                returning.insert(statement.function);
        }
        for (const Index index : returning) {
            const Function& function = shader_.functions[index];
            if (function.is_reachable && function.body != none &&
                function.signature.result.base > BaseType::void_ && may_fall_through(shader_, function.body))
                add({.kind = Hazard::Kind::missing_return, .node = index, .is_made_safe = true});
        }
    }

    /// Lint reports such an output, so it only needs a value.
    bool is_forgotten_color(const Variable& variable) const {
        return shader_.stage == scene::Stage::fragment && is_user_variable(variable, Storage::output) &&
               !variable.is_written();
    }

    bool may_start_unset(const Variable& variable) const {
        // A prototype's parameters belong to no function.
        if (variable.storage == Storage::parameter)
            return variable.direction == ParameterDirection::out && variable.function != none &&
                   shader_.functions[variable.function].is_reachable;
        // The invocations of a patch share their outputs, so none of them may clear those. A built-in array
        // is declared with only the elements that are used.
        if (variable.storage == Storage::output)
            return (variable.is_written() || is_forgotten_color(variable)) &&
                   shader_.stage != scene::Stage::tess_control &&
                   (!variable.built_in || (variable.built_in->is_legacy() && variable.type.array_size == 0) ||
                    is_one_of(variable.name, "gl_Position gl_FragDepth"));
        return (is_user_variable(variable, Storage::local) || is_user_variable(variable, Storage::global)) &&
               variable.initialiser == none && variable.is_read() &&
               !shader_.has_qualifier(variable, tok::kw_shared);
    }

    void check_variables() {
        std::set<Index> unset, stale;
        for (const flow::Value& value : values()) {
            if (value.op != flow::Op::undefined || value.stage != shader_.stage || value.variable == none ||
                value.live_components == 0)
                continue;
            const bool is_output = shader_.variables[value.variable].storage == Storage::output;
            (is_output && value.statement != none ? stale : unset).insert(value.variable);
        }
        for (Index i = 0; i < shader_.variables.size(); ++i) {
            const Variable& variable = shader_.variables[i];
            if (!may_start_unset(variable))
                continue;
            if (const bool is_forgotten = is_forgotten_color(variable);
                is_forgotten || unset.contains(i) || values().empty())
                add({.kind = Hazard::Kind::unset, .node = i, .is_made_safe = true, .is_used = !is_forgotten});
            if (stale.contains(i))
                add({.kind = Hazard::Kind::stale_output, .node = i});
        }
    }

    const ShaderProgram& program_;
    const Shader& shader_;
    ConstantFolder constants_;
    std::vector<bool> is_in_branch_;       ///< For each token.
    std::map<Index, bool> is_result_used_; ///< The key is an expression.
    std::vector<Hazard> found_;
};

} // namespace

std::vector<Hazard> find_hazards(const ShaderProgram& program, const Shader& shader) {
    if (shader.syntax_error || shader.main == none || shader.functions[shader.main].body == none)
        return {};
    return HazardFinder(program, shader).run();
}

const Type& type_as_used(const Expression& operand) {
    return operand.conversion == Conversion::none ? operand.type : operand.expected;
}

} // namespace glibview::glsl
