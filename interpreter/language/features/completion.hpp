#pragma once

#include "language/features.hpp"

// The parts of completion.
namespace glibview::language {

Completions complete_in_shader(const Workspace& workspace, const Document& document, std::size_t offset);
Completions complete_in_scene(const Workspace& workspace, const Document& document, std::size_t offset);

/// The letters, digits and underscores just before `offset`.
Location word_before(const Document& document, std::size_t offset);

/// Ranks a file for the place where it would be named. A file with no rank is left out.
using FileRanker = std::function<std::optional<int>(const Path& file)>;

/// Completes the last part of a path that starts in the document's folder. `typed` is the path so far.
Completions complete_file_name(const Workspace& workspace, const Document& document, const Location& typed,
                               const FileRanker& rank_of);

} // namespace glibview::language
