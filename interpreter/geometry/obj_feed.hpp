#pragma once

#include "geometry/obj_lines.hpp"

#include <streambuf>

namespace glibview {

/// Serves the v, vt, vn and f lines of some OBJ text to tinyobjloader. It serves one at a time, so that the
/// callbacks can see which line they are about.
class ObjFeed : public std::streambuf {
public:
    explicit ObjFeed(std::string_view text) : lines_(text) {}

    /// The line being parsed, without its line end.
    std::string_view line() const { return line_; }
    const ObjLines& lines() const { return lines_; }

protected:
    int_type underflow() override;

private:
    ObjLines lines_;
    std::string_view line_;
    std::string served_;
};

} // namespace glibview
