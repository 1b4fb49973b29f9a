#include "base/files.hpp"

#include "base/limits.hpp"

#include <fmt/format.h>

namespace glibview {

Result<OpenFile> open_file(const Files& files, const Path& path, std::size_t limit) {
    auto file = files.open(path);
    if (file && file->size > limit)
        return Failure{
            fmt::format("'{}' is larger than the limit of {} MB", to_utf8(path), limit / limits::megabyte)};
    return file;
}

Result<std::string> read_file(const Files& files, const Path& path, std::size_t limit) {
    const auto file = open_file(files, path, limit);
    if (!file)
        return file.failure();
    std::string bytes(static_cast<std::size_t>(file->size), '\0');
    file->stream->read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (file->stream->bad())
        return Failure{fmt::format("cannot read '{}' to its end", to_utf8(path))};
    bytes.resize(static_cast<std::size_t>(file->stream->gcount())); // An editor may be rewriting it.
    return bytes;
}

Failure cannot_read(const Path& path, std::string_view reason) {
    return {fmt::format("cannot read '{}': {}", to_utf8(path), reason)};
}

Failure is_a_folder_failure(const Path& path) {
    return {fmt::format("'{}' is a folder, not a file", to_utf8(path))};
}

} // namespace glibview
