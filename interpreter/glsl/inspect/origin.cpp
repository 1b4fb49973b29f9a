#include "glsl/inspect/origin.hpp"

#include "glsl/inspect/causes.hpp"
#include "glsl/inspect/writes.hpp"
#include "glsl/syntax/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::glsl {
namespace {

bool has_flaw(const Lead& lead, Flaw flaw) {
    constexpr float darkest_seen = 1.F / 255;
    bool all = lead.components != 0;
    bool any = false;
    for (int i = 0; i < 4; ++i) {
        const float number = lead.event.value[i];
        if ((lead.components >> i & 1U) != 0) {
            all = all && (flaw == Flaw::zero ? number == 0 : number < darkest_seen);
            any = any || !std::isfinite(number);
        }
    }
    return flaw == Flaw::not_finite ? any : all;
}

/// The components of an operand that go into `components` of the whole.
Components share_of(const Shader& shader, const Expression& whole, std::size_t operand,
                    Components components) {
    const Type& type = shader.operand(whole, operand).type;
    const Components all = components_of(type);
    if (is_matrix(type) || is_matrix(whole.type))
        return all;
    if (whole.kind == Expression::Kind::member || whole.kind == Expression::Kind::index)
        return components_behind(shader, whole, components);
    if (whole.kind == Expression::Kind::constructor && !(whole.operands.size() == 1 && is_scalar(type))) {
        for (std::size_t earlier = 0; earlier < operand; ++earlier)
            components >>= static_cast<unsigned>(shader.operand(whole, earlier).type.rows);
        return components & all;
    }
    const bool mixes =
        std::ranges::any_of(whole.operands,
                            [&](Index other) { return is_matrix(shader.expressions[other].type); }) ||
        (whole.built_in && is_one_of(whole.built_in->name, "normalize cross reflect refract"));
    return mixes || type.rows != whole.type.rows ? all : components;
}

/// How an operation's result depends on an operand that is 0.
enum class Dependence { nothing, first, any, all };

Dependence dependence_of(const Shader& shader, const Expression& whole) {
    if (whole.built_in) {
        const std::string_view name = whole.built_in->name;
        if (is_one_of(name, "dot cross min"))
            return Dependence::any;
        if (is_one_of(name, "max mix"))
            return Dependence::all;
        return is_one_of(name,
                         "abs clamp pow sqrt length sin tan floor ceil fract round sign mod reflect radians")
                   ? Dependence::first
                   : Dependence::nothing;
    }
    if (whole.kind != Expression::Kind::binary && whole.kind != Expression::Kind::assignment)
        return whole.kind == Expression::Kind::increment ? Dependence::nothing : Dependence::all;
    tok::Kind symbol = shader.kind(whole.token);
    if (symbol != tok::equal && tok::assignments.contains(symbol))
        symbol = tok::compound_operator(symbol);
    return symbol == tok::star                                                   ? Dependence::any
           : symbol == tok::slash                                                ? Dependence::first
           : symbol == tok::plus || symbol == tok::minus || symbol == tok::equal ? Dependence::all
                                                                                 : Dependence::nothing;
}

/// Of a sum whose terms are all 0, the origin that most of them share; or else the likeliest slip.
Origin likeliest(std::vector<Origin> origins) {
    const auto rank = [&](const Origin& origin) {
        const auto shares = [&](const Origin& other) {
            return origin.name.empty()
                       ? other.where.file == origin.where.file && other.where.offset == origin.where.offset
                       : other.name == origin.name;
        };
        return std::pair(origin.kind == Origin::Kind::constant ? 0 : std::ranges::count_if(origins, shares),
                         origin.kind);
    };
    return std::move(*std::ranges::max_element(origins, {}, rank));
}

class Search {
public:
    explicit Search(std::span<const Witness> peers) : peers_(peers) {}

    /// The lead has the flaw.
    Origin follow(const Witness& run, const Lead& lead, Flaw flaw) {
        const Shader& shader = *run.shader;
        const Expression& expression = shader.expressions[lead.event.site];
        if (flaw == Flaw::dark && has_flaw(lead, Flaw::zero))
            flaw = Flaw::zero;
        if (--steps_left_ < 0)
            return origin_in_operation(shader, lead.event, {});
        if (expression.use != none) {
            auto earlier =
                follow(run, portion_of(shader, expression, lead.components), lead.event.moment, flaw);
            Origin origin = earlier ? std::move(*earlier) : origin_in_variable(shader, lead.event);
            if (origin.kind == Origin::Kind::constant && origin.advice.empty())
                origin.advice = why_unchanged(run, expression, origin.where);
            return origin;
        }
        if (expression.function != none) {
            const auto result = run.recall(Question::result_of(expression.function), lead.event.moment);
            if (result && has_flaw({*result, lead.components}, flaw))
                return follow(run, {*result, lead.components}, flaw);
        }
        return follow_operation(run, lead, flaw);
    }

