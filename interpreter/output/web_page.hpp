#pragma once

#include "base/files.hpp"

namespace glibview {

/// glibview.html, which came with this program, or which $GLIBVIEW_TEMPLATE names. A failure says how to get
/// it.
Result<Path> find_page_template();

/// The template, with a packed scene in it.
Result<std::string> page_with_scene(std::string page_template, std::string_view zip);

/// Makes that page, whole or not at all. In a browser, where the page is its own template, it is a download.
Status deliver_page(const Path& path, std::string_view zip);

} // namespace glibview
