#pragma once

#include "language/lsp/session.hpp"

// Keeps the workspace in step with the client's documents and folders. Private to language/lsp.
namespace glibview::language::lsp {

/// Returns whether the notification may have changed any problem. One that is not known is ignored.
bool apply_notification(Session& session, std::string_view method, const Json& parameters);

/// The project's folders, from the parameters of `initialize`.
std::vector<Path> roots_in(const Json& parameters);

/// A folder from the client's settings: a URI, an absolute path, or a path from the project's first folder.
Path asset_folder(const std::string& name, std::span<const Path> roots);

/// The URI of the scene in which a document is read, or null if it is read alone.
Json scene_of(Session& session, const Json& parameters);

} // namespace glibview::language::lsp
