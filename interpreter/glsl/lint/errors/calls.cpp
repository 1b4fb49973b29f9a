#include "base/text.hpp"
#include "glsl/lint/errors/explain_error.hpp"
#include "glsl/lint/hints.hpp"
#include "glsl/syntax/keywords.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

std::string listed(const std::vector<Type>& types) {
    std::string text;
    for (const Type& type : types)
        text += (text.empty() ? "" : ", ") + to_string(type);
    return text;
}

bool is_misfit(const Expression& argument) {
    return argument.conversion == Conversion::impossible;
}

/// The constructor of an array or a structure takes one argument for each element.
std::optional<ErrorExplanation> check_element_count(const Expression& call, std::size_t given) {
    const TypeDefinition* structure = call.type.array_size == 0 ? structure_of(call.type) : nullptr;
    const std::size_t wanted =
        structure ? structure->members.size() : static_cast<std::size_t>(std::max(call.type.array_size, 0));
    if (wanted == 0 || wanted == given)
        return std::nullopt;
    return ErrorExplanation{call.tokens, fmt::format("{} needs {}, not {}", with_article(call.type),
                                                     counted(wanted, "value"), given)};
}

std::optional<ErrorExplanation> check_out_arguments(const Shader& shader, const Expression& call) {
    const Function& called = shader.functions[call.function];
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
        const Signature::Parameter& parameter = called.signature.parameters[i];
        const Expression& argument = shader.operand(call, i);
        if (parameter.direction == ParameterDirection::in)
            continue;
        if (conversion_between(parameter.type, argument.type) > Conversion::implicit)
            return ErrorExplanation{argument.tokens,
                                    fmt::format("'{}' writes {} here, but this is {}", called.name,
                                                with_article(parameter.type), with_article(argument.type))};
        if (auto explanation = explain_write_error(shader, argument))
            return explanation;
    }
    return std::nullopt;
}

std::optional<ErrorExplanation> check_constructor(const Expression& call, const std::vector<Type>& given) {
    if (!is_numeric(call.type))
        return check_element_count(call, given.size());
    if (given.empty() || !std::ranges::all_of(given, is_numeric))
        return ErrorExplanation{call.tokens, fmt::format("{} is made from numbers, not from ({})",
                                                         with_article(call.type), listed(given))};
    if (given.size() == 1 && !is_vector(given[0]))
        return std::nullopt;
    int count = 0;
    for (const Type& type : given)
        count += type.components();
    // The last argument may have components to spare.
    const int wanted = call.type.components();
    if (count >= wanted && count - given.back().components() < wanted)
        return std::nullopt;
    return ErrorExplanation{
        call.tokens, fmt::format("{} needs {}, but ({}) makes {}", with_article(call.type),
                                 counted(static_cast<std::size_t>(wanted), "number"), listed(given), count)};
}

std::optional<ErrorExplanation> check_users_function(const Shader& shader, const Expression& call,
                                                     const std::vector<Type>& given) {
    const Function& called = shader.functions[call.function];
    const auto misfit =
        std::ranges::find_if(call.operands, [&](Index i) { return is_misfit(shader.expressions[i]); });
    const bool count_fits = called.signature.parameters.size() == given.size();
    if (count_fits && misfit == call.operands.end())
        return check_out_arguments(shader, call);
    std::vector<std::string> forms;
    for (const Function& overload : shader.functions) {
        if (overload.name != called.name)
            continue;
        std::vector<Type> wanted;
        for (const Signature::Parameter& parameter : overload.signature.parameters)
            wanted.push_back(parameter.type);
        forms.push_back(listed(wanted));
    }
    if (forms.size() > 1 || !count_fits) {
        return ErrorExplanation{call.token, fmt::format("'{}' takes ({}), not ({})", called.name,
                                                        fmt::join(forms, ") or ("), listed(given))};
    }
    const Expression& argument = shader.expressions[*misfit];
    return ErrorExplanation{argument.tokens,
                            fmt::format("'{}' needs {} here, not {}", called.name,
                                        with_article(argument.expected), with_article(argument.type)),
                            conversion_hint(shader, argument, argument.expected)};
}

