#pragma once

#include "base/result.hpp"
#include "base/source.hpp"

#include <array>
#include <string>
#include <vector>

namespace glibview {

std::string_view to_string(Severity severity);

/// Makes an error of a failure. `code` and `where` are used only if the failure has none of its own.
Diagnostic as_error(const Failure& failure, const Code& code, const Location& where = {});

/// Diagnostics in the order in which they were found. A duplicate is dropped, because Programs share shaders.
/// Any past limits::diagnostics are dropped too.
class Diagnostics {
public:
    void add(Diagnostic diagnostic);
    void append(const Diagnostics& others);
    void error(Code code, const Location& where, std::string message, std::vector<Fix> fixes = {});
    void warning(Code code, const Location& where, std::string message, std::vector<Fix> fixes = {});
    void note(Code code, const Location& where, std::string message, std::vector<Fix> fixes = {});

    const std::vector<Diagnostic>& all() const { return all_; }
    std::size_t count(Severity severity) const { return counts_[static_cast<std::size_t>(severity)]; }
    bool has_errors() const { return count(Severity::error) > 0; }
    /// True if another diagnostic of this severity would be dropped, so that a caller can skip composing it.
    bool is_full(Severity severity) const;

private:
    std::vector<Diagnostic> all_;
    std::array<std::size_t, 3> counts_{};
};

/// The first line of a diagnostic, such as "oval.frag:14:22: error: message".
std::string headline(const Diagnostic& diagnostic);

/// The numbered source line and a line that underlines `where`; empty if it has no line.
std::string excerpt(const Location& where);

/// The headline and the excerpt, ending in a newline.
std::string to_string(const Diagnostic& diagnostic);
std::string to_string(const Diagnostics& diagnostics);

} // namespace glibview
