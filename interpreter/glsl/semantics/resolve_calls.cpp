#include "glsl/semantics/resolver.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// The cost of converting the arguments to a signature's parameters, or nothing if they don't fit. Overload
/// resolution takes the lowest.
std::optional<int> cost_of_call(const Signature& signature, std::span<const Type> arguments) {
    // Fewer conversions win, and then milder ones. Tolerated conversions are the last resort.
    constexpr int any_conversion = 10;
    constexpr int splat = 1000;
    if (signature.parameters.size() != arguments.size())
        return std::nullopt;
    int cost = 0;
    bool has_generic_vector = false;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const auto& [type, passing, is_generic] = signature.parameters[i];
        const auto [from, to] = passing == ParameterDirection::out ? std::pair(type, arguments[i])
                                                                   : std::pair(arguments[i], type);
        const Conversion conversion = conversion_between(from, to);
        const bool is_splat =
            conversion == Conversion::tolerated_splat && is_generic && passing == ParameterDirection::in;
        if (conversion > Conversion::implicit && !is_splat)
            return std::nullopt;
        has_generic_vector = has_generic_vector || (is_generic && is_vector(from));
        cost += is_splat ? splat : 0;
        if (conversion != Conversion::none && from.base != to.base)
            cost += any_conversion + (from.base == BaseType::float_ ? 0
                                      : to.base == BaseType::float_ ? 1
                                                                    : 2);
    }
    return cost < splat || has_generic_vector ? std::optional(cost) : std::nullopt;
}

/// The best signature so far in overload resolution. The first wins a tie.
struct BestFit {
    std::span<const Type> arguments;
    std::optional<Signature> signature;
    int cost = std::numeric_limits<int>::max();
    bool is_ambiguous = false; ///< True if an equally good signature has another result type.

    bool offer(const Signature& other) {
        const int its = cost_of_call(other, arguments).value_or(-1);
        if (its < 0 || its > cost)
            return false;
        is_ambiguous = its == cost && (is_ambiguous || !signature || other.result != signature->result);
        if (its == cost)
            return false;
        signature = other;
        cost = its;
        return true;
    }
};

} // namespace

void Resolver::resolve_call(Expression& call) {
    const std::string_view name = shader_.text(call.token);
    std::vector<Type> arguments;
    for (const Index argument : call.operands)
        arguments.push_back(shader_.expressions[argument].type);
    const bool is_typed = std::ranges::count(arguments, BaseType::unknown, &Type::base) == 0;

    BestFit best{arguments};
    const auto named = overloads_.find(name);
    const Indices overloads = named == overloads_.end() ? Indices() : named->second;
    for (const Index overload : overloads)
        call.function = best.offer(shader_.functions[overload].signature) ? overload : call.function;

    // Since 1.30 a user's function no longer hides the built-in ones of its name, so it must fit as well.
    const BuiltInFunction* built_in = find_built_in_function(name);
    if (built_in &&
        (!best.signature || (is_typed && shader_.language_version() >= std::max(built_in->since, 130)))) {
        for (const Signature& signature : built_in->signatures_for(arguments))
            call.function = best.offer(signature) ? none : call.function;
    }
    if (!best.signature && !built_in && !overloads.empty()) {
        // Keeping a wrong overload lets lint explain the error.
        call.function = overloads.front();
        best.signature = shader_.functions[call.function].signature;
    }
    call.built_in = call.function == none ? built_in : nullptr;
    call.is_runtime = call.is_runtime || call.function != none || (built_in && !built_in->is_foldable);
    if ((call.function != none || built_in) && find_symbol(name))
        shader_.shadowed_calls.push_back(call.token);

    if (best.signature && (is_typed || !best.is_ambiguous)) {
        const bool is_old_shadow = call.built_in && name.starts_with("shadow");
        call.type = is_old_shadow ? Type{BaseType::float_, 4} : best.signature->result;
    }
    if (best.signature)
        pass_arguments(call, *best.signature, is_typed);
    for (const Index argument : best.signature || built_in ? Indices() : call.operands) {
        if (const Index use = shader_.expressions[argument].use; use != none)
            mark_perhaps_written(use);
    }
    if (call.calls("ftransform") && shader_.stage == scene::Stage::vertex) {
        mention(*find_built_in("gl_ModelViewProjectionMatrix", scene::Stage::vertex), call.token);
        mention(*find_built_in("gl_Vertex", scene::Stage::vertex), call.token);
    }
}

/// Unless it `is_certain`, the signature is only one of those that might be meant.
void Resolver::pass_arguments(const Expression& call, const Signature& signature, bool is_certain) {
    for (std::size_t i = 0; i < std::min(call.operands.size(), signature.parameters.size()); ++i) {
        const Signature::Parameter& parameter = signature.parameters[i];
        if (parameter.direction == ParameterDirection::out ||
            parameter.direction == ParameterDirection::inout)
            mark_written(call.operands[i], parameter.direction == ParameterDirection::inout);
        else if (is_certain)
            expect(call.operands[i], parameter.type, ValueContext::argument);
    }
}

} // namespace glibview::glsl
