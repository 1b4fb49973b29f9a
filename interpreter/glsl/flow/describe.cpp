#include "glsl/flow/describe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl::flow {
namespace {

bool covers(const Location& outer, const Location& inner) {
    return outer.file->path() == inner.file->path() && outer.offset <= inner.offset &&
           inner.end().offset <= outer.end().offset;
}

/// The values of what `where` names in one stage: one for each call, and for each leaf.
std::vector<ValueId> values_at(const DataFlow& flow, const Shader& shader, const Location& where) {
    const auto declares = [&](const Variable& variable) {
        return !variable.built_in && variable.token != none && covers(shader.where(variable.token), where);
    };
    const auto declared = std::ranges::find_if(shader.variables, declares);
    // An operand comes before what it is part of, so the first expression that covers is the smallest.
    const auto smallest = std::ranges::find_if(
        shader.expressions, [&](const Expression& one) { return covers(shader.where(one.tokens), where); });
    Index variable = none;
    Index expression = none;
    if (declared != shader.variables.end())
        variable = static_cast<Index>(declared - shader.variables.begin());
    else if (smallest != shader.expressions.end())
        expression =
            static_cast<Index>(&shader.ungrouped(static_cast<Index>(smallest - shader.expressions.begin())) -
                               shader.expressions.data());

    std::vector<ValueId> found;
    const auto collect = [&](const auto& is_wanted) {
        for (ValueId id = 0; id < flow.values.size(); ++id) {
            if (flow[id].stage == shader.stage && is_wanted(flow[id]))
                found.push_back(id);
        }
    };
    if (variable != none) {
        // A declaration with no value of its own stands for all that the variable is given.
        collect([&](const Value& value) {
            return value.variable == variable && value.op != Op::undefined && value.expression == none;
        });
        if (found.empty())
            collect([&](const Value& value) { return value.variable == variable && value.op == Op::write; });
    }
    // The name of a target, a structure or an array has no value apart from the access that it starts.
    for (; found.empty() && expression != none; expression = shader.expressions[expression].parent) {
        collect([&](const Value& value) { return value.expression == expression && value.op == Op::write; });
        if (found.empty())
            collect([&](const Value& value) { return value.expression == expression; });
        if (shader.expressions[expression].use == none)
            break;
    }
    return found;
}

std::string matrix_sentence(const Geometry& matrix) {
    std::string text;
    if (matrix.from != Space::unknown)
        text += fmt::format(" from {} space", to_string(matrix.from));
    if (matrix.to != Space::unknown)
        text += fmt::format(" to {} space", to_string(matrix.to));
    const bool is_for_normals = matrix.is_for_normals && matrix.from == Space::model;
    return text.empty()
               ? ""
               : fmt::format("A matrix that takes {}{}.", is_for_normals ? "normals" : "vectors", text);
}

std::string vector_sentences(const Geometry& vector) {
    if (vector.is_texel)
        return vector.role == Role::normal ? "A normal map's color, which is from 0 to 1." : "";
    if (vector.spaces.empty() && vector.role == Role::unknown && vector.sense == 0)
        return vector.length == Length::unit && !vector.is_fixed ? "A vector of unit length." : "";
    std::string text = "A" + noun_phrase(vector).substr(1) + ".";
    if (vector.role != Role::point) {
        constexpr std::array lengths{" It has unit length.",
                                     " It had unit length at the vertices, so it is shorter between them.",
                                     "", " It has not been normalized."};
        text += lengths[static_cast<std::size_t>(vector.length)];
    }
    if (const std::string_view heading = heading_phrase(vector); !heading.empty())
        text += fmt::format(" {} {}.", vector.role == Role::point ? "As a direction, it points" : "It points",
                            heading);
    return text;
}

std::string state_sentence(const Value& value, ComponentMask always, ComponentMask ever) {
    const ComponentMask all = value.all_components();
    const ComponentMask missing = all & ~(ever == all ? always : ever);
    if (missing == 0)
        return "";
    std::string letters;
    for (int i = 0; i < value.width(); ++i)
        letters += (missing >> i & 1U) != 0 ? std::string(1, "xyzw"[i]) : "";
    const std::string subject = missing == all ? "It" : fmt::format("Its '.{}'", letters);
    return fmt::format("{} has no value here{}.", subject, ever == all ? " on some paths" : "");
}

std::string dependency_sentence(const DataFlow& flow, std::span<const ValueId> values) {
    constexpr std::size_t most_named = 8;
    std::vector<std::string> names;
    for (const ValueId input : inputs_of(flow, values)) {
        if (std::ranges::count(names, flow[input].name) == 0 && names.size() <= most_named)
            names.push_back(flow[input].name);
    }
    const Value& first = flow[values[0]];
    if (names.empty() || first.op == Op::input ||
        (first.op == Op::read && flow[first.operands[0]].op == Op::input))
        return "";
    const std::string last = names.size() > most_named ? "more" : names.back();
    names.pop_back();
    return fmt::format("It depends on {}{}{}.", fmt::join(names, ", "), names.empty() ? "" : " and ", last);
}

} // namespace

