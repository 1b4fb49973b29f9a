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

namespace glibview {

/// A program to start. Every argument arrives as it is, even at one of Windows' batch files.
struct Invocation {
    /// The program (a path, or a name to look for on PATH), then its arguments.
    std::vector<std::string> arguments;
    /// Changes to our own environment; `std::nullopt` removes a variable.
    std::map<std::string, std::optional<std::string>> environment = {};
    /// The working folder; ours if empty.
    Path folder = {};
    /// Its standard error is ours, and is not collected.
    bool shares_errors = false;
    /// It runs in a session of its own, so that Ctrl+C or a closed terminal signals us and not it.
    bool has_own_session = false;
};

enum class ProcessState {
    not_found,   ///< There is no such program.
    not_started, ///< For any other reason.
    running,
    exited,
    signalled, ///< It crashed or was killed. Windows reports a crash as a large exit code instead.
    timed_out,
};

struct ProcessResult {
    ProcessState state = ProcessState::not_started;
    int exit_code = -1; ///< Unless it exited.
    int signal = 0;
    std::string output;
    std::string errors;
    /// What happened, for a message: "cannot find the program 'ffmpeg'", "'ffmpeg' exited with status 1".
    std::string description;

    bool started() const { return state != ProcessState::not_found && state != ProcessState::not_started; }
    bool succeeded() const { return exit_code == 0; }
};

using Timeout = std::optional<std::chrono::milliseconds>;

/// A program that runs beside us, reading what we write. It is killed with this object.
/// Its output is collected only during these calls. Separate objects may be used from separate threads.
class ChildProcess {
public:
    /// `result().started()` tells whether that worked. If it didn't, the other calls return at once.
    explicit ChildProcess(const Invocation& invocation);
    ChildProcess(ChildProcess&& other) noexcept;
    ChildProcess& operator=(ChildProcess&& other) noexcept;
    ~ChildProcess();

    /// Its state and output, up to now.
    const ProcessResult& result();

    /// While any later call waits, `condition` is asked every 20 ms. Once it holds, the program is killed and
    /// the call returns.
    void kill_when(std::function<bool()> condition);

    /// Waits until its standard input has taken `bytes`. False if it has stopped reading: finish() says why.
    [[nodiscard]] bool write(std::string_view bytes);

    /// Waits until its standard output holds `text`. False if it ends, or the time passes, first.
    [[nodiscard]] bool wait_for_output(std::string_view text, Timeout timeout);

    /// Moves its standard output to the end of `bytes`, until that has `size`. False if it ends, the time
    /// passes or wake() is called first; the next call goes on from there.
    [[nodiscard]] bool read(std::string& bytes, std::size_t size, Timeout timeout);

    /// Ends the read() that is under way, or else the next that has to wait. Any thread may call it.
    void wake();

    /// Whether all that it will ever write has been read.
    bool is_output_over() const;

    void close_input();

    /// Closes its standard input and waits for its end. Past `timeout`, it is killed.
    ProcessResult finish(Timeout timeout = std::nullopt);

    /// Ends it and waits. It has `grace` to clean up after itself first, on systems with SIGTERM.
    ProcessResult kill(std::chrono::milliseconds grace = {});

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

/// Runs a program, with nothing on its standard input, to its end. Past `timeout`, it is killed.
ProcessResult run_process(const Invocation& invocation, Timeout timeout = std::nullopt);

/// Starts a program that may outlive us, with no input or output. The state is `running` if that worked.
ProcessResult start_detached(const Invocation& invocation);

/// This program's own file, with links followed. Empty if the system won't say.
Path executable_path();

} // namespace glibview
