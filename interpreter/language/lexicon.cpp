#include "language/lexicon.hpp"

#include "glib/expression_tokens.hpp"
#include "language/descriptions/descriptions.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

template <class Words>
LexicalRule word_rule(Category category, std::string scope, const Words& words) {
    const std::set<std::string> sorted(words.begin(), words.end());
    return {category, std::move(scope), {sorted.begin(), sorted.end()}};
}

LexicalRule pattern_rule(Category category, std::string scope, std::string pattern,
                         std::string end_pattern = "") {
    return {category, std::move(scope), {}, std::move(pattern), std::move(end_pattern)};
}

} // namespace

Lexicon glsl_lexicon() {
    std::map<std::string, std::vector<std::string>> keywords;
    for (int kind = glsl::tok::kw_break; kind <= glsl::tok::kw_precision; ++kind) {
        const bool is_control =
            (kind < glsl::tok::kw_attribute && kind != glsl::tok::kw_struct) || kind == glsl::tok::kw_case;
        const bool is_value = kind == glsl::tok::kw_true || kind == glsl::tok::kw_false;
        keywords[is_value     ? "constant.language"
                 : is_control ? "keyword.control"
                              : "storage.modifier"]
            .emplace_back(glsl::tok::spellings[kind]);
    }
    const std::vector<std::string_view> type_views = glsl::type_keywords();
    std::vector<std::string> functions{"texture1D",    "texture2D",     "texture3D", "textureCube",
                                       "texture2DLod", "texture2DProj", "shadow2D"};
    for (const auto& function : glsl::built_in_table().functions)
        functions.emplace_back(function.first);
    std::vector<std::string> variables;
    for (const glsl::BuiltIn& variable : glsl::built_in_table().variables)
        variables.push_back(variable.name);

    Lexicon lexicon{
        "glsl",
        {".vert", ".vs", ".vsh", ".tesc", ".tcs", ".tese", ".tes", ".geom", ".gs", ".gsh", ".frag", ".fs",
         ".fsh", ".comp", ".glsl"},
        "//",
        false,
        {pattern_rule(Category::comment, "comment.line.double-slash", "//.*"),
         pattern_rule(Category::comment, "comment.block", R"(/\*)", R"(\*/)"),
         pattern_rule(Category::macro, "keyword.control.directive", R"(#[ \t]*\w*)"),
         pattern_rule(Category::file, "string.quoted.double", R"("[^"]*"?)"),
         pattern_rule(Category::number, "constant.numeric",
                      R"((?:\b0[xX][0-9a-fA-F]+|(?:\b\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)(?:lf|LF|[fFuU])?)"),
         pattern_rule(Category::member, "variable.other.property", R"(\.[A-Za-z_]\w*)"),
         word_rule(Category::type, "storage.type", type_views),
         word_rule(Category::function, "support.function", functions),
         word_rule(Category::variable, "support.variable", variables)}};
    for (const auto& [scope, words] : keywords)
        lexicon.rules.push_back(word_rule(Category::keyword, scope, words));
    return lexicon;
}

Lexicon glib_lexicon() {
    LexicalRule commands = word_rule(Category::command, "keyword.other.command", glib::command_names());
    commands.starts_statement = true;
    std::vector<std::string_view> functions;
    for (const glib::Operation& operation : glib::operations()) {
        if (glib::starts_name(operation.name))
            functions.push_back(operation.name);
    }
    return {
        "glib",
        {".glib"},
        "#",
        true,
        {pattern_rule(Category::macro, "keyword.control.directive", R"(#\+(?=[ \t]*[A-Za-z]))"),
         pattern_rule(Category::comment, "comment.line", "(?:#|//).*"),
         pattern_rule(Category::file, "string.quoted.double", R"("[^"]*"?)"),
         pattern_rule(Category::keyword, "constant.character.escape", R"(\\(?=[ \t]*(?:$|#|//)))"),
         pattern_rule(Category::variable, "variable.other", R"(\$[A-Za-z_]\w*(?:\.\w)?|\$)"),
         pattern_rule(Category::file, "string.unquoted",
                      R"((?:[\w.-]+[/\\])*[\w-]+\.[A-Za-z]\w+|builtin:[-+\w.]+)"),
         pattern_rule(Category::number, "constant.numeric", R"((?:\b\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?f?)"),
         pattern_rule(Category::value, "constant.language", R"(\b(?:gl_\w+|true|false|on|off)\b)"), commands,
         word_rule(Category::function, "support.function", functions),
         word_rule(Category::constant, "support.constant", expression_constants)}};
}

} // namespace glibview::language
