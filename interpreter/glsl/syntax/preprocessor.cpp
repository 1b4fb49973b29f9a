#include "glsl/syntax/preprocessor.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/macros.hpp"
#include "glsl/syntax/operators.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

using TokenSpan = std::span<const Token>;

/// The tokens of a directive as one line, without comments.
std::string joined_line(TokenSpan line) {
    std::string text;
    for (const Token& token : line)
        text.append(token.has_leading_space && !text.empty() ? " " : "") += token.text;
    return text;
}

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

bool is_tool_directive(std::string_view name) {
    return name.starts_with("iChannel") ||
           is_one_of(name, "iUniform iKeyboard iFirstPersonControls StrictCompatibility");
}

class Preprocessor {
public:
    Preprocessor(const IncludeReader& read_include, Preprocessed& shader)
        : read_include_(read_include), shader_(shader), macros_(shader) {}

    const std::optional<PreprocessorError>& error() const { return macros_.first_error(); }

    void read_shader(const Source& source, const PreprocessorOptions& options) {
        known_file(source); // The shader is the first of the files.
        for (const std::string& macro : options.macros)
            macros_.define({}, tokenize_added({macro}, shader_));
        if (options.common)
            read_file(options.common, 1);
        read_file(source, 0);
        if (macros_.definition_of(options.closing_macro) == 0)
            return;
        const std::vector<Token> closing =
            tokenize_added({options.closing_code, shader_.macro_names.at(options.closing_macro)}, shader_);
        for (TokenSpan rest = closing; !rest.empty() && !error();)
            rest = rest.subspan(read_code(rest));
    }

private:
    void read_file(const Source& source, int depth) {
        IncludedFile& known = known_file(source);
        const TokenSpan tokens = known.tokens;
        spend(tokens.back(), tokens.size());
        if (depth == 0)
            shader_.tokens.reserve(tokens.size());
        File file{known, depth};
        ++known.readings_under_way;
        for (TokenSpan rest = tokens; rest.size() > 1 && !error(); is_at_start_ = false) {
            if (rest[0].starts_line && rest[0].kind == tok::hash)
                rest = rest.subspan(read_directive(file, rest));
            else
                rest = rest.subspan(file.is_active() ? read_code(rest) : 1);
        }
        --known.readings_under_way;
        if (!tokens.back().text.empty())
            macros_.fail(tokens.back(), "this comment has no closing '*/'");
        if (!file.branches.empty()) {
            const Token& open = file.branches.back().directive;
            const Location file_end{source, source->text().size()};
            const std::string_view line_end = source->line_end();
            const std::string endif =
                fmt::format("{}#endif{}", source->text().ends_with('\n') ? "" : line_end, line_end);
            macros_.fail(open, fmt::format("this #{} has no #endif", open.text),
                         {insertion_before(file_end, endif)});
        }
    }

    struct IncludedFile {
        std::vector<Token> tokens;
        bool is_once = false;
        int readings_under_way = 0;
        /// Set if the file's last inclusion had no effect, as with an include guard. The map has the macros
        /// that this depended on.
        std::optional<std::map<std::string_view, std::size_t>> idle_while;
    };

    struct Branch {
        Token directive;
        bool is_reached = false; ///< The code around the #if is active.
        bool is_active = false;
        bool was_taken = false;
    };

    struct File {
        IncludedFile& known;
        int depth = 0;
        std::vector<Branch> branches;

        bool is_active() const { return branches.empty() || branches.back().is_active; }
    };

    IncludedFile& known_file(const Source& source) {
        const auto [entry, is_new] = known_.try_emplace(source->path().lexically_normal());
        if (is_new) {
            Tokenized read = tokenize(source->text(), size_of(shader_.files), limits::shader_tokens + 1,
                                      *shader_.synthesized_text);
            shader_.files.push_back(source);
            bytes_read_ += source->text().size();
            entry->second.tokens = std::move(read.tokens);
            for (const Index offset : read.continued_comments)
                shader_.continued_comments.push_back({source, offset, 1});
        }
        return entry->second;
    }

