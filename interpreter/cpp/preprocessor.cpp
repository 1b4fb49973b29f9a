#include "cpp/preprocessor.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "cpp/program.hpp"
#include "glsl/syntax/macros.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

std::size_t literal_length(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n' && text[end] != '\r')
        end += text[end] == '\\' ? 2 : 1;
    return end < text.size() && text[end] == text[0] ? end + 1 : std::min(end, text.size());
}

std::pair<tok::Kind, std::size_t> scan_cpp_token(std::string_view text) {
    if (text.starts_with("R\"(")) {
        const std::size_t close = text.find(")\"");
        return {tok::invalid_character, close == std::string_view::npos ? text.size() : close + 2};
    }
    if (text[0] == '"' || text[0] == '\'')
        return {tok::quoted, literal_length(text)};
    if (text.starts_with("->"))
        return {tok::dot, 2};
    if (text.starts_with("::"))
        return {tok::colon, 2};
    const auto [kind, length] = glsl::scan_token(text);
    constexpr std::size_t longest_name = 200;
    if (length > longest_name)
        return {tok::invalid_character, length};
    // GLSL's keywords, such as `in` and `sample`, are ordinary names here.
    return {tok::words.contains(kind) ? tok::identifier : kind, length};
}

bool is_header_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".h" || extension == ".hpp";
}

/// The evaluator knows what the functions of these libraries do, without their text.
bool is_library(std::string_view name) {
    constexpr std::string_view starts =
        "gl/ gl. glu. glew. glut. glui. freeglut glad glfw glm/ opengl/ stb_ glslprogram keytime. osusphere "
        "osucone "
        "osutorus loadobj bmptotexture setlight setmaterial vertexbufferobject";
    const std::string lower = lower_case(name);
    return std::ranges::any_of(split(starts, " "), [&](std::string_view start) {
        return lower.starts_with(start) || lower.find("/" + std::string(start)) != std::string::npos;
    });
}

class CppPreprocessor {
public:
    CppPreprocessor(glsl::Preprocessed& result, const glsl::IncludeReader& read_include)
        : result_(result), read_include_(read_include), macros_(result) {}

    void read_all(const Source& source) {
        pending_.push_back(source);
        for (; !pending_.empty(); pending_.pop_front())
            read(pending_.front(), 0);
        for (Token& token : result_.tokens) {
            if (token.text == "::")
                token.kind = scope_operator;
        }
        result_.tokens.emplace_back();
    }

private:
    struct Conditional {
        bool is_active = false;
        bool is_settled = false; ///< True if no later branch may be taken.
    };

    /// Each file is read once, as if it had "#pragma once".
    void read(const Source& file, int depth) {
        if (depth > limits::include_depth || !seen_.insert(file->path().lexically_normal()).second)
            return;
        const Index number = glsl::size_of(result_.files);
        result_.files.push_back(file);
        const std::vector<Token> tokens =
            glsl::tokenize(file->text(), number, remaining_tokens_, *result_.synthesized_text, scan_cpp_token)
                .tokens;
        remaining_tokens_ -= tokens.size() - 1;

        std::vector<Conditional> open;
        for (std::span<const Token> rest = tokens; rest.size() > 1;) {
            if (rest[0].starts_line && rest[0].kind == tok::hash) {
                const auto end = std::find_if(rest.begin() + 1, rest.end(),
                                              [](const Token& token) { return token.starts_line; });
                if (const std::span line(rest.begin() + 1, end); !line.empty())
                    obey(line[0], line.subspan(1), open, depth);
                rest = {end, rest.end()};
            } else {
                rest = rest.subspan(
                    open.empty() || open.back().is_active ? macros_.expand_first(rest, result_.tokens) : 1);
            }
        }
    }

