#pragma once

#include "base/files.hpp"

// The ways in which the window writes a file. There is one function for each purpose, since a browser does
// each differently.
namespace glibview::system {

/// Saves a change to one of disk()'s files.
Status save_edited_file(const Path& path, std::string_view bytes);

/// Saves a new file for the user, such as a picture. In a browser it is a download.
Status save_output_file(const Path& path, std::string_view bytes);

/// Saves text for a later run, in a file under state_folder() or config_folder().
/// Empty text removes the file.
Status save_state_text(const Path& file, std::string_view text);

/// Returns an empty string if no text has been saved.
Result<std::string> load_state_text(const Path& file);

} // namespace glibview::system
