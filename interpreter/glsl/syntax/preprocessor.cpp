#include "glsl/syntax/preprocessor.hpp"

#include "glsl/syntax/conditionals.hpp"
#include "glsl/syntax/directives.hpp"
#include "glsl/syntax/includes.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

std::string describe_foreign(const Token& token) {
    if (token.kind == tok::quoted)
        return "GLSL has no strings";
    if (token.kind != tok::invalid_character)
        return "'#' can only start a line; in a shader, a comment starts with //";
    const bool is_ascii = static_cast<unsigned char>(token.text[0]) < 0x80;
    return fmt::format("'{}' is not a character of GLSL{}", token.text,
                       is_ascii ? "" : "; if this line was pasted from a document, type it again");
}

/// Replaces a '#' that was meant to start a comment, or a character that a word processor has changed.
std::vector<Fix> foreign_character_fixes(const Token& token, const Location& where) {
    // The ASCII text, and the look-alikes: three dashes, the signs for times and divide,
    // and full-width forms.
    static constexpr auto look_alikes = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"//", "# ##"},
        {"-", "\xE2\x80\x93 \xE2\x80\x94 \xE2\x88\x92"},
        {"*", "\xC3\x97 \xE2\x88\x97"},
        {"/", "\xC3\xB7"},
        {"(", "\xEF\xBC\x88"},
        {")", "\xEF\xBC\x89"},
        {",", "\xEF\xBC\x8C"},
        {";", "\xEF\xBC\x9B"},
    });
    for (const auto& [ascii, others] : look_alikes) {
        if (!token.from_macro && is_one_of(token.text, others))
            return {replacement(where, std::string(ascii))};
    }
    return {};
}

/// Reads a shader's files line by line. It expands the macros in code, and hands each directive to the
/// conditionals, the includes or obey_directive().
class Preprocessor {
public:
    Preprocessor(const IncludeReader& read_include, Preprocessed& shader)
        : shader_(shader), macros_(shader), includes_(read_include, shader, macros_) {}

    const std::optional<PreprocessorError>& error() const { return macros_.first_error(); }

    void read_shader(const Source& source, const PreprocessorOptions& options) {
        IncludedFile& own = includes_.add_file(source); // The shader is the first of the files.
        shader_.tokens.reserve(own.tokens.size());
        for (const std::string& macro : options.macros)
            macros_.define({}, tokenize_added({macro}, shader_));
        if (options.common)
            read_file(includes_.add_file(options.common), 1);
        read_file(own, 0);
        if (macros_.definition_of(options.closing_macro) == 0)
            return;
        const std::vector<Token> closing =
            tokenize_added({options.closing_code, shader_.macro_names.at(options.closing_macro)}, shader_);
        for (TokenSpan rest = closing; !rest.empty() && !shader_.is_past_limit;)
            rest = rest.subspan(read_code(rest));
    }

private:
    /// Returns whether the file had any code or directive that was active.
    bool read_file(IncludedFile& file, int depth) {
        const std::size_t effects = effects_;
        const TokenSpan tokens = file.tokens;
        includes_.count_towards_limit(tokens.back(), tokens.size());
        ConditionalStack conditionals(shader_, macros_);
        ++file.readings_under_way;
        for (TokenSpan rest = tokens; rest.size() > 1 && !shader_.is_past_limit; is_at_start_ = false) {
            if (!starts_directive(rest[0])) {
                rest = rest.subspan(conditionals.is_active() ? read_code(rest) : 1);
                continue;
            }
            const TokenSpan line = first_line(rest);
            if (line.size() > 1 && !conditionals.obey(line) && conditionals.is_active())
                read_directive(file, line, depth);
            rest = rest.subspan(line.size());
        }
        --file.readings_under_way;
        if (!tokens.back().text.empty())
            macros_.fail(tokens.back(), "this comment has no closing '*/'");
        conditionals.finish(file.source);
        return effects_ != effects;
    }