/// The hint for a call of an old function, such as texture3D, whose name is that of another type of sampler.
Hint sampler_hint(const Shader& shader, const Expression& call) {
    const Type& sampler = shader.operand(call, 0).type;
    const Expression& coordinates = shader.operand(call, 1);
    const bool has_old_name = is_one_of(sampler.name(), "sampler1D sampler2D sampler3D samplerCube");
    const std::string function = fmt::format("texture{}{}", has_old_name ? sampler.name().substr(7) : "",
                                             shader.text(call.token).ends_with("Lod") ? "Lod" : "");
    Hint hint(fmt::format("; write '{}'", function), replace_fix(shader, one_token(call.token), function));
    const Type wanted{BaseType::float_, sampler_of(sampler)->dimensions()};
    if (!has_old_name || coordinates.type.rows == wanted.rows)
        return hint;
    hint.fixes = FixBuilder(shader, fmt::format("Write '{}', with {} for the coordinates", function,
                                                with_article(wanted)))
                     .include(hint.fixes)
                     .include(conversion_hint(shader, coordinates, wanted).fixes)
                     .build();
    if (coordinates.type.rows > wanted.rows)
        hint.text += fmt::format(", and take the '.{}' of the coordinates",
                                 std::string_view("xyz").substr(0, static_cast<std::size_t>(wanted.rows)));
    else
        hint.text += fmt::format(", with {} for the coordinates", with_article(wanted));
    return hint;
}

ErrorExplanation refuse_arguments(const Shader& shader, const Expression& call,
                                  const std::vector<Type>& given) {
    return {call.token, fmt::format("'{}' can't take ({})", shader.text(call.token), listed(given))};
}

std::optional<ErrorExplanation> check_texture(const Shader& shader, const Expression& call,
                                              const std::vector<Type>& given) {
    const std::string_view name = shader.text(call.token);
    if (given.size() < 2 || !sampler_of(given[0])) {
        return ErrorExplanation{
            call.token, fmt::format("'{}' takes a sampler and coordinates, not ({})", name, listed(given))};
    }
    const std::string_view sampler = given[0].name();
    if (const std::string named =
            fmt::format("sampler{}", name.substr(7, name.starts_with("textureCube") ? 4 : 2));
        is_one_of(named, "sampler1D sampler2D sampler3D samplerCube") &&
        sampler.find(named) == std::string::npos)
        return ErrorExplanation{call.token, fmt::format("'{}' reads a {}, not a {}", name, named, sampler),
                                sampler_hint(shader, call)};
    if (!is_one_of(sampler, "sampler1D sampler2D sampler3D samplerCube"))
        return std::nullopt;
    const Type wanted{BaseType::float_, sampler_of(given[0])->dimensions()};
    if (conversion_between(given[1], wanted) <= Conversion::implicit)
        return refuse_arguments(shader, call, given);
    const Expression& place = shader.expressions[call.operands[1]];
    return ErrorExplanation{
        place.tokens,
        fmt::format("a {} is read at {}, not {}", sampler, with_article(wanted), with_article(given[1])),
        conversion_hint(shader, place, wanted)};
}

std::optional<ErrorExplanation> check_built_in(const Shader& shader, const Expression& call,
                                               const std::vector<Type>& given) {
    const std::string_view name = shader.text(call.token);
    if (!call.built_in->stages.contains(shader.stage)) {
        const scene::Stage stage = *std::ranges::find_if(
            scene::all_stages, [&](scene::Stage one) { return call.built_in->stages.contains(one); });
        return ErrorExplanation{
            call.token, fmt::format("only a {} shader can call '{}'", scene::stage_names[stage], name)};
    }
    if (call.type.base != BaseType::unknown)
        return std::nullopt;
    if (call.calls("texture") || call.calls("textureLod"))
        return check_texture(shader, call, given);
    std::vector<std::string> forms;
    for (const OverloadPattern& form : call.built_in->overload_patterns) {
        std::vector<std::string_view> words;
        for (const OverloadPattern::Slot& slot : form.parameters)
            words.push_back(slot.spelling);
        const std::string text = fmt::to_string(fmt::join(words, ", "));
        const bool takes_floats =
            form.bases[0] == BaseType::float_ && form.shapes != OverloadPattern::Shapes::matrix;
        if (takes_floats && std::ranges::count(words, "") == 0 && std::ranges::count(forms, text) == 0)
            forms.push_back(text);
    }
    // The table is not exact about the rarer samplers and images.
    if (forms.empty() && !given.empty() && given[0].base == BaseType::opaque &&
        given[0].name() != "sampler2D")
        return std::nullopt;
    if (forms.empty())
        return refuse_arguments(shader, call, given);
    return ErrorExplanation{
        call.token,
        fmt::format("'{}' can't take ({}); it takes ({}){}", name, listed(given), fmt::join(forms, ") or ("),
                    forms[0].starts_with('T') ? ", where T is a float or one size of vector" : "")};
}

} // namespace

std::optional<ErrorExplanation> explain_call_error(const Shader& shader, const Expression& call) {
    std::vector<Type> given;
    for (const Index argument : call.operands)
        given.push_back(shader.expressions[argument].type);
    if (std::ranges::count(given, BaseType::unknown, &Type::base) > 0)
        return std::nullopt;
    if (call.kind == Expression::Kind::constructor)
        return check_constructor(call, given);
    if (call.function != none)
        return check_users_function(shader, call, given);
    return call.built_in ? check_built_in(shader, call, given) : std::nullopt;
}

} // namespace glibview::glsl
