#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/lint/slips/slips.hpp"
#include "glsl/lint/spaces/space_context.hpp"

#include <fmt/format.h>

#include <algorithm>

// What the checks for slips share. Private to lint/slips/.
namespace glibview::glsl::slips {

using flow::ComponentMask;
using flow::Interval;
using flow::Op;
using flow::Value;
using flow::ValueId;
using Kind = Expression::Kind;

inline constexpr ComponentMask rgb_components = 7;
inline constexpr ComponentMask alpha_component = 8;

/// An edit, with the words that tell the user to make it.
struct Advice {
    std::vector<TextEdit> edits; ///< Empty if the text can't be edited safely.
    std::string text;            ///< For example "write 'radians(uAngle)'".
};

/// Replaces `whole` by a pattern such as "pow({0}, {1})", which is filled in with the text of `parts`, or
/// else of `whole`. If one macro's body holds all of it, the edit is made there.
Advice rewrite(const Shader& shader, TokenRange whole, std::string_view pattern,
               std::vector<TokenRange> parts = {});
/// The edits of the first of `fixes`.
Advice advice_of(const Fixes& fixes, std::string text);
/// "{0}" for the part of that number, in brackets unless the expression is a name, a call or the like.
std::string operand_pattern(const Expression& part, int number = 0);

class SlipContext : public spaces::SpaceContext {
public:
    SlipContext(const ShaderProgram& analysed, const SlipFacts& slip_facts);

    const SlipFacts& given;
    std::vector<flow::Range> ranges;
    std::vector<bool> is_lit; ///< For each value, whether it is computed from a light's cosine.
    std::vector<Slip> slips;

    /// Adds a slip at `place`, or else at the advice's first edit. Returns its evidence, to be filled in. The
    /// slip is dropped if there is no edit, or if that place has one already.
    Evidence& propose(const Code& code, const std::string& problem, const Advice& advice,
                      std::vector<RelatedPlace> related, const std::optional<Location>& place = std::nullopt);

    /// The tokens of an operand of an operator or a call.
    TokenRange operand_tokens(ValueId id, std::size_t operand) const {
        return shader(id).operand(expression(id), operand).tokens;
    }
    /// Puts text before and after an operand.
    Advice rewrite_operand(ValueId id, std::size_t operand, std::string_view before,
                           std::string_view after) const;

    /// Counts one search of the whole program, and returns false once there have been too many. That keeps
    /// the time linear, however long a shader is.
    bool may_search() { return ++searches_ * graph.values.size() < most_search_steps; }

    /// The value that a value is a plain copy of, through variables, parameters and stages.
    ValueId origin(ValueId id) const;
    /// True if two values are computed in the same way from the same things.
    bool is_same(ValueId a, ValueId b, int depth = 0) const;
    /// The number that a scalar has whatever the scene says.
    std::optional<float> constant(ValueId id) const;
    bool passes_on(ValueId id) const;
    bool is_arithmetic(ValueId id) const;
    /// True for the dot product of a normal and the direction to a light, or for that of a highlight.
    bool is_light_cosine(ValueId id) const;
    /// The file's value for the uniform that an `input` stands for, or null.
    const scene::Parameter* parameter_of(ValueId input) const;
    /// The name of the uniform that a call reads as a texture. It is empty for any other value.
    std::string_view sampler_name(ValueId call) const;

    /// What a walk does where a test of the light, such as `if (d > 0.)`, chooses between values.
    enum class LightTests { pass, stop };
    /// Whether a value goes on in its user, from the operand `from`.
    using Carrier = std::function<bool(ValueId user, ValueId from)>;
    /// Follows some components of a value through copies, and through the users that `goes_on` allows.
    /// Returns the write that puts them into the `wanted` components of the fragment's colour, or none.
    ValueId write_to_color(ValueId start, ComponentMask components, ComponentMask wanted,
                           const Carrier& goes_on, LightTests tests = LightTests::pass) const;

    /// The innermost statement of which `is_wanted` holds, and that contains the token. It may be null.
    static const Statement* statement_around(const Shader& code, Index token,
                                             const std::function<bool(const Statement&)>& is_wanted);

private:
    static constexpr std::size_t most_search_steps = 2'000'000;

    std::size_t searches_ = 0;
    std::set<std::pair<const SourceFile*, std::size_t>> places_;
    std::set<ValueId> colors_;
    Evidence dropped_;
};

/// True if these are the red, green and blue of a colour that runs up to 255.
bool is_out_of_255(std::span<const double> rgb);

// Each of these looks at the whole program.
void check_macros(SlipContext& context);
void check_lost_results(SlipContext& context);
void check_length_methods(SlipContext& context);
void check_angle_units(SlipContext& context);
void check_repeated_ambient(SlipContext& context);

// Each of these looks at one live value.
void check_integer_division(SlipContext& context, ValueId id);
void check_equality(SlipContext& context, ValueId id);
void check_atan(SlipContext& context, ValueId id);
void check_color_scale(SlipContext& context, ValueId id);
void check_texel_scale(SlipContext& context, ValueId id);
void check_mix(SlipContext& context, ValueId id);
void check_negative_light(SlipContext& context, ValueId id);
void check_lit_alpha(SlipContext& context, ValueId id);
void check_seam(SlipContext& context, ValueId id);
void check_shadow_bias(SlipContext& context, ValueId id);

} // namespace glibview::glsl::slips
