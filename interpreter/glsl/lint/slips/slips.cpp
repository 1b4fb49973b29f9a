#include "glsl/lint/slips/slip_context.hpp"

namespace glibview::glsl::slips {
namespace {

/// The live values that the user's code computes or takes in.
std::vector<ValueId> values_to_check(const SlipContext& context) {
    // A function has values of its own for each call. The first few calls stand for the rest.
    constexpr int most_calls = 4;
    std::map<std::pair<scene::Stage, Index>, int> calls;
    std::vector<ValueId> values;
    for (ValueId id = 0; id < context.graph.values.size(); ++id) {
        const Value& value = context.graph[id];
        if (value.live_components == 0 || context.program.source.is_supplied[value.stage])
            continue;
        const bool is_computed = value.op == Op::shuffle || value.op == Op::operation || value.op == Op::call;
        if (value.op == Op::input || (is_computed && ++calls[{value.stage, value.expression}] <= most_calls))
            values.push_back(id);
    }
    return values;
}

} // namespace

std::vector<Slip> find_slips(const ShaderProgram& program, const SlipFacts& facts) {
    const auto is_users = [&](scene::Stage stage) {
        return program.shaders[stage] && !program.source.is_supplied[stage];
    };
    if (program.data_flow->values.empty() || std::ranges::none_of(scene::all_stages, is_users))
        return {};
    SlipContext context(program, facts);
    for (const auto check : {check_macros, check_lost_results, check_length_methods, check_angle_units})
        check(context);
    const std::vector<ValueId> candidates = values_to_check(context);
    for (const auto check :
         {check_integer_division, check_color_scale, check_texel_scale, check_atan, check_equality,
          check_lit_alpha, check_shadow_bias, check_negative_light, check_seam, check_mix}) {
        constexpr std::size_t most_of_a_kind = 3;
        const std::size_t limit = context.slips.size() + most_of_a_kind;
        for (std::size_t i = 0; i < candidates.size() && context.slips.size() < limit; ++i)
            check(context, candidates[i]);
    }
    check_repeated_ambient(context);
    return std::move(context.slips);
}

} // namespace glibview::glsl::slips
