#pragma once

#include "glib/syntax_tree.hpp"
#include "glsl/semantics/shader.hpp"
#include "glsl/syntax/tokenizer.hpp"
#include "language/overlay_files.hpp"
#include "language/symbols/symbols.hpp"
#include "load/loader.hpp"

namespace glibview::language {

/// One use of a file: as a stage of a Program, or included by one.
struct StageUse {
    std::size_t program = 0; ///< The index in the scene's Programs.
    const glsl::Shader* shader = nullptr;
    glsl::Index file = 0; ///< The index in the shader's files.
};

/// A scene and its shaders, as they were at one moment. Parts that only some features need are made on first
/// use.
class Analysis {
public:
    Analysis(std::shared_ptr<const load::LoadedScene> loaded, const OverlayFiles& files);

    const load::LoadedScene& loaded() const { return *loaded_; }
    /// False for a shader that is read alone, in a scene that glibview has made up.
    bool has_scene() const { return !loaded_->generated; }

    /// The text of a file that the scene uses, by its canonical path. Null for any other file.
    Source text_at(const Path& path) const;
    /// The canonical path of a file that the scene uses. Null for a shader that is built into glibview.
    const Path* path_of(const Source& file) const;

    /// The first stage that reads the file. Its `shader` is null if there is none.
    StageUse first_use_of(const Path& path) const;

    /// The scene's own text. It is empty if the scene is made up.
    const glib::SyntaxTree& tree() const;
    /// A shader's file as it is typed, with its directives and its inactive code.
    const glsl::Tokenized& typed_tokens(const Source& file) const;
    const std::vector<Location>& comments_in(const Source& file) const;
    const SymbolIndex& symbols() const;

private:
    std::shared_ptr<const load::LoadedScene> loaded_;
    std::map<Path, Source> texts_;
    std::map<Source, Path> paths_;

    mutable std::optional<glib::SyntaxTree> tree_;
    mutable std::map<Source, glsl::Tokenized> typed_tokens_;
    mutable std::map<Source, std::vector<Location>> comments_;
    mutable std::deque<std::string> spliced_text_;
    mutable std::optional<SymbolIndex> symbols_;
};

/// A file, with the analysis in which the features look at it.
struct Document {
    Path path;
    load::TextKind kind = load::TextKind::shader;
    Source text; ///< Never null. Offsets count its bytes.
    std::shared_ptr<const Analysis> analysis;

    bool is_scene() const { return kind == load::TextKind::scene; }
    Location where(std::size_t offset, std::size_t length = 0) const { return {text, offset, length}; }
    /// Whether typing at `offset` would add to a comment.
    bool is_in_comment(std::size_t offset) const;
};

/// Whether a cursor at `offset` is in `where`, or at either of its ends.
inline bool touches(const Location& where, std::size_t offset) {
    return where.offset <= offset && offset - where.offset <= where.length;
}

} // namespace glibview::language
