#include "glsl/lower/passes.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

/// The new text of each token that an edit touches.
std::map<Index, std::string> edited_tokens(const Shader& shader, const TokenEdits& edits) {
    std::map<Index, std::string> texts = edits.replacements();
    const auto text_of = [&](Index token) -> std::string& {
        return texts.try_emplace(token, shader.text(token)).first->second;
    };
    std::vector<const TokenEdits::Wrap*> inner_first;
    for (const TokenEdits::Wrap& wrap : edits.wraps())
        inner_first.push_back(&wrap);
    std::ranges::stable_sort(inner_first, {}, [](const auto* wrap) {
        return std::pair(wrap->range.end - wrap->range.begin, !wrap->is_innermost);
    });
    for (const TokenEdits::Wrap* wrap : inner_first) {
        if (!wrap->before.empty())
            text_of(wrap->range.begin).insert(0, wrap->before);
        if (!wrap->after.empty())
            text_of(wrap->range.end - 1) += wrap->after;
    }
    return texts;
}

void add_line(RewrittenShader& rewritten, std::string_view text, Location where = {}) {
    rewritten.text.append(text) += '\n';
    rewritten.lines.push_back(std::move(where));
}

/// Each of the user's lines with code becomes one line, indented as it was.
void add_code(const Shader& shader, const std::map<Index, std::string>& edited, RewrittenShader& rewritten) {
    std::string& text = rewritten.text;
    auto edit = edited.begin();
    for (Index next = 0; next + 1 < shader.tokens.size();) {
        const Index file = shader.tokens[next].file;
        const int number = shader.where(next).line();
        const Location line = line_location(shader.files[file], number);
        const std::string_view whole = line.file->line_text(number);
        text += whole.substr(0, whole.find_first_not_of(" \t"));
        const Index first = next;
        for (; next + 1 < shader.tokens.size(); ++next) {
            const Token& token = shader.tokens[next];
            const bool is_edited = edit != edited.end() && edit->first == next;
            if (next > first && (token.file != file || token.offset < line.offset ||
                                 token.offset >= line.offset + line.length))
                break;
            const std::string_view written = is_edited ? std::string_view((edit++)->second) : token.text;
            const bool is_apart = next > first && (token.has_leading_space || token.starts_line ||
                                                   token.from_macro || shader.tokens[next - 1].from_macro);
            const bool would_join =
                !written.empty() && is_word_character(written[0]) && is_word_character(text.back());
            const bool has_blank = std::string_view(" \t\n").find(text.back()) != std::string_view::npos;
            text.append((is_apart || would_join) && !has_blank ? " " : "") += written;
        }
        add_line(rewritten, "", line);
    }
}

void add_core_directives(const Shader& shader, RewrittenShader& rewritten) {
    add_line(rewritten, fmt::format("#version {} core", rewritten.version));
    for (const Extension& extension : shader.extensions) {
        if (!is_provided_extension(extension.name))
            add_line(rewritten, fmt::format("#extension {} : {}", extension.name, extension.behaviour),
                     extension.where);
    }
    for (const std::string& pragma : shader.pragmas) {
        const bool is_plain_text =
            std::ranges::all_of(pragma, [](char c) { return c >= ' ' && c <= '~' && c != '\\'; });
        if (is_plain_text && !makes_all_invariant(pragma))
            add_line(rewritten, "#pragma " + pragma);
    }
}

} // namespace

void emit(const Shader& shader, const TokenEdits& edits, RewrittenShader& rewritten) {
    if (rewritten.version == es_version)
        add_line(rewritten, fmt::format("#version {} es", es_version));
    else
        add_core_directives(shader, rewritten);
    for (const std::string& line : edits.prelude)
        add_line(rewritten, line);
    add_code(shader, edited_tokens(shader, edits), rewritten);
    for (const std::string& line : edits.epilogue)
        add_line(rewritten, line);
}

} // namespace glibview::glsl
