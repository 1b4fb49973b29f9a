#pragma once

#include <string>

namespace glibview {

/// The stable name of a kind of problem, which graders filter by. The manual explains every code, and a test
/// checks that it lists exactly those in the source.
struct Code {
    std::string name;

    bool operator==(const Code&) const = default;
};

inline Code operator""_code(const char* name, std::size_t length) {
    return {{name, length}};
}

} // namespace glibview
