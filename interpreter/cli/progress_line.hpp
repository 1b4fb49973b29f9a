#pragma once

#include <string>

namespace glibview::cli {

/// A progress bar on standard error, which is redrawn in place and erased by the destructor. It prints
/// nothing unless standard error is a terminal.
class ProgressLine {
public:
    /// `unit` is what is counted, such as "frames".
    ProgressLine(std::size_t total, std::string unit);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { erase(); }

    void show(std::size_t done);

    /// Erases the bar until the next show(), so that other text can be printed.
    void erase();

private:
    std::size_t total_;
    std::string unit_;
    std::size_t shown_width_ = 0;
};

} // namespace glibview::cli
