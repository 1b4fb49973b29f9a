#pragma once

#include "cli/console.hpp"
#include "grade/grading_options.hpp"

namespace glibview {

struct CheckOptions {
    std::vector<Path> paths; ///< Scenes and folders.
    GradingOptions grading;
    bool json = false;
    bool strict = false;
    Path report_folder; ///< Empty for no report.
};

ExitCode run_check(CheckOptions options);

} // namespace glibview
