#include "cli/progress_line.hpp"

#include "cli/console.hpp"

#include <fmt/format.h>

namespace glibview::cli {

ProgressLine::ProgressLine(std::size_t total, std::string unit) : total_(total), unit_(std::move(unit)) {
    show(0);
}

void ProgressLine::show(std::size_t done) {
    if (total_ < 2 || !is_terminal(stderr))
        return;
    constexpr std::size_t bar_width = 30;
    const std::string bar(bar_width * done / total_, '#');
    const std::string line = fmt::format("[{:.<{}}] {} of {} {}", bar, bar_width, done, total_, unit_);
    write_text(stderr, "\r" + line);
    shown_width_ = line.size();
}

void ProgressLine::erase() {
    // The bar is overwritten with spaces, since Windows' older consoles have no escape sequences.
    if (shown_width_ > 0)
        write_text(stderr, "\r" + std::string(shown_width_, ' ') + "\r");
    shown_width_ = 0;
}

} // namespace glibview::cli
