#pragma once

#include "geometry/obj_lines.hpp"

#include <functional>
#include <streambuf>

namespace glibview {

/// Serves the v, vt, vn and f lines of some OBJ text to tinyobjloader. It serves one at a time, so that the
/// callbacks can see which line they are about. The library has no callback for l and p lines, so those are
/// served as faces.
class ObjFeed : public std::streambuf {
public:
    /// `on_other` is called for each line that is not served.
    ObjFeed(std::string_view text, std::function<void()> on_other)
        : lines_(text), on_other_(std::move(on_other)) {}

    /// The line being parsed: its first word, and all after that.
    std::string_view keyword() const { return keyword_; }
    std::string_view rest() const { return rest_; }
    const ObjLines& lines() const { return lines_; }

protected:
    int_type underflow() override;

private:
    ObjLines lines_;
    std::function<void()> on_other_;
    std::string_view keyword_, rest_;
    std::string served_;
};

} // namespace glibview
