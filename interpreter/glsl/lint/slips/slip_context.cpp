#include "glsl/lint/slips/slip_context.hpp"

#include "base/text.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"

#include <fmt/args.h>

namespace glibview::glsl::slips {
namespace {

/// Where a macro's tokens were typed, if that was in one piece.
std::optional<Location> place_in_macro(const Shader& shader, TokenRange range) {
    std::optional<Location> all;
    for (Index i = range.begin; i < range.end; ++i) {
        const auto one = shader.tokens[i].from_macro ? shader.spelling(shader.tokens[i]) : std::nullopt;
        if (!one)
            return std::nullopt;
        if (!all)
            all = Location{one->file, one->offset};
        const std::size_t end = all->end().offset;
        if (one->file != all->file || one->offset < end ||
            !trimmed(std::string_view(all->file->text()).substr(end, one->offset - end)).empty())
            return std::nullopt;
        all->length = one->end().offset - all->offset;
    }
    return all;
}

/// The components of `user` that come from the given components of its operand `from`.
ComponentMask carried_components(const flow::DataFlow& graph, const Value& user, ValueId from,
                                 ComponentMask components) {
    if (!user.is_copy())
        return graph[from].width() == user.width() ? components : user.all_components();
    ComponentMask carried = 0;
    for (int i = 0; i < user.width(); ++i) {
        if (user.operands[user.selectors[i].operand] == from)
            carried |= (components >> user.selectors[i].component & 1U) << i;
    }
    return carried;
}

} // namespace

Advice rewrite(const Shader& shader, TokenRange whole, std::string_view pattern,
               std::vector<TokenRange> parts) {
    if (parts.empty())
        parts = {whole};
    const auto in_macro = whole.end > whole.begin + 1 ? place_in_macro(shader, whole) : std::nullopt;
    FixBuilder fix(shader, "");
    fmt::dynamic_format_arg_store<fmt::format_context> texts;
    fmt::dynamic_format_arg_store<fmt::format_context> short_texts;
    for (const TokenRange part : parts) {
        constexpr std::size_t longest_quote = 60;
        const std::string text(in_macro ? place_in_macro(shader, part).value_or(*in_macro).text()
                                        : fix.quote(part));
        texts.push_back(text);
        short_texts.push_back(text.size() > longest_quote || text.find_first_of("\r\n") != std::string::npos
                                  ? std::string("...")
                                  : text);
    }
    const std::string text = fmt::vformat(pattern, texts);
    const std::string words = fmt::format("write '{}'", fmt::vformat(pattern, short_texts));
    return in_macro ? Advice{{{*in_macro, text}}, words} : advice_of(fix.replace(whole, text).build(), words);
}

Advice advice_of(const Fixes& fixes, std::string text) {
    return {fixes.empty() ? std::vector<TextEdit>() : fixes[0].edits, std::move(text)};
}

std::string operand_pattern(const Expression& part, int number) {
    return fmt::format(fmt::runtime(part.kind >= Kind::binary ? "({{{}}})" : "{{{}}}"), number);
}

SlipContext::SlipContext(const ShaderProgram& analysed, const SlipFacts& slip_facts)
    : SpaceContext(analysed, slip_facts.geometry), given(slip_facts),
      ranges(flow::estimate_ranges(graph, geometry, given.ranges)), is_lit(graph.values.size()) {
    for (ValueId id = 0; id < graph.values.size(); ++id)
        is_lit[id] = is_light_cosine(id);
    // The second sweep takes in what comes round a loop.
    for (int sweep = 0; sweep < 2; ++sweep) {
        for (ValueId id = 0; id < graph.values.size(); ++id)
            is_lit[id] = is_lit[id] ||
                         std::ranges::any_of(graph[id].operands, [&](ValueId one) { return is_lit[one]; });
    }
    for (const flow::Output& output : graph.outputs) {
        if (output.stage == scene::Stage::fragment && graph[output.value].width() >= 3)
            colors_.insert(output.value);
    }
}

Evidence& SlipContext::propose(const Code& code, const std::string& problem, const Advice& advice,
                               std::vector<RelatedPlace> related, const std::optional<Location>& place) {
    if (advice.edits.empty())
        return dropped_;
    const Location at = place.value_or(advice.edits[0].where);
    if (!places_.emplace(at.file.get(), at.offset).second)
        return dropped_;
    std::erase_if(related, [&](const RelatedPlace& other) {
        return !other.where.file || (other.where.file == at.file && other.where.line() == at.line());
    });
    std::string title = advice.text;
    title[0] = static_cast<char>(title[0] - 'a' + 'A');
    slips.push_back({{problem + "; " + advice.text,
                      at,
                      code,
                      Severity::warning,
                      std::move(related),
                      {{title, advice.edits}}}});
    return slips.back().evidence;
}

Advice SlipContext::rewrite_operand(ValueId id, std::size_t operand, std::string_view before,
                                    std::string_view after) const {
    return rewrite(shader(id), operand_tokens(id, operand), fmt::format("{}{{0}}{}", before, after));
}

ValueId SlipContext::origin(ValueId id) const {
    for (;;) {
        const Value& value = graph[id];
        const bool is_whole_copy = value.op == Op::read || value.op == Op::write ||
                                   value.op == Op::parameter ||
                                   (passes_on(id) && value.op != Op::shuffle && value.operands.size() == 1);
        if (!is_whole_copy)
            return id;
        id = value.operands[0];
    }
}

bool SlipContext::is_same(ValueId a, ValueId b, int depth) const {
    constexpr int deepest = 6;
    a = origin(a);
    b = origin(b);
    const Value& one = graph[a];
    const Value& other = graph[b];
    if (a == b || (constant(a) && constant(a) == constant(b)))
        return true;
    const auto is_same_selector = [](Value::Selector x, Value::Selector y) {
        return x.operand == y.operand && x.component == y.component;
    };
    return depth < deepest && one.op == other.op && one.op >= Op::shuffle && one.op != Op::opaque &&
           one.type == other.type && one.symbol == other.symbol &&
           graph.function_of(one) == graph.function_of(other) &&
           std::ranges::equal(one.selectors, other.selectors, is_same_selector) &&
           std::ranges::equal(one.operands, other.operands,
                              [&](ValueId x, ValueId y) { return is_same(x, y, depth + 1); });
}

std::optional<float> SlipContext::constant(ValueId id) const {
    return graph[id].width() == 1 && graph[id].dependencies == 0 ? ranges[id][0].number() : std::nullopt;
}

bool SlipContext::passes_on(ValueId id) const {
    return graph[id].is_copy() || graph[id].op == Op::merge || graph[id].op == Op::varying;
}

bool SlipContext::is_arithmetic(ValueId id) const {
    const auto is_of_matrix = [&](ValueId operand) { return is_matrix(graph[operand].type); };
    return graph[id].op == Op::operation && tok::arithmetic.contains(graph[id].symbol) &&
           std::ranges::none_of(graph[id].operands, is_of_matrix);
}

bool SlipContext::is_light_cosine(ValueId id) const {
    using flow::Heading;
    const Value& dot = graph[id];
    if (!calls(id, "dot") || dot.operands.size() != 2 || graph[dot.operands[0]].width() < 3)
        return false;
    // A ray marcher's normal comes from no attribute, so only its name shows what it is.
    const auto is_normal = [&](ValueId vector) {
        const auto is_normal_word = [](const std::string& word) {
            return is_one_of(word, "n nor norm normal");
        };
        return geometry[vector].role == flow::Role::normal ||
               (graph[vector].op == Op::read && geometry[vector].length != flow::Length::arbitrary &&
                std::ranges::any_of(words_of_name(shader(vector).variables[graph[vector].variable].name, ""),
                                    is_normal_word));
    };
    for (std::size_t side = 0; side < 2; ++side) {
        const flow::Geometry& one = geometry[dot.operands[side]];
        const flow::Geometry& other = geometry[dot.operands[1 - side]];
        if (one.heading == Heading::reflected && !is_normal(dot.operands[1 - side]))
            return true;
        const bool is_to_light = other.heading == Heading::light || other.heading == Heading::halfway ||
                                 (other.heading == Heading::unknown && other.role != flow::Role::tangent &&
                                  (other.is_fixed || other.length == flow::Length::unit));
        if (is_normal(dot.operands[side]) && is_to_light)
            return true;
    }
    return false;
}

const scene::Parameter* SlipContext::parameter_of(ValueId input) const {
    const auto found = given.parameters.find(graph[input].name);
    return graph[input].op == Op::input && found != given.parameters.end() ? found->second : nullptr;
}

std::string_view SlipContext::sampler_name(ValueId call) const {
    const Value& value = graph[call];
    if (value.op != Op::call || value.operands.size() < 2 || !sampler_of(graph[value.operands[0]].type))
        return {};
    return graph[origin(value.operands[0])].name;
}

ValueId SlipContext::write_to_color(ValueId start, ComponentMask components, ComponentMask wanted,
                                    const Carrier& goes_on, LightTests tests) const {
    struct Step {
        ValueId value;
        ComponentMask components;
        ValueId last_write;
    };
    constexpr std::size_t longest_walk = 300;
    std::map<ValueId, ComponentMask> seen;
    for (std::vector<Step> pending{{start, components, start}};
         !pending.empty() && seen.size() < longest_walk;) {
        const Step step = pending.back();
        pending.pop_back();
        if (colors_.contains(step.value) && (step.components & wanted) != 0)
            return step.last_write;
        for (const ValueId user : users[step.value]) {
            const ComponentMask carried =
                carried_components(graph, graph[user], step.value, step.components) &
                graph[user].live_components & ~seen[user];
            const bool is_tested =
                tests == LightTests::stop && graph[user].control != none && is_lit[graph[user].control];
            if (carried == 0 || is_tested || (!passes_on(user) && !goes_on(user, step.value)))
                continue;
            seen[user] |= carried;
            pending.push_back({user, carried, graph[user].op == Op::write ? user : step.last_write});
        }
    }
    return none;
}

const Statement* SlipContext::statement_around(const Shader& code, Index token,
                                               const std::function<bool(const Statement&)>& is_wanted) {
    const auto found = std::ranges::find_if(code.statements, [&](const Statement& statement) {
        return statement.tokens.contains(token) && is_wanted(statement);
    });
    return found == code.statements.end() ? nullptr : &*found;
}

} // namespace glibview::glsl::slips
