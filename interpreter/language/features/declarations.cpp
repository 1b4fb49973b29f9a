#include "language/features/declarations.hpp"

#include "base/text.hpp"
#include "language/descriptions/descriptions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

std::string_view without_comment_marks(std::string_view line) {
    line = trimmed(line.substr(0, line.rfind("*/")));
    return line.substr(std::min(line.find_first_not_of("/*#! \t"), line.size()));
}

void append_comment(std::string& text, const Location& comment) {
    for (const std::string_view line : split(comment.text(), "\r\n")) {
        if (const std::string_view words = without_comment_marks(line); !words.empty())
            text.append(text.empty() ? "" : " ") += words;
    }
}

bool starts_its_line(const Location& where) {
    return line_location(where.file, where.line()).offset == where.offset;
}

std::vector<std::string_view> parameter_names(const glsl::BuiltInFunction& function, std::size_t count) {
    for (const std::string_view list : split(describe_function(function).parameters, "|")) {
        if (std::vector<std::string_view> names = split(list, " "); names.size() == count)
            return names;
    }
    return std::vector<std::string_view>(count, "x");
}

/// A parameter's type in all the overloads of a pattern. "T" stands for the generic type, and "N" for its
/// size.
std::string slot_text(const glsl::OverloadPattern& form, const glsl::OverloadPattern::Slot& slot,
                      const glsl::Type& given) {
    using enum glsl::OverloadPattern::Shapes;
    if (form.shapes == sampler || form.shapes == image) {
        const bool fits =
            given.array_size == 0 && (form.shapes == image ? image_of(given) : sampler_of(given));
        const glsl::Type type =
            fits ? given
                 : glsl::type_named(form.shapes == image ? "image2D" : "sampler2D").value_or(glsl::Type{});
        return to_string(slot.type({type, type.definition->opaque}));
    }
    const auto type_at = [&](int size) {
        return slot.type(
            {{form.bases[0], form.shapes == scalar ? 1 : size, form.shapes == matrix ? size : 1}});
    };
    if (slot.spelling == "T" && form.shapes != matrix)
        return "T";
    std::string text = to_string(type_at(2));
    if (type_at(2) != type_at(3))
        text.back() = 'N';
    return text;
}

} // namespace

Category category_of(SymbolKind kind) {
    switch (kind) {
    case SymbolKind::parameter: return Category::parameter;
    case SymbolKind::constant: return Category::constant;
    case SymbolKind::uniform:
    case SymbolKind::setting:
    case SymbolKind::scene_variable: return Category::uniform;
    case SymbolKind::input: return Category::input;
    case SymbolKind::output: return Category::output;
    case SymbolKind::member: return Category::member;
    case SymbolKind::function: return Category::function;
    case SymbolKind::structure: return Category::structure;
    case SymbolKind::macro: return Category::macro;
    case SymbolKind::object:
    case SymbolKind::camera: return Category::block;
    default: return Category::variable;
    }
}

std::string declaration_text(const glsl::Shader& shader, const glsl::Variable& variable) {
    std::string text;
    if (variable.built_in || variable.block != glsl::none) {
        text = variable.storage == glsl::Storage::uniform  ? "uniform "
               : variable.storage == glsl::Storage::input  ? "in "
               : variable.storage == glsl::Storage::output ? "out "
               : variable.is_constant                      ? "const "
                                                           : "";
    } else {
        for (const glsl::Index qualifier : shader.declarations[variable.declaration].qualifiers)
            text.append(shader.text(qualifier)) += ' ';
    }
    const std::string type = to_string(variable.type);
    const std::size_t sizes = std::min(type.find('['), type.size());
    const bool is_type_known = innermost(variable.type).base != glsl::BaseType::unknown;
    const glsl::Index type_name =
        is_type_known ? glsl::none : shader.declarations[variable.declaration].type_name;
    text += fmt::format("{} {}{}",
                        type_name == glsl::none ? type.substr(0, sizes) : std::string(shader.text(type_name)),
                        variable.name, type.substr(sizes));
    if (variable.initialiser != glsl::none &&
        (variable.is_constant || variable.storage == glsl::Storage::uniform)) {
        constexpr glsl::Index most_tokens = 24;
        const glsl::TokenRange value = shader.expressions[variable.initialiser].tokens;
        if (!value.empty() && value.end - value.begin <= most_tokens)
            text += " = " + glsl::joined_line(
                                glsl::TokenSpan(shader.tokens).subspan(value.begin, value.end - value.begin));
    }
    return std::string(trimmed(text));
}

std::string comment_on(const Analysis& analysis, const Location& start, const Location& name) {
    const std::vector<Location>& comments = analysis.comments_in(name.file);
    const auto after = std::ranges::lower_bound(comments, name.offset, std::less(), &Location::offset);
    std::string text;
    if (start.file != name.file || !starts_its_line(start))
        return text;
    if (after != comments.end() && after->line() == name.line()) {
        append_comment(text, *after);
        return text;
    }
    auto first = std::ranges::lower_bound(comments, start.offset, std::less(), &Location::offset);
    const auto last = first;
    for (int line = start.line(); first != comments.begin(); line = (--first)->line()) {
        const Location& above = *std::prev(first);
        if (above.end().line() != line - 1 || !starts_its_line(above))
            break;
    }
    std::for_each(first, last, [&](const Location& comment) { append_comment(text, comment); });
    return text;
}

