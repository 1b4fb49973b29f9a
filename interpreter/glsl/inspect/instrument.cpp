#include "glsl/inspect/instrument.hpp"

#include "base/limits.hpp"
#include "glsl/inspect/planner.hpp"
#include "glsl/inspect/taps.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {

Result<Instrumented> instrument(const Program& program, const Variant& variant, int newest_version,
                                Purpose purpose) {
    Instrumented result;
    const auto edit = [&](const Shader& shader, Edits& edits) {
        result.plan = place_taps(shader, edits);
        if (result.plan.words <= limits::watched_numbers)
            define_taps(result.plan, purpose, edits);
    };
    result.program = rewrite(program, variant, newest_version, {true, edit});
    if (result.plan.words > limits::watched_numbers)
        return Failure{fmt::format("it has {} numbers to watch, and the limit is {}", result.plan.words,
                                   limits::watched_numbers)};
    return result;
}

Plan plan_of(const Program& program) {
    Plan plan;
    if (!program.failed)
        rewrite(program, {}, base_version,
                {true, [&](const Shader& shader, Edits& edits) { plan = place_taps(shader, edits); }});
    return plan;
}

bool can_discard(const Program& program) {
    if (!program.shaders[Stage::fragment])
        return false;
    const Shader& shader = *program.shaders[Stage::fragment];
    return std::ranges::any_of(shader.statements, [&](const Statement& statement) {
        return statement.kind == Statement::Kind::discard &&
               shader.functions[statement.function].is_reachable;
    });
}

} // namespace glibview::glsl
