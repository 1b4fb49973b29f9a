#pragma once

#include "base/files.hpp"

namespace glibview {

/// Files whose user sees no root, as in a web page. Messages name a folder by its path from the top.
class UnrootedFiles final : public Files {
public:
    /// `files` must outlive this object.
    explicit UnrootedFiles(const Files& files) : files_(files) {}

    FileStamp stamp(const Path& path) const override { return files_.stamp(path); }
    Result<OpenFile> open(const Path& file) const override { return files_.open(file); }
    Result<std::vector<FolderEntry>> list(const Path& folder) const override { return files_.list(folder); }
    std::string folder_name(const Path& folder) const override {
        return files_.folder_name(folder).substr(1);
    }

private:
    const Files& files_;
};

} // namespace glibview
