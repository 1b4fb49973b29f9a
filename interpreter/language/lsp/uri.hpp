#pragma once

#include "base/path.hpp"

#include <optional>

// The protocol names a file by a URI (RFC 3986), and clients differ in which characters they percent-encode,
// and in the letter case of a drive. Every spelling of one file gives the same path.
namespace glibview::language::lsp {

/// The path of a URI, or nothing if the text is not one. "file:///C%3A/a.frag" gives "c:/a.frag" on Windows,
/// and
/// "/c:/a.frag" elsewhere. Another scheme, or another host, becomes the first folder, so
/// "vscode-vfs://github/a.frag" gives "/vscode-vfs:github/a.frag".
std::optional<Path> path_of_uri(std::string_view uri);

std::string uri_of_path(const Path& path);

} // namespace glibview::language::lsp
