#pragma once

#include "support/program.hpp"

#include <regex>
#include <sstream>

namespace glibview::test {

/// The text of each file that a page of the manual gives, by the file's name. A fenced block is such a file
/// if its first line is a comment that holds only the file's name.
inline std::map<std::string, std::string> example_files(const Path& page) {
    const std::regex name_comment(R"((?:#|//) ([\w-]+\.\w+))");
    std::map<std::string, std::string> files;
    std::istringstream lines(contents_of(page));
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("```"))
            continue;
        std::string block;
        while (std::getline(lines, line) && line != "```")
            block += line + "\n";
        const std::string first_line = block.substr(0, block.find('\n'));
        if (std::smatch name; std::regex_match(first_line, name, name_comment))
            files[name.str(1)] = block;
    }
    return files;
}

} // namespace glibview::test