    std::optional<Origin> follow(const Witness& run, const Portion& portion, int before, Flaw flaw) {
        if (const auto write =
                find_write(run, portion, before, [&](const Lead& lead) { return has_flaw(lead, flaw); }))
            return follow(run, *write, flaw);
        const std::optional<Portion> output = portion_feeding(*run.shader, portion);
        if (!output)
            return std::nullopt;
        for (const Witness& feeder : run.feeders()) {
            if (auto origin = follow(feeder, *output, end_of_run, flaw))
                return origin;
        }
        return std::nullopt;
    }

private:
    using Operands = std::vector<std::optional<Event>>;

    /// Nothing for the target of an assignment, and for a branch that was not taken.
    static Operands recall_operands(const Witness& run, const Event& whole) {
        const Expression& expression = run.shader->expressions[whole.site];
        Operands operands(expression.is_runtime ? expression.operands.size() : 0);
        for (std::size_t i = expression.kind == Expression::Kind::assignment ? 1 : 0; i < operands.size();
             ++i)
            operands[i] = run.recall(Question::value_of(expression.operands[i]), whole.moment);
        if (expression.kind == Expression::Kind::ternary && !operands.empty() && operands[0])
            operands[std::exchange(operands[0], std::nullopt)->value.x != 0 ? 2 : 1].reset();
        return operands;
    }

    Origin follow_operation(const Witness& run, const Lead& lead, Flaw flaw) {
        const Shader& shader = *run.shader;
        const Expression& whole = shader.expressions[lead.event.site];
        const Operands operands = recall_operands(run, lead.event);
        std::vector<Lead> leads;
        for (std::size_t i = 0; i < operands.size(); ++i) {
            if (const Components share = share_of(shader, whole, i, lead.components);
                operands[i] && share != 0)
                leads.push_back({*operands[i], share});
        }
        // max() and a comparison turn a NaN into 0.
        for (const Lead& operand : leads) {
            if (has_flaw(operand, Flaw::not_finite))
                return follow(run, operand, Flaw::not_finite);
        }
        std::vector<Origin> origins;
        if (flaw != Flaw::not_finite)
            origins = follow_dark_operands(run, whole, leads, flaw);
        const bool is_compound =
            whole.kind == Expression::Kind::assignment && shader.kind(whole.token) != tok::equal;
        if (is_compound && (origins.empty() || dependence_of(shader, whole) == Dependence::all)) {
            const Portion target = portion_of(shader, shader.operand(whole, 0), lead.components);
            const auto write = find_write(run, target, lead.event.moment, [](const Lead&) { return true; });
            if (write && has_flaw(*write, flaw) && (origins.empty() || steps_left_ > steps_to_spare))
                origins.push_back(follow(run, *write, flaw));
        }
        if (!origins.empty())
            return likeliest(std::move(origins));
        Origin origin = origin_in_operation(shader, lead.event, operands);
        if (flaw == Flaw::not_finite)
            add_source_of_zero(run, whole, leads, origin);
        return origin;
    }

    std::vector<Origin> follow_dark_operands(const Witness& run, const Expression& whole,
                                             std::vector<Lead> leads, Flaw flaw) {
        const Shader& shader = *run.shader;
        const Dependence dependence = dependence_of(shader, whole);
        if (whole.calls("mix") && leads.size() == 3) { // An end that has no weight doesn't count.
            const float weight = leads.back().event.value.x;
            leads = weight == 0   ? std::vector{leads[0]}
                    : weight == 1 ? std::vector{leads[1]}
                                  : std::vector{leads[0], leads[1]};
        }
        if (dependence == Dependence::first)
            std::erase_if(leads, [&](const Lead& lead) { return lead.event.site != whole.operands[0]; });
        // A vector that points away is not itself at fault.
        const bool takes_dark =
            flaw == Flaw::dark && !whole.built_in && shader.kind(whole.token) != tok::minus;
        const Flaw wanted = takes_dark ? Flaw::dark : Flaw::zero;
        const std::size_t sound =
            std::erase_if(leads, [&](const Lead& lead) { return !has_flaw(lead, wanted); });
        if (leads.empty() || dependence == Dependence::nothing ||
            (dependence == Dependence::all && sound > 0))
            return {};
        if (dependence == Dependence::any)
            return {follow_factor(run, leads, wanted)};
        std::vector<Origin> origins;
        for (const Lead& lead : leads) {
            if (origins.empty() || steps_left_ > steps_to_spare)
                origins.push_back(follow(run, lead, wanted));
        }
        return origins;
    }

