#pragma once

#include "base/files.hpp"

// What the window writes, by its purpose, since a web page has another way to do each.
namespace glibview {

/// A change to one of disk()'s files.
Status save_edited_file(const Path& path, std::string_view bytes);

/// Something made for the user, such as a picture. In a browser it is a download.
Status deliver_file(const Path& path, std::string_view bytes);

/// Keeps text for a later run, in a file under state_folder() or config_folder(). Empty text removes it.
Status keep_text(const Path& file, std::string_view text);

/// Empty if none is kept.
Result<std::string> kept_text(const Path& file);

} // namespace glibview
