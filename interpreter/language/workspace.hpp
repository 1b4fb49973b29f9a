#pragma once

// language/ answers an editor's questions about text: what is wrong with it, what a name means, and what may
// be typed next. A shader means little alone, since its scene chooses its stage, the stage before it and its
// uniforms' values. So the unit of work is a scene. The Workspace lays the editor's unsaved text over the
// files, finds the scene that uses each document, and has load/ read that scene's text, with no OpenGL,
// models or textures. The result is an Analysis (analysis.hpp), which is made again when one of its files
// changes. Each feature (features.hpp) is a function of a Document and a byte offset, and returns plain data.
// lsp/ only translates between that data and the messages of the Language Server Protocol.

#include "language/analysis.hpp"
#include "language/scene_search.hpp"

namespace glibview::language {

/// The documents that an editor has open, and the scenes that they belong to. Every path is absolute.
class Workspace {
public:
    /// `saved` must outlive this object. Files may change at any time: their stamps are compared before each
    /// answer. `assets` are more folders in which to look for models and textures.
    explicit Workspace(const Files& saved, std::vector<Path> assets = {});

    /// The saved files, with the open documents in their place.
    const OverlayFiles& files() const { return files_; }

    /// Opens a document, or replaces the text of one that is open.
    void set_text(const Source& text, load::TextKind kind);
    void close(const Path& path);

    /// The project's folders. The search for a shader's scene doesn't leave them.
    const std::vector<Path>& roots() const { return roots_; }
    void set_roots(std::vector<Path> roots);

    /// Names the scene that the editor shows. A shader that several scenes use is read as that one uses it.
    void set_active_scene(std::optional<Path> scene);

    /// A file as its scene uses it, or alone if it has none. The file needn't be open.
    Document document(const Path& path);

    /// Every scene that is known to use the file. For a file that has none, the one that is made for it.
    std::vector<std::shared_ptr<const Analysis>> analyses_using(const Path& path);

    /// The problems of the open documents, and of the other files of their scenes. Each problem, related
    /// place and edit is in a file of the user's.
    std::map<Path, Diagnostics> problems();

private:
    struct CachedAnalysis {
        std::shared_ptr<const Analysis> analysis;
        bool was_used = true;
    };

    load::TextKind kind_of(const Path& path) const;
    std::shared_ptr<const Analysis> analysis_of(const Path& path);
    /// The files that may be the scene of a shader, or may include it, with the likeliest first.
    std::vector<Path> candidates_for(const Path& shader);
    std::vector<std::shared_ptr<const Analysis>> find_analyses(const Path& path, std::size_t most);

    OverlayFiles files_;
    load::Loader loader_;
    std::map<Path, load::TextKind> open_documents_;
    std::vector<Path> roots_;
    std::optional<Path> active_scene_;
    std::map<Path, CachedAnalysis> analyses_; ///< By the path of the scene, or of the shader that has none.
    std::map<Path, SceneSearch> searches_;    ///< By the path of the shader.
};

} // namespace glibview::language