std::string noun_phrase(const Geometry& vector) {
    constexpr std::array nouns{"vector", "point", "direction", "normal", "tangent"};
    std::vector<std::string_view> spaces;
    for (const Space space : vector.spaces.list())
        spaces.push_back(to_string(space));
    std::string text = fmt::format("a {}", nouns[static_cast<std::size_t>(vector.role)]);
    if (!spaces.empty())
        text += fmt::format(" in {} space", fmt::join(spaces, " or "));
    return vector.is_divided && vector.spaces == Space::clip ? text + ", after the division by w" : text;
}

std::string_view heading_phrase(const Geometry& direction) {
    constexpr std::array<std::array<std::string_view, 2>, 8> phrases{
        {{"", ""},
         {"out of the surface", "into the surface"},
         {"towards the light", "away from the light"},
         {"towards the eye", "away from the eye"},
         {"towards the origin", "away from the origin"},
         {"halfway between the light and the eye", "away from both the light and the eye"},
         {"along a reflected ray", "into the surface, against a reflected ray"},
         {"out of the surface, against a refracted ray", "along a refracted ray"}}};
    return direction.sense == 0
               ? ""
               : phrases[static_cast<std::size_t>(direction.heading)][direction.sense < 0 ? 1 : 0];
}

std::string Description::text() const {
    std::vector<std::string_view> sentences{geometry, state, dependencies, use};
    std::erase(sentences, "");
    return fmt::to_string(fmt::join(sentences, " "));
}

Description describe(const DataFlow& flow, const SceneFacts& facts, const Location& where) {
    return describe(flow, infer_geometry(flow, facts), where);
}

Description describe(const DataFlow& flow, const std::vector<Geometry>& geometry, const Location& where) {
    std::vector<ValueId> values;
    for (const Shader* shader : flow.shaders.items) {
        if (shader && where.line() > 0 && values.empty())
            values = values_at(flow, *shader, where);
    }
    if (values.empty())
        return {};
    const Value& first = flow[values[0]];
    Geometry all = geometry[values[0]];
    ComponentMask always = first.all_components();
    ComponentMask ever = 0;
    ComponentMask read = 0;
    ComponentMask live = 0;
    for (const ValueId id : values) {
        const Value& value = flow[id];
        all = joined(all, geometry[id]);
        always &= value.always_set();
        ever |= value.ever_set();
        read |= value.op == Op::write ? value.read_components & value.accessed : 1;
        live |= value.op == Op::write ? value.live_components & value.accessed : value.live_components;
    }
    Description description{.dependencies = dependency_sentence(flow, values)};
    // The members of a structure have nothing in common to describe.
    if (std::ranges::all_of(values, [&](ValueId id) { return flow[id].type == first.type; })) {
        description.geometry = is_matrix(first.type) ? matrix_sentence(all)
                               : first.width() >= 3  ? vector_sentences(all)
                                                     : "";
        description.state = state_sentence(first, always, ever);
    }
    if (live == 0 && first.type.base != BaseType::void_)
        description.use = read == 0 ? "This value is never read." : "It does not affect the picture.";
    return description;
}

} // namespace glibview::glsl::flow
