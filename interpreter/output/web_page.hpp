#pragma once

#include "base/files.hpp"

namespace glibview::output {

/// Finds glibview.html, which came with this program, or which $GLIBVIEW_TEMPLATE names. A failure says how
/// to get it.
Result<Path> find_page_template();

/// Inserts a packed scene into the template.
Result<std::string> page_with_scene(std::string page_template, std::string_view zip);

/// Writes a page that holds the packed scene, atomically. In a browser the page is its own template, and the
/// result is a download.
Status save_web_page(const Path& path, std::string_view zip);

} // namespace glibview::output
