#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glibview {

/// A file format that is recognised by its first bytes (its magic number),
/// whatever the file's extension says.
struct FileKind {
    enum class Category { picture, model, other };

    std::string_view name; ///< The format's name, such as "WebP".
    Category category = Category::other;
};

/// Recognises a format from the start of a file. The first 512 bytes are enough.
std::optional<FileKind> file_kind(std::string_view start);

/// Names the format in a message, as in "a WebP picture" or "an FBX model".
std::string describe(const FileKind& kind);

} // namespace glibview
