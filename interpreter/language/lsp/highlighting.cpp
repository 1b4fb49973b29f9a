#include "glsl/syntax/keywords.hpp"
#include "language/lexicon.hpp"
#include "language/lsp/categories.hpp"
#include "language/lsp/session.hpp"

#include <algorithm>

namespace glibview::language::lsp {
namespace {

constexpr auto token_types = std::to_array<std::string_view>(
    {"keyword", "type", "struct", "function", "macro", "variable", "parameter", "property", "enumMember",
     "string", "namespace", "number", "comment"});
/// The first two come from the token itself, and the others from its category.
constexpr auto token_modifiers = std::to_array<std::string_view>(
    {"declaration", "defaultLibrary", "readonly", "uniform", "input", "output"});

struct EncodedCategory {
    std::size_t type = 0;
    std::size_t modifiers = 0;
};

std::array<EncodedCategory, category_names.size()> encode_categories() {
    std::array<EncodedCategory, category_names.size()> encoded;
    for (std::size_t i = 0; i < encoded.size(); ++i) {
        encoded[i].type = static_cast<std::size_t>(
            std::ranges::find(token_types, category_names[i].token_type) - token_types.begin());
        for (std::size_t bit = 0; bit < token_modifiers.size(); ++bit)
            encoded[i].modifiers |=
                glsl::is_one_of(token_modifiers[bit], category_names[i].token_modifiers) ? 1U << bit : 0;
    }
    return encoded;
}

} // namespace

Json semantic_token_legend() {
    return {{"tokenTypes", token_types}, {"tokenModifiers", token_modifiers}};
}

Json encode_semantic_tokens(const Session& session, const Document& document) {
    static const auto categories = encode_categories();
    const SourceFile& file = *document.text;
    const std::string_view text = file.text();
    std::vector<std::size_t> data;
    int last_line = 1;
    std::size_t last_start = session.line_start(file, 1);
    for (const SemanticToken& token : semantic_tokens(document)) {
        const EncodedCategory& category = categories[static_cast<std::size_t>(token.category)];
        const std::size_t modifiers =
            category.modifiers | (token.is_declaration ? 1U : 0U) | (token.is_built_in ? 2U : 0U);
        // A token is sent line by line, since few clients take one that spans lines.
        const std::string_view whole = text.substr(token.offset, token.length);
        for (std::size_t from = 0; from < whole.size();) {
            const std::string_view part = whole.substr(from, whole.find_first_of("\r\n", from) - from);
            const std::size_t start = token.offset + from;
            from += part.size() + 1;
            if (part.empty())
                continue;
            const int line = file.line_at(start);
            last_start = line == last_line ? std::min(last_start, start) : file.line_start(line);
            data.insert(data.end(), {static_cast<std::size_t>(line - last_line),
                                     session.units_in(text.substr(last_start, start - last_start)),
                                     session.units_in(part), category.type, modifiers});
            last_line = line;
            last_start = start;
        }
    }
    Json result;
    result["data"] = data;
    return result;
}

Json lexicon_json() {
    Json languages;
    for (const Lexicon& lexicon : {glsl_lexicon(), glib_lexicon()}) {
        Json rules;
        for (const LexicalRule& rule : lexicon.rules) {
            Json entry{{"class", names_of(rule.category).name}, {"scope", rule.scope + "." + lexicon.name}};
            if (!rule.words.empty())
                entry["words"] = rule.words;
            else
                entry[rule.end_pattern.empty() ? "match" : "begin"] = rule.pattern;
            if (!rule.end_pattern.empty())
                entry["end"] = rule.end_pattern;
            if (rule.starts_statement)
                entry["startsStatement"] = true;
            rules.push_back(std::move(entry));
        }
        languages[lexicon.name] = {{"extensions", lexicon.extensions},
                                   {"lineComment", lexicon.line_comment},
                                   {"ignoreCase", lexicon.ignores_case},
                                   {"rules", std::move(rules)}};
    }
    return languages;
}

} // namespace glibview::language::lsp
