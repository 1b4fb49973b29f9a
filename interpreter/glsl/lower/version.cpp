#include "glsl/lower/passes.hpp"

#include <algorithm>

namespace glibview::glsl {

void choose_version(const Shader& shader, int newest_version, RewrittenShader& rewritten) {
    constexpr int newest = 460;
    constexpr int with_all_of_es = 450;
    const int asked = shader.is_es() && shader.language_version() >= 310
                          ? with_all_of_es
                          : shader.language_version() / 10 * 10;
    rewritten.version = std::max(base_version, asked > newest ? 0 : std::min(asked, newest_version));
    const auto need = [&](std::optional<int> version, Index token, std::string_view phrase = {}) {
        if (version.value_or(0) <= rewritten.version)
            return;
        rewritten.version = version.value_or(0);
        rewritten.version_needed_at = shader.where(token);
        rewritten.version_needed_for = phrase.empty() ? fmt::format("'{}'", shader.text(token)) : phrase;
    };
    if (shader.stage == scene::Stage::compute)
        need(430, 0, "a compute shader");
    for (const Declaration& declaration : shader.declarations) {
        for (const Index token : declaration.qualifiers)
            need(qualifier_since(shader.text(token)), token);
        if (declaration.type.base == BaseType::opaque && !sampler_of(declaration.type))
            need(420, declaration.type_name);
        for (const syntax::LayoutItem& item : declaration.layout) {
            if (item.name != "binding" || !is_bound_by_renderer(declaration))
                need(qualifier_since(item.name), item.tokens.begin);
            if (item.name == "location" && (declaration.is_block || declaration.storage == Storage::member))
                need(440, item.tokens.begin, "a location in an interface block");
        }
    }
    for (const Variable& variable : shader.variables) {
        if (variable.built_in)
            need(variable.built_in->since, variable.token);
        else if (variable.type.base == BaseType::array && variable.token != none)
            need(430, variable.token, "an array of arrays");
    }
    for (const Expression& call : shader.expressions) {
        if (call.built_in)
            need(call.built_in->since, call.token);
    }
}

} // namespace glibview::glsl