    void spend(const Token& at, std::size_t tokens) {
        tokens_read_ += tokens;
        if (tokens_read_ > limits::shader_tokens || bytes_read_ > limits::text_file_bytes)
            macros_.fail(at, fmt::format("the shader is longer than {} tokens or {} MB",
                                         limits::shader_tokens, limits::text_file_bytes / limits::megabyte));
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
            if (tok::Set{tok::invalid_character, tok::quoted, tok::hash, tok::hash_hash}.contains(token.kind))
                macros_.fail(token, describe_foreign(token),
                             foreign_character_fixes(token, shader_.where(token)));
        }
        return taken;
    }

    std::size_t read_directive(File& file, TokenSpan rest) {
        const auto starts_line = [](const Token& token) { return token.starts_line; };
        const TokenSpan line(rest.begin(), std::ranges::find_if(rest.subspan(1), starts_line));
        const std::string_view name = line.size() > 1 ? line[1].text : "";
        if (name == "if" || name == "ifdef" || name == "ifndef") {
            file.branches.push_back({.directive = line[1], .is_reached = file.is_active()});
            enter_branch(file.branches.back(), line);
        } else if (name == "elif" || name == "else" || name == "endif") {
            continue_conditional(file, line);
        } else if (file.is_active() && name == "include") {
            include(file, line);
        } else if (file.is_active() && !name.empty()) {
            obey(file, line);
        }
        return line.size();
    }

    void enter_branch(Branch& branch, TokenSpan line) {
        const std::string_view name = line[1].text;
        branch.is_active = false;
        if (!branch.is_reached || branch.was_taken)
            return;
        if (name == "if" || name == "elif")
            branch.is_active = macros_.evaluate(line[1], line.subspan(2));
        else if (line.size() < 3)
            macros_.fail(line[1], fmt::format("#{} needs a name", name));
        else
            branch.is_active = macros_.is_defined(line[2].text) == (name == "ifdef");
        branch.was_taken = branch.is_active;
    }

    void continue_conditional(File& file, TokenSpan line) {
        const std::string_view name = line[1].text;
        if (name == "else" && line.size() > 2 && line[2].text.starts_with("if"))
            macros_.fail(line[2], "the preprocessor writes '#else if' as '#elif'",
                         line[2].text == "if" ? std::vector{replacement(where(line.subspan(1, 2)), "elif")}
                                              : std::vector<Fix>());
        else if (name != "elif" && line.size() > 2)
            shader_.stray_directive_text.push_back(shader_.where(line[2]));
        if (file.branches.empty()) {
            macros_.fail(line[1], fmt::format("this #{} has no #if", name));
        } else if (name == "endif") {
            file.branches.pop_back();
        } else if (name == "elif") {
            enter_branch(file.branches.back(), line);
        } else {
            Branch& branch = file.branches.back();
            branch.is_active = branch.is_reached && !std::exchange(branch.was_taken, true);
        }
    }

    void obey(File& file, TokenSpan line) {
        const std::string_view name = line[1].text;
        const TokenSpan operands = line.subspan(2);
        const std::string_view first = operands.empty() ? "" : operands[0].text;
        ++effects_;
        if (name == "define")
            macros_.define(line[1], operands);
        else if (name == "undef")
            macros_.undefine(first);
        else if (name == "pragma" && first == "once")
            file.known.is_once = true;
        else if (name == "pragma")
            shader_.pragmas.push_back(joined_line(operands));
        else if (name == "line")
            macros_.renumber(line[1], operands);
        else if (name == "version")
            read_version(file, line);
        else if (name == "extension")
            read_extension(line);
        else if (name == "error")
            macros_.fail(line[1], joined_line(line));
        else if (is_tool_directive(name))
            shader_.tool_directives.emplace_back(line.begin() + 1, line.end());
        else
            refuse_directive(line[0], line[1]);
    }

    Location where(TokenSpan tokens) const {
        return spanning(shader_.where(tokens.front()), shader_.where(tokens.back()));
    }

    void refuse_directive(const Token& hash, const Token& name) {
        static const std::vector<std::string> known{"define",    "undef",   "ifdef", "ifndef",
                                                    "else",      "elif",    "endif", "version",
                                                    "extension", "include", "pragma"};
        const std::string message = fmt::format("'#{}' is not a directive", name.text);
        if (const auto meant = closest_name(name.text, known))
            macros_.fail(name, fmt::format("{}; did you mean '{}'?", message, *meant),
                         {replacement(shader_.where(name), *meant)});
        else
            macros_.fail(name, message + "; in a shader, a comment starts with //",
                         {replacement(shader_.where(hash), "//")});
    }

    void read_version(const File& file, TokenSpan line) {
        const auto number = line.size() > 2 ? integer_value(line[2].text) : std::nullopt;
        if (!number) {
            macros_.fail(line[1], "#version needs a number, as in '#version 330 compatibility'",
                         {replacement(where(line), "#version 330 compatibility")});
        } else if (!shader_.version) {
            shader_.version = number;
            shader_.profile = line.size() > 3 ? line[3].text : "";
            shader_.version_at = where(line);
            shader_.version_is_late = file.depth == 0 && !is_at_start_;
        }
    }

    void read_extension(TokenSpan line) {
        if (line.size() < 5 || line[3].kind != tok::colon)
            macros_.fail(line[1], "#extension is written '#extension NAME : enable'",
                         line.size() == 3 ? std::vector{insertion_after(where(line), " : enable")}
                                          : std::vector<Fix>());
        else
            shader_.extensions.push_back({line[2].text, line[4].text, shader_.where(line[2])});
    }

    void include(const File& file, TokenSpan line) {
        const std::string operand = joined_line(line.subspan(2));
        const bool is_quoted = line.size() == 3 && line[2].kind == tok::quoted;
        if (!is_quoted && !(operand.starts_with('<') && operand.ends_with('>'))) {
            const bool is_bare = !operand.empty() && operand.find_first_of("\"'<> ") == std::string::npos;
            macros_.fail(line[1], "#include needs a file's name in quotes",
                         is_bare ? std::vector{replacement(where(line.subspan(2)), '"' + operand + '"')}
                                 : std::vector<Fix>());
            return;
        }
        const auto source = read_include_(operand.substr(1, operand.size() - 2), shader_.files[line[0].file]);
        if (!source)
            macros_.fail(line[2], source.error());
        else if (IncludedFile& known = known_file(*source); known.is_once || is_still_idle(known, line[2]))
            return;
        else if (file.depth >= limits::include_depth)
            refuse_deep_include(line[2], *source, known);
        else if (++inclusions_ > limits::shader_includes)
            macros_.fail(line[2], fmt::format("more than {} files are included", limits::shader_includes));
        else
            read_included(*source, known, file.depth + 1);
    }

    /// Libraries include their guarded files thousands of times, so only an inclusion that has an effect
    /// counts towards the limit.
    void read_included(const Source& source, IncludedFile& known, int depth) {
        const std::size_t effects = effects_;
        const std::size_t first_consulted = macros_.consulted.size();
        known.idle_while.reset();
        read_file(source, depth);
        if (effects_ != effects)
            return;
        --inclusions_;
        auto& definitions = known.idle_while.emplace();
        for (const std::string_view name : std::span(macros_.consulted).subspan(first_consulted))
            definitions.emplace(name, macros_.definition_of(name));
    }

    bool is_still_idle(const IncludedFile& known, const Token& at) {
        if (!known.idle_while)
            return false;
        spend(at, known.idle_while->size());
        return std::ranges::all_of(*known.idle_while, [&](const auto& entry) {
            macros_.consulted.push_back(entry.first);
            return macros_.definition_of(entry.first) == entry.second;
        });
    }

    /// A cycle of includes is an error only at the depth limit, since an include guard may end it sooner.
    void refuse_deep_include(const Token& at, const Source& source, const IncludedFile& known) {
        if (known.readings_under_way == 0)
            macros_.fail(at, fmt::format("includes are nested more than {} deep", limits::include_depth));
        else
            macros_.fail(
                at,
                fmt::format(
                    "'{}' includes itself, directly or through other files; start it with '#pragma once'",
                    to_utf8(source->path().filename())),
                {line_insertion_above({source}, "#pragma once")});
    }

    const IncludeReader& read_include_;
    Preprocessed& shader_;
    MacroExpander macros_;
    std::map<Path, IncludedFile> known_;
    std::size_t tokens_read_ = 0;
    std::size_t bytes_read_ = 0;
    std::size_t effects_ = 0; ///< The count of tokens read and directives obeyed.
    int inclusions_ = 0;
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
