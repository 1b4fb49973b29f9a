#pragma once

#include "language/analysis.hpp"

// Private to language/symbols.
namespace glibview::language {

/// The symbols that a program's stages share, and that a scene can name.
struct ProgramSymbols {
    std::map<std::string_view, std::size_t> uniforms;
    /// Structures and blocks by their name, and their members by that name and their own.
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> types;
};

class IndexBuilder {
public:
    explicit IndexBuilder(const Analysis& analysis) : analysis_(analysis) {}

    const Analysis& analysis() const { return analysis_; }
    Symbol& symbol(std::size_t index) { return index_.symbols[index]; }

    /// Adds a symbol, in a group of its own, and returns its index.
    std::size_t add(const Symbol& added);
    void mention(std::size_t named, Location where, Occurrence::Role role = Occurrence::Role::read);
    /// Puts two symbols in one group.
    void link(std::size_t a, std::size_t b);

    SymbolIndex finish() &&;

private:
    std::size_t group_of(std::size_t index);

    const Analysis& analysis_;
    SymbolIndex index_;
    std::pair<Source, Source> last_file_; ///< The file last mentioned, and the analysis's own text of it.
};

ProgramSymbols index_program(IndexBuilder& builder, const glsl::ShaderProgram& program);

/// `programs` has an entry for each of the scene's Programs. It is null if the Program has no shaders.
void index_scene(IndexBuilder& builder, std::span<const ProgramSymbols* const> programs);

} // namespace glibview::language
