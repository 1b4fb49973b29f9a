#pragma once

#include "base/path.hpp"

#include <optional>
#include <vector>

namespace glibview {

/// A picture's name with "%d" or "%04d" in it.
struct NumberedName {
    Path before;
    int digits = 0;
    std::string after;

    Path with(std::size_t number) const;
    /// The files on the disk that have this name with a number above `last`, in order.
    std::vector<Path> files_after(std::size_t last) const;
};

/// Nothing, if `path` is not a picture's name or has no place for a number.
std::optional<NumberedName> numbered_name(const Path& path);

} // namespace glibview
