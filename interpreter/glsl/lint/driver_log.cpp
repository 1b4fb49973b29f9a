#include "glsl/lint/driver_log.hpp"

#include "base/text.hpp"

#include <charconv>

namespace glibview::glsl {
namespace {

/// Takes the start of `text` if it fits `pattern`, in any letter case. There, '%' is a number, and a space is
/// any number of spaces; '@' is the number that `line` receives.
bool take_pattern(std::string_view& text, std::string_view pattern, int& line) {
    std::string_view rest = text;
    int found = line;
    for (const char& wanted : pattern) {
        if (wanted == ' ') {
            rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
        } else if (wanted == '%' || wanted == '@') {
            int number = 0;
            const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
            if (error != std::errc())
                return false;
            rest.remove_prefix(static_cast<std::size_t>(end - rest.data()));
            found = wanted == '@' ? number : found;
        } else if (equal_ignoring_case(rest.substr(0, 1), {&wanted, 1})) {
            rest.remove_prefix(1);
        } else {
            return false;
        }
    }
    text = rest;
    line = found;
    return true;
}

struct LogFormat {
    std::string_view pattern;
    Severity severity;
};

constexpr auto log_formats = std::to_array<LogFormat>({
    // Mesa
    {"%:@(%): error:", Severity::error},
    {"%:@(%): preprocessor error:", Severity::error},
    {"%:@(%): warning:", Severity::warning},
    {"%:@(%): preprocessor warning:", Severity::warning},
    // NVIDIA
    {"%(@) : error C%:", Severity::error},
    {"%(@) : fatal error C%:", Severity::error},
    {"%(@) : warning C%:", Severity::warning},
    {"(%) : error C%:", Severity::error},
    {"(%) : fatal error C%:", Severity::error},
    {"(%) : warning C%:", Severity::warning},
    // AMD
    {"ERROR: %:@: error(#%)", Severity::error},
    {"WARNING: %:@: warning(#%)", Severity::warning},
    {"ERROR: error(#%)", Severity::error},
    {"WARNING: warning(#%)", Severity::warning},
    // Intel on Windows, Apple, and AMD's newer drivers
    {"ERROR: %:@:", Severity::error},
    {"WARNING: %:@:", Severity::warning},
    // Everyone's linker
    {"error:", Severity::error},
    {"warning:", Severity::warning},
});

bool is_total(std::string_view message) {
    int unused = 0;
    return take_pattern(message, "% compilation error", unused) ||
           take_pattern(message, "'' : compilation terminated", unused);
}

/// NVIDIA's link log has a heading for each stage, as "Fragment info".
std::optional<scene::Stage> stage_of_heading(std::string_view line) {
    for (const scene::Stage stage : scene::all_stages) {
        if (equal_ignoring_case(line, std::string(scene::stage_names[stage]) + " info"))
            return stage;
    }
    return std::nullopt;
}

} // namespace

std::vector<LogEntry> parse_driver_log(std::string_view log) {
    std::vector<LogEntry> entries;
    std::optional<scene::Stage> stage;
    for (std::string_view line : split(log, std::string_view("\r\n\0", 3))) {
        line = trimmed(line);
        if (const auto heading = stage_of_heading(line))
            stage = heading;
        for (const LogFormat& format : log_formats) {
            int number = 0;
            if (!take_pattern(line, format.pattern, number))
                continue;
            line = trimmed(line);
            if (!line.empty() && !is_total(line))
                entries.push_back({format.severity, std::max(number, 0), stage, std::string(line)});
            break;
        }
    }
    return entries;
}

} // namespace glibview::glsl
