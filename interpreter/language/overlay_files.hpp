#pragma once

#include "base/memory_files.hpp"
#include "base/source.hpp"

namespace glibview::language {

/// Saved files, with an editor's unsaved text laid over them. The text may also be that of a file which has
/// never been saved.
class OverlayFiles final : public Files {
public:
    explicit OverlayFiles(const Files& saved) : saved_(saved) {}

    void lay_over(const Source& text);
    void remove(const Path& path);
    /// The text that lies over a file, or null.
    Source unsaved_text(const Path& path) const;

    /// One spelling for all the paths of a file. A scene may name a file through "..", and on Windows and
    /// macOS in other letter case, and must still get the editor's text.
    Path canonical(const Path& path) const;

    /// Whether all of these files and folders still have these stamps.
    bool still_has(const std::map<Path, FileStamp>& stamps) const;

    FileStamp stamp(const Path& path) const override;
    Result<OpenFile> open(const Path& file) const override;
    Result<std::vector<FolderEntry>> list(const Path& folder) const override;
    std::string folder_name(const Path& folder) const override { return saved_.folder_name(folder); }

private:
    struct Overlay {
        Source text;
        std::string folded_path;
    };

    const Files& saved_;
    std::map<Path, Overlay> overlays_;
    MemoryFiles unsaved_; ///< The same texts, with their stamps and the folders that lead to them.
};

} // namespace glibview::language
