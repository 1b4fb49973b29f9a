#include "base/text.hpp"
#include "glsl/lint/checks.hpp"

#include <algorithm>

// The rewritten text has a #version of its own, so these warn of what another program would refuse.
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
            expression.place == Place::initialiser && expression.conversion == Conversion::implicit;
        const std::string_view name = shader.text(expression.token);
        if (converts || (name.starts_with("tex") && expression.calls(name)))
            first = std::min(first, expression.tokens.begin);
    }
    return first;
}

void check_directive(const Review& review, int version) {
    static const std::vector<std::string> profiles{"compatibility", "core", "es"};
    constexpr std::array versions{100, 110, 120, 130, 140, 150, 300, 310, 320,
                                  330, 400, 410, 420, 430, 440, 450, 460};
    const Shader& shader = review.shader;
    if (std::ranges::count(versions, version) == 0)
        review.warn("bad-version"_code, shader.version_at,
                    "GLSL has no version {}; write '#version 330 compatibility'", version);
    else if (!shader.profile.empty() && std::ranges::count(profiles, shader.profile) == 0)
        review.warn("bad-version"_code, shader.version_at, "'{}' is not a profile{}", shader.profile,
                    did_you_mean(shader.profile, profiles));
    else if (shader.version_is_late)
        review.warn("bad-version"_code, shader.version_at,
                    "#version must come before everything but comments; move it to the top");
}

void check_core_profile(const Review& review) {
    const Shader& shader = review.shader;
    const auto legacy = std::ranges::find_if(shader.variables, [](const Variable& variable) {
        return variable.built_in && (variable.built_in->kind == BuiltIn::Kind::attribute ||
                                     variable.built_in->kind == BuiltIn::Kind::uniform);
    });
    if (legacy != shader.variables.end())
        review.warn("bad-version"_code, legacy->token,
                    "the core profile has no '{}'; write '#version {} compatibility'",
                    shader.text(legacy->token), shader.language_version());
}

} // namespace

void check_version(const Review& review) {
    const Shader& shader = review.shader;
    if (shader.version)
        check_directive(review, *shader.version);
    if (review.program.source.gstap)
        return;
    if (const Index token = shader.version ? none : first_newer_token(shader); token != none)
        review.warn("bad-version"_code, token,
                    "a shader with no #version is GLSL 1.10, which doesn't allow this; start the file "
                    "with '#version 330 compatibility'");
    if (shader.is_core())
        check_core_profile(review);
}

} // namespace glibview::glsl
