#pragma once

#include "glsl/semantics/shader.hpp"

// The names of a scene and its shaders. A Symbol is one declared thing in one stage, or in the .glib. Symbols
// that must keep the same name form a group: a uniform of two stages and the scene's value for it, or an
// output and the input that it feeds. Hover looks at a symbol, and references and rename look at its group.
namespace glibview::language {

class Analysis;

enum class SymbolKind : std::uint8_t {
    local,
    parameter,
    global,
    constant,
    uniform,
    input,
    output,
    member,
    function,
    structure, ///< A structure, or an interface block.
    macro,
    // These are declared in a .glib.
    setting, ///< A Program's value for a uniform.
    scene_variable,
    loop_counter,
    object,
    camera,
};

SymbolKind symbol_kind_of(const glsl::Variable& variable);

struct Symbol {
    SymbolKind kind = SymbolKind::local;
    std::string_view name;
    glsl::Type type;
    const glsl::Shader* shader = nullptr;
    const glsl::Variable* variable = nullptr;
    const glsl::Declaration* declaration = nullptr; ///< For a function, its definition if it has one.
    bool is_built_in = false;
    bool is_generated = false; ///< True if glibview's own code has the name, or `##` puts it together.
    std::size_t group = 0;     ///< The index of the first symbol of the group.
};

/// One place where a symbol's name is typed.
struct Occurrence {
    enum class Role : std::uint8_t { declaration, read, write };

    Location where;
    std::size_t symbol = 0;
    Role role = Role::read;
};

struct SymbolIndex {
    std::vector<Symbol> symbols;
    /// Sorted by file and offset. One place has several if its file is used by several stages, or if it is in
    /// the body of a macro.
    std::vector<Occurrence> occurrences;

    std::span<const Occurrence> occurrences_in(const Source& file) const;
    /// The name that a cursor touches, or null.
    const Occurrence* occurrence_at(const Source& file, std::size_t offset) const;
    /// The first declaration of a symbol, or null.
    const Occurrence* declaration_of(std::size_t symbol) const;
    const Symbol& symbol_of(const Occurrence& occurrence) const { return symbols[occurrence.symbol]; }
};

SymbolIndex index_symbols(const Analysis& analysis);

} // namespace glibview::language
