#include "glsl/lint/checks.hpp"
#include "glsl/semantics/fragment_outputs.hpp"

// A value that nothing sets happens to be of use on some drivers, and is garbage on others.
namespace glibview::glsl {
namespace {

/// For each variable, the first token that gives it a value without building on its last, as `+=` does.
std::vector<Index> find_starts(const Shader& shader) {
    const std::vector<Use>& uses = shader.uses;
    std::vector<bool> builds(uses.size());
    for (const Expression& change : shader.expressions) {
        if (change.kind != Expression::Kind::assignment && change.kind != Expression::Kind::increment)
            continue;
        const Index target = shader.operand(change, 0).use;
        for (Index i = target; i < uses.size() && uses[i].token < change.tokens.end; ++i) {
            if (uses[i].reads && uses[i].variable == uses[target].variable)
                builds[target] = true;
        }
    }
    std::vector<Index> starts(shader.variables.size(), none);
    for (Index i = 0; i < uses.size(); ++i) {
        if (uses[i].writes && !builds[i])
            starts[uses[i].variable] = std::min(starts[uses[i].variable], uses[i].token);
    }
    return starts;
}

/// For each token, whether it is in a loop, where what is written later may have run earlier.
std::vector<bool> find_looped(const Shader& shader) {
    std::vector<bool> looped(shader.tokens.size());
    for (const Statement& loop : shader.statements) {
        if (loop.is_loop())
            std::fill(looped.begin() + loop.tokens.begin, looped.begin() + loop.tokens.end, true);
    }
    return looped;
}

void warn_of_unset(const Review& review, const Variable& variable, std::string_view when) {
    if (review.diagnostics.is_full(Severity::warning))
        return;
    std::string advice = describe_hiding(review.shader, variable);
    if (advice.empty())
        advice = variable.storage == Storage::global && !variable.is_written()
                     ? "should it be a 'uniform' or an 'in'?"
                     : "give it one where it is declared";
    review.warn("unset-variable"_code, variable.first_read,
                "'{}' is read {} given a value, so it is taken as 0; {}", variable.name, when, advice);
}

} // namespace

void check_unset_values(const Review& review) {
    const Shader& shader = review.shader;
    if (may_miss_writes(shader))
        return;
    const std::vector<Index> starts = find_starts(shader);
    const std::vector<bool> looped = find_looped(shader);
    for (Index i = 0; i < shader.variables.size(); ++i) {
        const Variable& variable = shader.variables[i];
        if (!starts_undefined(shader, variable))
            continue;
        if (starts[i] == none)
            warn_of_unset(review, variable, "but never");
        else if (variable.storage == Storage::local && variable.first_read < starts[i] &&
                 !looped[variable.first_read])
            warn_of_unset(review, variable, "before it is");
    }
    if (shader.stage != Stage::fragment)
        return;
    if (const auto unset = find_unset_alpha(shader, fragment_outputs(shader).first))
        review.warn("unset-alpha"_code, unset->shader->where(unset->token),
                    "the alpha of '{0}{1}' is never written, so it is taken as 1; add '{0}{1}.a = 1.;'",
                    unset->variable->name, unset->variable->type.array_size == 0 ? "" : "[0]");
}

} // namespace glibview::glsl
