#pragma once

#include "glsl/lint/slips/slip_context.hpp"

// Results that never reach the picture. Correct code is full of those, so one is proposed only if a slider is
// lost with it, or if the code shows where it was meant to go. Private to lint/slips/.
namespace glibview::glsl::slips {

/// The sliders that do nothing, by the statement at which each one's effect ends.
class LostControls {
public:
    explicit LostControls(SlipContext& context);

    bool has_any(ValueId value) const;
    /// Proposes a slip. The controls that are lost at the statements of `lost` are named in its message.
    void propose(std::span<const ValueId> lost, const Code& code, std::string problem, const Advice& advice,
                 std::vector<RelatedPlace> related, const Location& place);
    /// Proposes the controls that no slip has accounted for. These have no fix.
    void propose_rest();

private:
    struct Loss {
        ValueId last;
        std::vector<const scene::Parameter*> controls;
    };
    using Place = std::pair<scene::Stage, Index>;

    Place place_of(ValueId value) const {
        return {context_.graph[value].stage, context_.graph[value].statement};
    }

    SlipContext& context_;
    std::map<Place, Loss> losses_;
};

/// The assignment that makes a `write`, or null for an initialiser or an `out` argument.
const Expression* assignment_of(const SlipContext& context, ValueId write);

const Variable& variable_of(const SlipContext& context, ValueId value);

// Each of these proposes one kind of loss. Those that take a write return whether they have explained it.
void check_shadowing(SlipContext& context, LostControls& controls, std::set<ValueId>& unused);
void check_overwriting_loop(SlipContext& context, ValueId write);
bool check_overwritten(SlipContext& context, LostControls& controls, ValueId write);

} // namespace glibview::glsl::slips
