#include "base/text.hpp"
#include "glsl/lint/checks.hpp"

#include <algorithm>

// The rewritten text has a #version of its own, so these checks warn of what another program would refuse.
namespace glibview::glsl {
namespace {

/// The first token that GLSL 1.10 wouldn't take, of the kinds that shaders commonly have.
Index first_newer_token(const Shader& shader) {
    Index first = none;
    for (const Declaration& declaration : shader.declarations) {
        const bool is_varying =
            declaration.storage == Storage::input || declaration.storage == Storage::output;
        if (is_varying && shader.find_qualifier(declaration, tok::kw_varying) == none)
            first = std::min({first, shader.find_qualifier(declaration, tok::kw_in),
                              shader.find_qualifier(declaration, tok::kw_out)});
    }
    for (const Expression& expression : shader.expressions) {
        const bool converts =
            expression.context == ValueContext::initialiser && expression.conversion == Conversion::implicit;
        const std::string_view name = shader.text(expression.token);
        if (converts || (name.starts_with("tex") && expression.calls(name)))
            first = std::min(first, expression.tokens.begin);
    }
    return first;
}

void check_directive(const LintContext& context, int version) {
    static const std::vector<std::string> profiles{"compatibility", "core", "es"};
    constexpr std::array versions{100, 110, 120, 130, 140, 150, 300, 310, 320,
                                  330, 400, 410, 420, 430, 440, 450, 460};
    const Shader& shader = context.shader;
    const Location& directive = shader.version_at;
    if (std::ranges::count(versions, version) == 0) {
        context.warn("bad-version"_code, directive,
                     Fixes{replacement(directive, "#version 330 compatibility")},
                     "GLSL has no version {}; write '#version 330 compatibility'", version);
    } else if (!shader.profile.empty() && std::ranges::count(profiles, shader.profile) == 0) {
        Hint hint;
        if (const auto meant = closest_name(shader.profile, profiles))
            hint = Hint(fmt::format("; did you mean '{}'?", *meant),
                        {replacement(directive, fmt::format("#version {} {}", version, *meant))});
        context.warn("bad-version"_code, directive, hint, "'{}' is not a profile", shader.profile);
    } else if (shader.version_is_late) {
        Fix move = line_insertion_above({directive.file}, directive.text());
        move.title = "Move #version to the top";
        move.edits.push_back({directive, ""});
        context.warn("bad-version"_code, directive, Fixes{move},
                     "#version must come before everything but comments; move it to the top");
    }
}

void check_core_profile(const LintContext& context) {
    const Shader& shader = context.shader;
    const auto legacy = std::ranges::find_if(shader.variables, [](const Variable& variable) {
        return variable.built_in && (variable.built_in->kind == BuiltIn::Kind::attribute ||
                                     variable.built_in->kind == BuiltIn::Kind::uniform);
    });
    if (legacy == shader.variables.end())
        return;
    const std::string directive = fmt::format("#version {} compatibility", shader.language_version());
    context.warn("bad-version"_code, legacy->token,
                 Hint(fmt::format("; write '{}'", directive), {replacement(shader.version_at, directive)},
                      {{shader.version_at, "this line chooses the core profile"}}),
                 "the core profile has no '{}'", shader.text(legacy->token));
}

} // namespace

void check_version(const LintContext& context) {
    const Shader& shader = context.shader;
    if (shader.version)
        check_directive(context, *shader.version);
    if (context.program.source.gstap)
        return;
    if (const Index token = shader.version ? none : first_newer_token(shader); token != none)
        // An ISF header must stay at the top of its file.
        context.warn("bad-version"_code, token,
                     context.program.environment == ShaderEnvironment::isf
                         ? Fixes()
                         : Fixes{line_insertion_above({shader.files[0]}, "#version 330 compatibility")},
                     "a shader with no #version is GLSL 1.10, which doesn't allow this; start the file "
                     "with '#version 330 compatibility'");
    if (shader.is_core())
        check_core_profile(context);
}

} // namespace glibview::glsl