    Origin follow_factor(const Witness& run, std::span<const Lead> factors, Flaw flaw) {
        const auto is_everywhere = [&](const Lead& factor) {
            return std::ranges::all_of(peers_, [&](const Witness& peer) {
                const auto seen = peer.shader == run.shader
                                      ? peer.recall(Question::value_of(factor.event.site), end_of_run)
                                      : std::nullopt;
                return !seen || has_flaw({*seen, factor.components}, flaw);
            });
        };
        const auto everywhere = std::ranges::find_if(factors, is_everywhere);
        Origin origin = follow(run, everywhere == factors.end() ? factors[0] : *everywhere, flaw);
        if (everywhere != factors.end() && has_flaw(*everywhere, Flaw::zero)) {
            const Expression& factor = run.shader->expressions[everywhere->event.site];
            if (factor.use != none)
                origin.factor = run.shader->text(factor.tokens);
        }
        return origin;
    }

    /// normalize(0) and 0 / 0 are seldom the slip itself.
    void add_source_of_zero(const Witness& run, const Expression& whole, std::span<const Lead> leads,
                            Origin& origin) {
        if (leads.empty() || (whole.built_in && !whole.calls("normalize")) ||
            !has_flaw(leads.back(), Flaw::zero))
            return;
        const Origin zero = follow(run, leads.back(), Flaw::zero);
        if (zero.where.file != origin.where.file || zero.where.line() != origin.where.line() ||
            !zero.name.empty())
            origin.cause +=
                fmt::format(". That 0 is from {}, where {}", file_and_line(zero.where), zero.cause);
    }

    static constexpr int steps_to_spare = 60; ///< For reaching an end, once no more branches are followed.

    std::span<const Witness> peers_;
    int steps_left_ = 3 * steps_to_spare;
};

/// Goes back from a position, through the matrices that were applied, to the point that they were given.
class PointSearch {
public:
    explicit PointSearch(Components zeros) : zeros_(zeros) {}

    std::optional<Origin> follow(const Witness& run, const Portion& portion, int before) {
        if (const auto write = find_write(run, portion, before, [](const Lead&) { return true; }))
            return follow(run, write->event);
        const std::optional<Portion> output = portion_feeding(*run.shader, portion);
        const std::vector<Witness> feeders = output ? run.feeders() : std::vector<Witness>();
        if (!output || feeders.empty())
            return std::nullopt;
        return follow(feeders[0], *output, end_of_run);
    }

private:
    std::optional<Origin> follow(const Witness& run, const Event& event) {
        using enum Expression::Kind;
        const Shader& shader = *run.shader;
        const Expression& value = shader.expressions[event.site];
        if (--steps_left_ < 0 || value.type != Type{BaseType::float_, 4})
            return std::nullopt;
        if (is_transformed_ && has_flaw({event, zeros_}, Flaw::zero))
            return Search({}).follow(run, Lead{event, zeros_}, Flaw::zero);
        if (value.use != none)
            return follow(run, portion_of(shader, value, zeros_), event.moment);
        const bool is_product = value.kind == binary && is_matrix(shader.operand(value, 0).type);
        is_transformed_ = is_transformed_ || is_product;
        const auto earlier = is_product || value.kind == assignment || value.kind == group
                                 ? run.recall(Question::value_of(value.operands.back()), event.moment)
                             : value.function != none
                                 ? run.recall(Question::result_of(value.function), event.moment)
                                 : std::nullopt;
        return earlier ? follow(run, *earlier) : std::nullopt;
    }

    Components zeros_;
    bool is_transformed_ = false;
    int steps_left_ = 32;
};

} // namespace

std::optional<Origin> find_origin(std::span<const Witness> runs, Index output, Components components,
                                  Flaw flaw) {
    if (runs.empty() || output == none)
        return std::nullopt;
    return Search(runs.subspan(1)).follow(runs[0], Portion{output, nullptr, components}, end_of_run, flaw);
}

std::optional<Origin> find_origin_in_point(const Witness& run, Components components) {
    const auto position = run.shader->built_ins.find("gl_Position");
    if (position == run.shader->built_ins.end())
        return std::nullopt;
    return PointSearch(components).follow(run, Portion{position->second, nullptr, components}, end_of_run);
}

Location last_write(const Witness& run, Index variable) {
    const auto write = variable == none ? std::nullopt : run.recall(Question::write_to(variable), end_of_run);
    return write ? run.shader->where(run.shader->expressions[write->site].tokens) : Location();
}

} // namespace glibview::glsl
