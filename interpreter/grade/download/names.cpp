#include "grade/download/names.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <regex>

namespace glibview {
namespace {

/// A YAML scalar on one line.
std::string unquoted(std::string_view value) {
    value = trimmed(value);
    if (value.size() < 2 || value.front() != value.back() || (value.front() != '\'' && value.front() != '"'))
        return std::string(value);
    const std::string inside(value.substr(1, value.size() - 2));
    if (value.front() == '\'')
        return std::regex_replace(inside, std::regex("''"), "'");
    // But for \xE9, its escapes are JSON's.
    const auto text = nlohmann::json::parse(
        std::regex_replace(std::string(value), std::regex(R"(\\x)"), R"(\u00)"), nullptr, false);
    return text.is_string() ? text.get<std::string>() : inside;
}

} // namespace

std::uint64_t whole_number(const std::string& digits) {
    std::uint64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

Repeat parse_repeat(const std::string& name) {
    static const std::regex repeated(R"((.+)-([1-9]\d?)((?:\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?)");
    static const std::regex unique(
        R"((.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}((?:\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?)");
    std::smatch parts;
    if (std::regex_match(name, parts, unique))
        return {parts[1].str() + parts[2].str(), 1};
    if (!std::regex_match(name, parts, repeated))
        return {name};
    return {parts[1].str() + parts[3].str(), static_cast<int>(whole_number(parts[2]))};
}

std::map<std::string, std::vector<Student>> parse_gradescope_roster(std::string_view text) {
    std::map<std::string, std::vector<Student>> roster;
    std::vector<Student>* students = nullptr;
    std::size_t section_indent = 0;
    bool is_in_submitters = false;
    for (const std::string_view line : split(text, "\r\n")) {
        const std::size_t indent = line.find_first_not_of(" -");
        const std::size_t start = line.find_first_not_of(" -:");
        const std::size_t colon = line.find(':', start);
        if (colon == std::string_view::npos)
            continue;
        const std::string_view key = line.substr(start, colon - start);
        if (indent == 0) {
            students = &roster[std::string(key)];
            section_indent = 0;
        } else if (section_indent == 0 || indent <= section_indent) {
            // Earlier attempts, further in, have submitters of their own.
            section_indent = indent;
            is_in_submitters = key == "submitters";
        } else if (is_in_submitters && students != nullptr) {
            if (line.substr(0, indent).find('-') != std::string_view::npos || students->empty())
                students->emplace_back();
            if (key == "name" || key == "sid")
                (key == "name" ? students->back().name : students->back().id) =
                    unquoted(line.substr(colon + 1));
        }
    }
    return roster;
}

} // namespace glibview
