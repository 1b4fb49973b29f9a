#include "grade/download/names.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <regex>

namespace glibview::grade {
namespace {

/// Returns an empty string for a missing value. Ruby writes a string that it holds as raw bytes in base64,
/// with the tag "!binary".
std::string yaml_text(const YAML::Node& value) {
    if (!value || !value.IsScalar())
        return "";
    if (!value.Tag().ends_with("binary"))
        return value.Scalar();
    // yaml-cpp 0.7 reads outside its table of digits if it is given a byte that is not ASCII.
    if (std::ranges::any_of(value.Scalar(), [](unsigned char byte) { return byte > 127; }))
        return "";
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(value.Scalar());
    return {bytes.begin(), bytes.end()};
}

} // namespace

std::uint64_t parse_digits(const std::string& digits) {
    std::uint64_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

UploadName parse_upload_name(const std::string& name) {
    static const std::regex repeated(R"((.+)-([1-9]\d?)((?:\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?)");
    static const std::regex unique(
        R"((.+)-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}((?:\.[A-Za-z][A-Za-z0-9]*)*\.[^.]*)?)");
    std::smatch parts;
    if (std::regex_match(name, parts, unique))
        return {parts[1].str() + parts[2].str(), 1};
    if (!std::regex_match(name, parts, repeated))
        return {name};
    return {parts[1].str() + parts[3].str(), static_cast<int>(parse_digits(parts[2]))};
}

Result<Roster> parse_gradescope_roster(const std::string& text) {
    try {
        Roster roster;
        for (const auto& submission : YAML::Load(text)) {
            // The keys are Ruby's symbols, so they start with a colon.
            for (const YAML::Node& submitter : submission.second[":submitters"])
                roster[yaml_text(submission.first)].push_back(
                    {yaml_text(submitter[":name"]), yaml_text(submitter[":sid"])});
        }
        return roster;
    } catch (const YAML::Exception& error) {
        return Failure{error.mark.is_null() ? error.msg
                                            : fmt::format("line {}: {}", error.mark.line + 1, error.msg)};
    }
}

} // namespace glibview::grade
