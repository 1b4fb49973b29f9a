#include "base/text.hpp"
#include "glib/expression_tokens.hpp"
#include "language/descriptions/descriptions.hpp"
#include "language/features/cursor.hpp"
#include "language/features/declarations.hpp"
#include "language/symbols/scopes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

/// Makes the first signature active that has room for the argument.
std::optional<SignatureHelp> help_with(std::vector<CallSignature> signatures, std::size_t argument) {
    if (signatures.empty())
        return std::nullopt;
    const auto roomy =
        std::ranges::find_if(signatures, [&](const auto& one) { return argument < one.parameters.size(); });
    const auto active = static_cast<std::size_t>(roomy == signatures.end() ? 0 : roomy - signatures.begin());
    return SignatureHelp{std::move(signatures), active, argument};
}

/// A constructor takes any arguments that have enough numbers. These are the usual ways to write one.
std::vector<CallSignature> constructor_signatures(const glsl::Type& type) {
    std::vector<std::vector<std::string>> forms;
    const std::string element = to_string(element_of(type));
    if (structure_of(type)) {
        forms.emplace_back();
        for (const glsl::StructMember& member : type.definition->members)
            forms[0].push_back(fmt::format("{} {}", to_string(member.type), member.name));
    } else if (is_matrix(type)) {
        forms = {{}, {"float diagonal"}};
        for (int column = 0; column < type.columns; ++column)
            forms[0].push_back(fmt::format("{} column{}", element, column));
    } else if (is_vector(type)) {
        const std::string_view letters =
            std::string_view("xyzw").substr(0, static_cast<std::size_t>(type.rows));
        forms = {{}, {element + " all"}};
        for (const char letter : letters)
            forms[0].push_back(fmt::format("{} {}", element, letter));
        if (type.rows > 2)
            forms.push_back({fmt::format("{} {}", to_string(glsl::Type{type.base, type.rows - 1}),
                                         letters.substr(0, letters.size() - 1)),
                             forms[0].back()});
    }
    std::vector<CallSignature> signatures;
    signatures.reserve(forms.size());
    for (const std::vector<std::string>& parameters : forms)
        signatures.push_back(make_signature(to_string(type), parameters, describe_type(type)));
    return signatures;
}

std::vector<CallSignature> signatures_called(const Analysis& analysis, const ShaderCursor& cursor,
                                             glsl::TokenSpan call) {
    const glsl::Shader& shader = cursor.shader();
    const std::string_view name = call[0].text;
    if (const glsl::TokenSpan listed = macro_parameters(macro_line(analysis, shader, name));
        !listed.empty()) {
        std::vector<std::string> parameters;
        for (const glsl::Token& token : listed) {
            if (token.is_word())
                parameters.emplace_back(token.text);
        }
        return {make_signature(name, parameters, "")};
    }
    if (const auto type = glsl::type_named(name))
        return constructor_signatures(*type);
    std::vector<CallSignature> signatures;
    for (const glsl::Declaration& declaration : shader.declarations) {
        if (declaration.has_members && !declaration.is_block && innermost(declaration.type).name() == name)
            return constructor_signatures(innermost(declaration.type));
        const glsl::Function* function =
            declaration.function == glsl::none ? nullptr : &shader.functions[declaration.function];
        if (function && function->name == name && declaration.body == function->body)
            signatures.push_back(function_signature(analysis, shader, declaration));
    }
    std::ranges::move(
        built_in_signatures(name, call.size() > 2 ? cursor.type_of(call[2].text) : glsl::Type{}),
        std::back_inserter(signatures));
    return signatures;
}

std::optional<SignatureHelp> help_in_shader(const Document& document, std::size_t offset) {
    const StageUse use = document.analysis->first_use_of(document.path);
    if (use.shader == nullptr)
        return std::nullopt;
    const ShaderCursor cursor(document, use, offset);
    const glsl::TokenSpan before = cursor.tokens_before();
    const auto call = find_open_call(before);
    // After a type, the name is that of a function that is being declared.
    if (!call || (call->name > 0 && glsl::type_named(before[call->name - 1].text)))
        return std::nullopt;
    return help_with(signatures_called(*document.analysis, cursor, before.subspan(call->name)),
                     call->argument);
}

std::optional<SignatureHelp> help_in_scene(const Document& document, std::size_t offset) {
    const glib::Statement* statement = document.analysis->tree().statement_at(offset);
    if (statement == nullptr || statement->spec == nullptr ||
        offset <= statement->tokens[0].where.end().offset)
        return std::nullopt;
    if (const auto expression = expression_before(*statement, offset)) {
        const std::vector<glib::ExpressionToken> tokens = glib::tokenize_expression(*expression);
        if (const auto call = find_open_call(std::span(tokens).first(tokens.size() - 1)))
            return help_with(expression_signatures(tokens[call->name].text), call->argument);
    }
    const std::vector<std::string_view> given = arguments_before(*statement, offset);
    auto help = help_with(command_signatures(*statement->spec), given.size());
    // A command that takes either a file or sizes lists the sizes first, but a file is more usual.
    const glib::CommandSignature& last = statement->spec->signatures.back();
    if (help && !last.empty() && last.back().kind == glib::ArgumentKind::file &&
        (given.size() < 2 || !parse_number(given[1])))
        help->active_signature = help->signatures.size() - 1;
    return help;
}

} // namespace

std::optional<SignatureHelp> signature_help(const Document& document, std::size_t offset) {
    if (document.is_in_comment(offset))
        return std::nullopt;
    return document.is_scene() ? help_in_scene(document, offset) : help_in_shader(document, offset);
}

} // namespace glibview::language
