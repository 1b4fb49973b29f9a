#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace glibview {

class SourceFile;
using Source = std::shared_ptr<const SourceFile>;

/// A range of bytes in a source file. It can also stand for a whole file, or (by default) for nowhere.
struct Location {
    static constexpr std::size_t whole = std::string::npos;

    Source file;
    std::size_t offset = whole;
    std::size_t length = 0;

    /// The line, counted from 1. It is 0 for a whole file or nowhere.
    int line() const;
    /// The column in characters, counted from 1. It is 0 for a whole file or nowhere.
    int column() const;
    std::string_view text() const;
    /// The empty range just after the last byte. A whole file, or nowhere, is its own end.
    Location end() const { return offset == whole ? *this : Location{file, offset + length}; }
};

} // namespace glibview
