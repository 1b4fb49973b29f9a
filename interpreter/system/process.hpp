#pragma once

#include "base/files.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace glibview::system {

/// A program to start. Every argument arrives unchanged, even at a Windows batch file.
struct ProcessSpec {
    /// The program (a path, or a name to look for on PATH), then its arguments.
    std::vector<std::string> arguments;
    /// Changes to our own environment; `std::nullopt` removes a variable.
    std::map<std::string, std::optional<std::string>> environment = {};
    /// The working folder; ours if empty.
    Path folder = {};
    /// If true, the child writes to this process's standard error, and its errors are not captured.
    bool inherits_stderr = false;
    /// If true, the child runs in its own session, so that Ctrl+C or
    /// a closed terminal signals only this process.
    bool has_own_session = false;
};

enum class ProcessState {
    not_found,   ///< There is no such program.
    not_started, ///< The program exists, but could not be started.
    running,
    exited,
    signalled, ///< The program crashed or was killed. Windows reports a crash as a large exit code instead.
    timed_out,
};

struct ProcessResult {
    ProcessState state = ProcessState::not_started;
    int exit_code = -1; ///< The exit code is -1 unless the state is `exited`.
    int signal = 0;
    std::string output;
    std::string errors;
    /// What happened, for a message: "cannot find the program 'ffmpeg'", "'ffmpeg' exited with status 1".
    std::string description;

    bool started() const { return state != ProcessState::not_found && state != ProcessState::not_started; }
    bool succeeded() const { return exit_code == 0; }
};

using Timeout = std::optional<std::chrono::milliseconds>;

/// A child process, with pipes to its standard streams. The destructor kills it. Its output is captured only
/// during calls of these methods. Separate objects may be used from separate threads.
class ChildProcess {
public:
    /// Starts the program. If `result().started()` is then false, the other methods return at once.
    explicit ChildProcess(const ProcessSpec& spec);
    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&& other) noexcept;
    ~ChildProcess();

    /// The child's state and output so far.
    const ProcessResult& result();

    /// While any later call waits, `condition` is checked every 20 ms. Once it is true, the child is killed
    /// and the call returns.
    void kill_when(std::function<bool()> condition);

    /// Writes `bytes` to the child's standard input. Returns false if the child has stopped reading, and
    /// finish() then says why.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Waits until the child's standard output contains `text`. Returns false if the output ends or the time
    /// runs out first.
    [[nodiscard]] bool wait_for_output(std::string_view text, Timeout timeout);

    /// Moves the child's standard output to the end of `bytes`, until `bytes` has `size`. Returns false if
    /// the output ends, the time runs out or wake() is called first. The next call continues from there.
    [[nodiscard]] bool read(std::string& bytes, std::size_t size, Timeout timeout);

    /// Ends the current read(), or else the next one that has to wait. Any thread may call it.
    void wake();

    /// Whether the child's standard output has closed, and all of it has been read.
    bool is_output_at_end() const;

    void close_input();

    /// Closes the child's standard input, and waits for the child to exit. After `timeout`, it is killed.
    ProcessResult finish(Timeout timeout = std::nullopt);

    /// Kills the child and waits for it. On systems with SIGTERM, the child first has `grace` to clean up.
    ProcessResult kill(std::chrono::milliseconds grace = {});

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

/// Runs a program, with nothing on its standard input, to its end. Past `timeout`, it is killed.
ProcessResult run_process(const ProcessSpec& spec, Timeout timeout = std::nullopt);

/// Starts a program that may outlive us, with no input or output. The state is `running` if that worked.
ProcessResult start_detached(const ProcessSpec& spec);

/// This program's own file, with links followed. Empty if the system won't say.
Path executable_path();

} // namespace glibview::system
