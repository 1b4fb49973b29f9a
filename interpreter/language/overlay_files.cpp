#include "language/overlay_files.hpp"

#include "base/unicode.hpp"

#include <algorithm>

namespace glibview::language {

void OverlayFiles::lay_over(const Source& text) {
    overlays_[text->path()] = {text, case_folded(to_utf8(text->path()))};
    unsaved_.write(text->path(), text->text());
}

void OverlayFiles::remove(const Path& path) {
    if (overlays_.erase(path) > 0)
        unsaved_.remove(path);
}

Source OverlayFiles::unsaved_text(const Path& path) const {
    const auto found = overlays_.find(canonical(path));
    return found == overlays_.end() ? nullptr : found->second.text;
}

Path OverlayFiles::canonical(const Path& path) const {
    Path normal = path.lexically_normal();
    if (overlays_.contains(normal))
        return normal;
    const std::string folded = case_folded(to_utf8(normal));
    for (const auto& [spelt, overlay] : overlays_) {
        if (overlay.folded_path == folded && saved_.stamp(normal).exists &&
            saved_.stamp(normal) == saved_.stamp(spelt))
            return spelt;
    }
    return normal;
}

bool OverlayFiles::still_has(const std::map<Path, FileStamp>& stamps) const {
    return std::ranges::all_of(stamps, [&](const auto& entry) { return stamp(entry.first) == entry.second; });
}

FileStamp OverlayFiles::stamp(const Path& path) const {
    const Path spelt = canonical(path);
    const FileStamp unsaved = unsaved_.stamp(spelt);
    FileStamp both = overlays_.contains(spelt) ? FileStamp{.size = unsaved.size} : saved_.stamp(path);
    // A folder changes when either of its two lists does. The sign tells an overlay from a saved file.
    if (unsaved.exists) {
        both.exists = true;
        both.changed_ns = -both.changed_ns - static_cast<std::int64_t>(unsaved.identity);
    }
    return both;
}

Result<OpenFile> OverlayFiles::open(const Path& file) const {
    const Path spelt = canonical(file);
    return overlays_.contains(spelt) ? unsaved_.open(spelt) : saved_.open(file);
}

Result<std::vector<FolderEntry>> OverlayFiles::list(const Path& folder) const {
    auto entries = saved_.list(folder);
    auto unsaved = unsaved_.list(folder);
    if (!entries || !unsaved)
        return unsaved ? unsaved : entries;
    for (FolderEntry& entry : *unsaved) {
        if (std::ranges::count(*entries, entry.name, &FolderEntry::name) == 0)
            entries->push_back(std::move(entry));
    }
    return entries;
}

} // namespace glibview::language
