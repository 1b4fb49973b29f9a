#pragma once

#include "base/files.hpp"

#include <string>
#include <string_view>

namespace glibview::test {

/// An empty folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const Path& path() const { return path_; }
    Path operator/(std::string_view name) const { return path_ / to_path(name); }

    /// Writes a file, and the folders that lead to it. Returns its path.
    Path write(std::string_view name, std::string_view bytes) const;
    std::string read(std::string_view name) const;

private:
    Path path_;
};

/// Throws if it can't be read, which fails the test.
std::string contents_of(const Path& file);

/// A file of the project, such as "scenes/oval.glib".
Path project_file(std::string_view name);

} // namespace glibview::test
