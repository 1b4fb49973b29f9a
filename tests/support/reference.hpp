#pragma once

#include "support/scratch_folder.hpp"

#include <vector>

namespace glibview::test {

inline std::string glib_reference() {
    return contents_of(project_file("docs/reference/glib.md"));
}

/// The text of each of its fenced examples.
inline std::vector<std::string> glib_reference_examples() {
    constexpr std::string_view fence = "```glib\n";
    const std::string text = glib_reference();
    std::vector<std::string> examples;
    for (std::size_t start = text.find(fence); start != std::string::npos; start = text.find(fence, start)) {
        start += fence.size();
        examples.push_back(text.substr(start, text.find("```", start) - start));
    }
    return examples;
}

} // namespace glibview::test
