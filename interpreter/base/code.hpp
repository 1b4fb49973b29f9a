#pragma once

#include <string>

namespace glibview {

/// The lasting name of a kind of problem, for graders to filter by. docs/messages.md lists them all, and a
/// test holds that list to the source.
struct Code {
    std::string name;

    bool operator==(const Code&) const = default;
};

inline Code operator""_code(const char* name, std::size_t length) {
    return {{name, length}};
}

} // namespace glibview
