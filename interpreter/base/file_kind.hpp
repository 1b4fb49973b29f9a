#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace glibview {

/// A format that its first bytes give away, so that a file can be read, or refused, as what it is.
struct FileKind {
    enum class Holds { picture, model, other };

    std::string_view name; ///< "WebP".
    Holds holds = Holds::other;
};

/// The first 512 bytes are enough.
std::optional<FileKind> file_kind(std::string_view start);

/// "a WebP picture", "an FBX model".
std::string describe(const FileKind& kind);

} // namespace glibview