    bool holds(const Token& directive, std::span<const Token> line) {
        if (directive.text == "ifdef" || directive.text == "ifndef")
            return (!line.empty() && macros_.definition_of(line[0].text) != 0) == (directive.text == "ifdef");
        // A condition that the expander can't read would stop it for good.
        const bool asks_compiler = std::ranges::any_of(line, [](const Token& token) {
            return token.text.starts_with("__has_") || token.kind == tok::quoted ||
                   (token.kind == tok::number && token.text.ends_with('L'));
        });
        return directive.text == "else" || (!asks_compiler && macros_.evaluate(directive, line));
    }

    void obey(const Token& directive, std::span<const Token> line, std::vector<Conditional>& open,
              int depth) {
        const std::string_view name = directive.text;
        const bool is_active = open.empty() || open.back().is_active;
        if (name.starts_with("if"))
            open.push_back({.is_settled = !is_active});
        if (name.starts_with("if") || (!open.empty() && (name == "elif" || name == "else"))) {
            Conditional& innermost = open.back();
            innermost.is_active = !innermost.is_settled && holds(directive, line);
            innermost.is_settled = innermost.is_settled || innermost.is_active;
        } else if (name == "endif" && !open.empty()) {
            open.pop_back();
        } else if (is_active && !line.empty()) {
            const bool is_variadic = std::ranges::adjacent_find(line, [](const Token& a, const Token& b) {
                                         return a.text == "." && b.text == ".";
                                     }) != line.end();
            if (name == "define" && line[0].is_word() && !is_variadic)
                macros_.define(directive, line);
            else if (name == "undef")
                macros_.undefine(line[0].text);
            else if (name == "include" && line[0].kind == tok::quoted)
                include(line[0], depth);
        }
    }

    void include(const Token& quoted, int depth) {
        std::string name(quoted.text.substr(1, quoted.text.size() - 2));
        std::ranges::replace(name, '\\', '/');
        const Path path = to_path(name);
        if ((!is_header_name(path) && !is_source_name(path)) || is_library(name) ||
            ++includes_ > limits::shader_includes)
            return;
        const Source from = result_.files[quoted.file];
        if (const auto file = read_include_(name, from))
            read(*file, depth + 1);
        if (!is_header_name(path))
            return;
        if (const auto partner = read_include_(name.substr(0, name.rfind('.')) + ".cpp", from))
            pending_.push_back(*partner);
    }

    glsl::Preprocessed& result_;
    const glsl::IncludeReader& read_include_;
    glsl::MacroExpander macros_;
    std::deque<Source> pending_;
    std::set<Path> seen_;
    std::size_t remaining_tokens_ = limits::shader_tokens;
    int includes_ = 0;
};

} // namespace

glsl::Preprocessed preprocess(const Source& source, const glsl::IncludeReader& read_include) {
    glsl::Preprocessed result;
    CppPreprocessor(result, read_include).read_all(source);
    return result;
}

std::string unescaped(std::string_view literal) {
    std::string text;
    for (std::size_t i = 1; i + 1 < literal.size(); ++i) {
        const bool is_escape = literal[i] == '\\';
        const char c = literal[is_escape ? ++i : i];
        const std::size_t control = is_escape ? std::string_view("0ntr").find(c) : std::string_view::npos;
        text += control == std::string_view::npos ? c : std::string_view("\0\n\t\r", 4)[control];
    }
    return text;
}

std::vector<std::string> strings_in(const Source& source) {
    std::vector<std::string> strings;
    const glsl::Preprocessed text = preprocess(source, [&](std::string_view name, const Source& /*from*/) {
        strings.emplace_back(name);
        return Result<Source>(Failure());
    });
    for (const Token& token : text.tokens) {
        if (token.kind == tok::quoted && token.text.starts_with('"'))
            strings.push_back(unescaped(token.text));
    }
    return strings;
}

bool is_source_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".cpp" || extension == ".cc" || extension == ".cxx";
}

bool may_be_program(const Path& path) {
    return is_source_name(path) && !is_library(to_utf8(path.filename())) &&
           std::count(path.begin(), path.end(), "glm") == 0;
}

} // namespace glibview::cpp
