#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace glibview {

using Entries = std::vector<std::pair<std::string, std::string>>;

/// Which numbers are in Zip64's fields, with all bits set in their old ones.
struct ZipLayout {
    bool long_sizes = false;
    bool long_offsets = false;
    bool long_end = false; ///< The count of entries and the directory's place.
    std::uint32_t disks = 1;
    std::uint64_t start = 0; ///< Where in a file the bytes will lie.
};

/// A zip as another program would write it, from PKWARE's APPNOTE.TXT and not by the library under test.
/// Entries are stored, with their names as they are, and no flag for their encoding.
std::string foreign_zip(const Entries& entries, const ZipLayout& layout = {});

} // namespace glibview