std::string comment_on(const Analysis& analysis, const glsl::Shader& shader,
                       const glsl::Declaration& declaration, glsl::Index name) {
    if (name == glsl::none || shader.tokens[name].from_macro)
        return "";
    return comment_on(analysis, shader.where(declaration.tokens.begin), shader.where(name));
}

glsl::TokenSpan macro_line(const Analysis& analysis, const glsl::Shader& shader, std::string_view name) {
    const auto macro = shader.macro_names.find(name);
    if (macro == shader.macro_names.end() || macro->second.from_macro)
        return {};
    const std::vector<glsl::Token>& tokens = analysis.typed_tokens(shader.files[macro->second.file]).tokens;
    const auto found =
        std::ranges::lower_bound(tokens, macro->second.offset, std::less(), &glsl::Token::offset);
    return found - tokens.begin() < 2 || found == tokens.end() ? glsl::TokenSpan()
                                                               : glsl::first_line({found - 2, tokens.end()});
}

CallSignature make_signature(std::string_view head, std::span<const std::string> parameters,
                             std::string_view documentation, bool has_brackets) {
    CallSignature signature{
        fmt::format("{}{}", head, has_brackets ? "(" : ""), {}, std::string(documentation)};
    for (const std::string& parameter : parameters) {
        signature.label += !has_brackets ? " " : signature.parameters.empty() ? "" : ", ";
        signature.parameters.emplace_back(signature.label.size(), signature.label.size() + parameter.size());
        signature.label += parameter;
    }
    signature.label += has_brackets ? ")" : "";
    return signature;
}

CallSignature function_signature(const Analysis& analysis, const glsl::Shader& shader,
                                 const glsl::Declaration& declaration) {
    std::vector<std::string> parameters;
    for (const glsl::Index parameter : declaration.parameters)
        parameters.push_back(
            declaration_text(shader, shader.variables[shader.declarations[parameter].variables[0]]));
    const glsl::Index name = declaration.declarators[0].name;
    return make_signature(fmt::format("{} {}", shader.text(declaration.type_tokens), shader.text(name)),
                          parameters, comment_on(analysis, shader, declaration, name));
}

std::vector<CallSignature> built_in_signatures(std::string_view name, const glsl::Type& sampler) {
    const glsl::BuiltInFunction* function = glsl::find_built_in_function(name);
    std::vector<CallSignature> signatures;
    for (const glsl::OverloadPattern& form :
         function ? std::span(function->overload_patterns) : std::span<const glsl::OverloadPattern>()) {
        const std::vector<std::string_view> names = parameter_names(*function, form.parameters.size());
        std::vector<std::string> parameters;
        for (const glsl::OverloadPattern::Slot& slot : form.parameters) {
            constexpr auto forms =
                std::to_array<std::string_view>({"{} {}", "out {} {}", "inout {} {}", "[{} {}]"});
            parameters.push_back(fmt::format(fmt::runtime(forms[static_cast<std::size_t>(slot.direction)]),
                                             slot_text(form, slot, sampler), names[parameters.size()]));
        }
        CallSignature signature =
            make_signature(fmt::format("{} {}", slot_text(form, form.result, sampler), name), parameters,
                           describe_function(*function).sentence);
        if (std::ranges::count(signatures, signature.label, &CallSignature::label) == 0)
            signatures.push_back(std::move(signature));
    }
    return signatures;
}

std::vector<CallSignature> expression_signatures(std::string_view name) {
    const glsl::BuiltInFunction* in_glsl = glsl::find_built_in_function(name);
    std::vector<CallSignature> signatures;
    for (const glib::Operation& operation : glib::operations()) {
        if (operation.name != name)
            continue;
        const auto count = static_cast<std::size_t>(operation.operands);
        const auto names =
            in_glsl ? parameter_names(*in_glsl, count) : std::vector<std::string_view>(count, "x");
        signatures.push_back(make_signature(name, std::vector<std::string>(names.begin(), names.end()),
                                            describe_expression_name(name)));
    }
    return signatures;
}

std::vector<CallSignature> command_signatures(const glib::CommandSpec& command) {
    std::vector<CallSignature> signatures;
    for (const glib::CommandSignature& form : command.signatures) {
        const std::string usage = glib::usage(command, form, glib::Defaults::shown);
        const std::vector<std::string_view> words = split(usage, " ");
        signatures.push_back(make_signature(command.name,
                                            std::vector<std::string>(words.begin() + 1, words.end()),
                                            describe_command(command), false));
    }
    return signatures;
}

} // namespace glibview::language
