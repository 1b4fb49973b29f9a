#pragma once

#include "grade/scene_result.hpp"

namespace glibview {

struct ReportOptions {
    std::string title;     ///< What was checked.
    std::string reference; ///< The instructor's picture, as a data: URL; or empty.
    bool strict = false;
    Diagnostics notes; ///< On the files that are in no scene's result.
};

/// A web page that needs no other file: each scene's picture, problems and controls, failures first.
/// Submissions are shown by student.
std::string report_page(std::span<const SceneResult> results, const ReportOptions& options);

} // namespace glibview
