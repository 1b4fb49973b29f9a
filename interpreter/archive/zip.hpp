#pragma once

#include "base/files.hpp"

namespace glibview {

/// The files of a zip, unpacked into memory. Either slash parts a name, and what macOS adds is left out.
/// A failure is a sentence about "it", the zip.
Result<std::unique_ptr<Files>> read_zip(std::string_view zip);

/// A zip of all of `files`, which are rooted at "/". The same files always give the same bytes.
Result<std::string> write_zip(const Files& files);

/// Each file under "/", in order, named as in a zip: "shaders/a.frag".
std::vector<std::string> zip_names(const Files& files);

} // namespace glibview
