#pragma once

#ifdef __linux__

#include "system/process.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <stdexcept>

namespace glibview::test {

/// Runs a shell script whose standard error is a terminal, and returns what that showed as `errors`. The
/// script finds the built glibview in "$0". The terminal is read only at the end, so keep to a few kilobytes.
inline system::ProcessResult run_in_terminal(const std::string& script, const Path& folder) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        throw std::runtime_error("cannot open a pseudo-terminal");
    const std::string redirected = std::string("exec 2>") + ptsname(terminal) + "\n" + script;
    system::ProcessResult result =
        system::run_process({{"sh", "-c", redirected, GLIBVIEW_PROGRAM},
                             {{"DISPLAY", std::nullopt}, {"WAYLAND_DISPLAY", std::nullopt}},
                             folder},
                            std::chrono::minutes(5));
    std::array<char, 4096> buffer{};
    for (ssize_t count = 0; (count = read(terminal, buffer.data(), buffer.size())) > 0;)
        result.errors.append(buffer.data(), static_cast<std::size_t>(count));
    close(terminal);
    std::erase(result.errors, '\r');
    return result;
}

} // namespace glibview::test

#endif
