#include "cli/console.hpp"

#ifdef _WIN32
#include <windows.h>

#include <io.h>

// This function is in the C runtime, but mingw-w64's headers don't declare it.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment, int expand,
                              int* mode);
#else
#include <fcntl.h>
#include <unistd.h>
#endif

#include <cerrno>

namespace glibview::cli {
namespace {

int standard_output_error = 0;

/// The code that print_explain_hint() names, and the severity of its message.
Code hinted_code;
Severity hinted_severity = Severity::note;

} // namespace

std::vector<std::string> start_console([[maybe_unused]] int argc, [[maybe_unused]] char** argv) {
#ifdef _WIN32
    SetConsoleOutputCP(CP_UTF8);
    int count = 0;
    int mode = 0;
    wchar_t** wide = nullptr;
    wchar_t** environment = nullptr;
    __wgetmainargs(&count, &wide, &environment, TRUE, &mode); // No Windows shell expands "project1\*" for us.
    std::vector<std::string> arguments;
    for (int i = 1; i < count; ++i)
        arguments.push_back(to_utf8(wide[i]));
    // PowerShell completes a folder as '.\my work\', which arrives with a quote for its last backslash.
    if (!arguments.empty() && arguments.back().ends_with('"'))
        arguments.back().pop_back();

    return arguments;
#else
    // If a standard stream is closed, the next file to be opened would take its descriptor. Opening /dev/null
    // read-only in its place makes writes to the stream simply fail.
    for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    return {argv + std::min(argc, 1), argv + argc};
#endif
}

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void write_text(std::FILE* stream, std::string_view text) {
    const bool is_written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
    if ((std::fflush(stream) != 0 || !is_written) && stream == stdout)
        standard_output_error = errno;
}

Status check_standard_output() {
    write_text(stdout, "");
    if (std::ferror(stdout) == 0)
        return {};
    return Failure{"cannot write to standard output: " +
                   std::generic_category().message(standard_output_error != 0 ? standard_output_error : EIO)};
}

void print_diagnostics(const Diagnostics& diagnostics) {
    write_text(stderr, to_string(diagnostics));
    for (const Diagnostic& diagnostic : diagnostics.all())
        record_printed_code(diagnostic.code, diagnostic.severity);
}

void record_printed_code(const Code& code, Severity severity) {
    if (!code.name.empty() && (hinted_code.name.empty() || severity > hinted_severity)) {
        hinted_code = code;
        hinted_severity = severity;
    }
}

void print_explain_hint() {
    if (!hinted_code.name.empty() && is_terminal(stderr))
        write_text(stderr, "To learn more, run: glibview explain " + hinted_code.name + "\n");
}

ExitCode fail_to_open_window(ExitCode code, const std::string& message) {
#ifdef _WIN32
    // After a double click the console is ours alone, and closes before anyone can read it.
    if (DWORD process = 0; is_terminal(stderr) && GetConsoleProcessList(&process, 1) == 1)
        MessageBoxW(nullptr, to_path(message).c_str(), L"glibview", MB_ICONERROR);
#endif
    return fail(code, message);
}

ExitCode fail(ExitCode code, std::string message) {
    write_text(stderr, to_string(Diagnostic{.message = std::move(message)}));
    return code;
}

} // namespace glibview::cli
