#pragma once

#include "base/result.hpp"

#include <cstdint>
#include <istream>
#include <memory>
#include <string>
#include <vector>

namespace glibview {

/// Where a zip's directory has an entry. It holds for any reader of the same bytes.
struct ZipPlace {
    std::uint64_t offset = 0;

    auto operator<=>(const ZipPlace&) const = default;
};

struct ZipEntry {
    std::string path; ///< As entry_path gives it.
    ZipPlace place;
    std::uint64_t size = 0; ///< Unpacked, as the directory claims. No more than that is ever unpacked.
    bool is_link = false;   ///< Its bytes are the path that it leads to.
};

struct ZipDirectory {
    std::vector<ZipEntry> entries;
    Status names; ///< The first failure among those that are left out for their names.
};

/// Unpacks only what is asked for, on one thread at a time. A failure is a sentence about "it", the zip.
class ZipReader {
public:
    /// The stream must be able to seek.
    static Result<ZipReader> open(std::unique_ptr<std::istream> stream);

    /// Fails if there are more than `most` entries.
    Result<ZipDirectory> list(std::size_t most);

    /// Fails for a password, or for a method that isn't known.
    Status can_unpack(ZipPlace place);
    Result<std::string> unpack(ZipPlace place);

private:
    std::unique_ptr<std::istream> stream_;
    std::unique_ptr<void, int (*)(void*)> archive_{nullptr, nullptr}; ///< Null for an empty zip.
};

} // namespace glibview
