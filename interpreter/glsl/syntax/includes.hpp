#pragma once

#include "glsl/syntax/macros.hpp"

namespace glibview::glsl {

/// A file of a shader. It is tokenized once, however often it is included.
struct IncludedFile {
    Source source;
    std::vector<Token> tokens;
    bool is_once = false;
    int readings_under_way = 0;
    /// Set if the file's last inclusion had no effect, as with an include guard. The map has the macros that
    /// this depended on.
    std::optional<std::map<std::string_view, std::size_t>> idle_while;
};

/// Finds the files that a shader includes, skips those that have a guard, and enforces the limits on their
/// size, number and depth.
class IncludeTracker {
public:
    /// Preprocesses a file, and returns whether that had any effect.
    using FileReader = std::function<bool(IncludedFile& file)>;

    IncludeTracker(const IncludeReader& read_include, Preprocessed& shader, MacroExpander& macros)
        : read_include_(read_include), shader_(shader), macros_(macros) {}

    /// Adds the file to the shader's files, unless it is there already.
    IncludedFile& add_file(const Source& source);

    /// Obeys an #include line, from its '#' on. `depth` is that of the file that has the line.
    void include(TokenSpan line, int depth, const FileReader& read_file);

    void count_towards_limit(const Token& at, std::size_t tokens);

private:
    void read_included(IncludedFile& file, const FileReader& read_file);
    bool is_still_idle(const IncludedFile& file, const Token& at);
    void refuse_deep_include(const Token& at, const IncludedFile& file);

    const IncludeReader& read_include_;
    Preprocessed& shader_;
    MacroExpander& macros_;
    std::map<Path, IncludedFile> files_;
    std::size_t tokens_read_ = 0;
    std::size_t bytes_read_ = 0;
    int inclusions_ = 0;
};

} // namespace glibview::glsl
