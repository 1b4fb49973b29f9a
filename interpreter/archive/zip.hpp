#pragma once

// archive/ reads and writes zips. A zip is a run of compressed entries, followed by a central directory that
// lists each entry's name, size and offset. A reader can therefore list a zip, or unpack one entry, without
// unpacking the rest. The functions below convert a whole zip to a Files and back, as an exported page needs.
// A class's download is too large for that, so NestedZipReader (nested_zip_reader.hpp) reads single entries,
// even from zips inside zips. SandboxedFiles (sandboxed_files.hpp) then shows each scene only its own
// student's files. No name or size in a zip is trusted, and nothing is unpacked to the disk.

#include "base/files.hpp"

namespace glibview::archive {

/// Unpacks a zip into memory. Either kind of slash separates folders, and the metadata files that macOS adds
/// are left out. The message of a failure calls the zip "it".
Result<std::unique_ptr<Files>> read_zip(std::string_view zip);

/// A zip of all of `files`, which are rooted at "/". The same files always give the same bytes.
Result<std::string> write_zip(const Files& files);

/// Lists every file under "/", sorted, and named as in a zip: "shaders/a.frag".
std::vector<std::string> zip_names(const Files& files);

} // namespace glibview::archive