    std::size_t read_code(TokenSpan rest) {
        ++effects_;
        if (rest[0].text == "unsigned" && rest[1].text == "int") {
            // GL_EXT_gpu_shader4 spells uint this way.
            shader_.tokens.emplace_back(rest[0]).text = "uint";
            return 2;
        }
        const std::size_t first = shader_.tokens.size();
        const std::size_t taken = macros_.expand_first(rest, shader_.tokens);
        for (const Token& token : TokenSpan(shader_.tokens).subspan(first)) {
            constexpr tok::Set foreign{tok::invalid_character, tok::quoted, tok::hash, tok::hash_hash};
            if (foreign.contains(token.kind) && !error())
                macros_.fail(token, describe_foreign(token),
                             foreign_character_fixes(token, shader_.where(token)));
        }
        return taken;
    }

    void read_directive(IncludedFile& file, TokenSpan line, int depth) {
        if (line[1].text == "include") {
            includes_.include(line, depth, [&](IncludedFile& next) { return read_file(next, depth + 1); });
            return;
        }
        ++effects_;
        if (line[1].text == "pragma" && line.size() > 2 && line[2].text == "once")
            file.is_once = true;
        else
            obey_directive(line, depth == 0 && !is_at_start_, shader_, macros_);
    }

    Preprocessed& shader_;
    MacroExpander macros_;
    IncludeTracker includes_;
    std::size_t effects_ = 0; ///< The count of tokens read and directives obeyed.
    bool is_at_start_ = true;
};

} // namespace

bool Preprocessed::enables(std::string_view extension) const {
    return std::ranges::count(extensions, extension, &Extension::name) > 0;
}

std::string Preprocessed::text(TokenRange range) const {
    std::string joined;
    for (Index token = range.begin; token < range.end; ++token)
        joined += text(token);
    return joined;
}

Location Preprocessed::where(TokenRange range) const {
    const Token& first = tokens[range.begin];
    const Token& last = tokens[range.empty() ? range.begin : range.end - 1];
    return first.file == last.file && first.offset <= last.offset ? spanning(where(first), where(last))
                                                                  : where(first);
}

Location Preprocessed::where(TokenSpan line) const {
    return spanning(where(line.front()), where(line.back()));
}

std::optional<Location> Preprocessed::spelling(const Token& token) const {
    if (!token.from_macro)
        return where(token);
    // A token's text points into the file in which it was typed.
    for (const Source& file : files) {
        const char* const start = file->text().data();
        if (std::less_equal()(start, token.text.data()) &&
            std::less()(token.text.data(), start + file->text().size()))
            return Location{file, static_cast<std::size_t>(token.text.data() - start), token.text.size()};
    }
    return std::nullopt;
}

std::vector<Token> tokenize_added(const AddedCode& code, Preprocessed& shader) {
    std::vector<Token> tokens = tokenize(shader.synthesized_text->emplace_back(code.text), 0,
                                         code.text.size() + 1, *shader.synthesized_text)
                                    .tokens;
    tokens.pop_back();
    for (Token& token : tokens) {
        token.file = code.place.file;
        token.offset = code.place.offset;
        token.length = code.place.length;
        token.from_macro = true;
        token.from_macro_call = true;
    }
    return tokens;
}

Preprocessed preprocess(const Source& source, const IncludeReader& read_include, Diagnostics& diagnostics,
                        const PreprocessorOptions& options) {
    Preprocessed shader;
    Preprocessor preprocessor(read_include, shader);
    preprocessor.read_shader(source, options);
    shader.tokens.push_back({.offset = size_of(source->text())});
    if (const auto& error = preprocessor.error()) {
        diagnostics.error("preprocessor-error"_code, shader.where(error->at), error->message, error->fixes);
        shader.failed = true;
    }
    return shader;
}

} // namespace glibview::glsl
