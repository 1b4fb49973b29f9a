#include "system/page_web.hpp"

#include "system/disk.hpp"

namespace glibview::system {
namespace {

/// A page's user sees no root, so messages name a folder by its path from the top of the work.
class PageDisk final : public Files {
public:
    FileStamp stamp(const Path& path) const override { return page_files().stamp(path); }
    Result<OpenFile> open(const Path& file) const override { return page_files().open(file); }
    Result<std::vector<FolderEntry>> list(const Path& folder) const override {
        return page_files().list(folder);
    }
    std::string folder_name(const Path& folder) const override {
        return page_files().folder_name(folder).substr(1);
    }
};

} // namespace

MemoryFiles& page_files() {
    static MemoryFiles files;
    return files;
}

const Files& disk() {
    static const PageDisk files;
    return files;
}

PageOutput& page_output() {
    static PageOutput output;
    return output;
}

} // namespace glibview::system
