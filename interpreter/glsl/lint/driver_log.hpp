#pragma once

#include "base/diagnostics.hpp"
#include "scene/stage.hpp"

#include <optional>

namespace glibview::glsl {

struct LogEntry {
    Severity severity = Severity::error;
    int line = 0; ///< The line in the text that the driver was given, or 0 if the log names none.
    std::optional<scene::Stage> stage; ///< The stage, if a heading of a link log names it.
    std::string message;               ///< The text without the place and the driver's error number.

    bool operator==(const LogEntry&) const = default;
};

/// Reads the logs of Mesa, NVIDIA, AMD, Intel and Apple.
/// Headings, totals and lines of other formats are left out.
std::vector<LogEntry> parse_driver_log(std::string_view log);

} // namespace glibview::glsl
