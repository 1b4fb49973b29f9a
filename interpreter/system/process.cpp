#include "system/process.hpp"

#include "base/limits.hpp"
#include "system/batch_file.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <uv.h>

#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace glibview::system {
namespace {

constexpr std::size_t max_captured_bytes = 256 * limits::megabyte;

/// A program's own children can hold its pipes open long after it has ended.
constexpr std::chrono::milliseconds time_to_drain{1000};

std::vector<std::string> environment_for(const ProcessSpec& spec) {
    std::vector<std::string> entries;
    uv_env_item_t* inherited = nullptr;
    int count = 0;
    uv_os_environ(&inherited, &count);
    for (int i = 0; i < count; ++i)
        if (!spec.environment.contains(inherited[i].name))
            entries.push_back(fmt::format("{}={}", inherited[i].name, inherited[i].value));
    uv_os_free_environ(inherited, count);
    for (const auto& [name, value] : spec.environment)
        if (value)
            entries.push_back(fmt::format("{}={}", name, *value));
    return entries;
}

std::vector<char*> c_strings(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    for (std::size_t i = 0; i < strings.size(); ++i)
        pointers[i] = strings[i].data();
    return pointers;
}

#ifdef _WIN32
Path system_variable(const wchar_t* name) {
    const wchar_t* value = _wgetenv(name);
    return value != nullptr ? value : L"";
}
#endif

/// Completes `options` from `spec` and starts the program. `process` must be closed even if that fails.
ProcessResult spawn(uv_loop_t& loop, uv_process_t& process, ProcessSpec spec, uv_process_options_t options) {
    const std::string program = spec.arguments.at(0);
#ifdef _WIN32
    if (const auto batch_file = find_batch_file(program, to_utf8(system_variable(L"PATH")))) {
        auto through_cmd =
            batch_file_spec(system_variable(L"SystemRoot") / "System32" / "cmd.exe", *batch_file, spec);
        if (!through_cmd)
            return {.description = fmt::format("cannot start '{}': {}", program, through_cmd.error())};
        spec = std::move(*through_cmd);
        options.flags |= UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS;
    }
#endif
    if (spec.has_own_session)
        options.flags |= UV_PROCESS_DETACHED;
    auto environment = environment_for(spec);
    auto argument_pointers = c_strings(spec.arguments);
    auto environment_pointers = c_strings(environment);
    const std::string folder = to_utf8(spec.folder);
    options.file = argument_pointers.front();
    options.args = argument_pointers.data();
    options.env = environment_pointers.data();
    options.cwd = folder.empty() ? nullptr : folder.c_str();

    // On Windows a child inherits the pipes of any other that is being started at that moment.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    const int error = uv_spawn(&loop, &process, &options);
    if (error == 0)
        return {.state = ProcessState::running, .description = fmt::format("'{}' is running", program)};
    if (error == UV_ENOENT && (folder.empty() || disk().stamp(spec.folder).exists))
        return {.state = ProcessState::not_found,
                .description = fmt::format("cannot find the program '{}'", program)};
    return {.description = fmt::format("cannot start '{}': {}", program, uv_strerror(error))};
}

/// An event loop for one program. Declare it after its handles, which it closes.
struct EventLoop : uv_loop_t {
    EventLoop() : uv_loop_t{} { error = uv_loop_init(this); }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;

    ~EventLoop() {
        if (error != 0)
            return;
        const auto close = [](uv_handle_t* handle, void*) {
            if (uv_is_closing(handle) == 0)
                uv_close(handle, nullptr);
        };
        uv_walk(this, close, nullptr);
        uv_run(this, UV_RUN_DEFAULT);
        uv_loop_close(this);
    }

    ProcessResult failure(std::string_view program) const {
        return {.description = fmt::format("cannot start '{}': {}", program, uv_strerror(error))};
    }

    int error = 0;
};

uv_stream_t* as_stream(uv_pipe_t& pipe) {
    return reinterpret_cast<uv_stream_t*>(&pipe);
}

uv_stdio_container_t new_pipe(uv_loop_t& loop, uv_pipe_t& pipe, uv_stdio_flags child_end) {
    uv_pipe_init(&loop, &pipe, 0);
    return {static_cast<uv_stdio_flags>(UV_CREATE_PIPE | child_end), {.stream = as_stream(pipe)}};
}

/// Collects what arrives on a pipe.
struct Capture {
    uv_pipe_t pipe{};
    std::string* text = nullptr;
    bool open = false;
    std::array<char, 65536> buffer{};

    void start(std::string& destination) {
        text = &destination;
        pipe.data = this;
        open = uv_read_start(as_stream(pipe), on_allocate, on_read) == 0;
    }

    static void on_allocate(uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* chunk) {
        auto& self = *static_cast<Capture*>(handle->data);
        *chunk = uv_buf_init(self.buffer.data(), static_cast<unsigned>(self.buffer.size()));
    }

    static void on_read(uv_stream_t* stream, ssize_t size, const uv_buf_t* chunk) {
        auto& self = *static_cast<Capture*>(stream->data);
        if (size < 0) {
            self.open = false;
            uv_read_stop(stream);
        } else if (self.text->size() < max_captured_bytes) {
            self.text->append(chunk->base, static_cast<std::size_t>(size));
        }
    }
};

} // namespace

struct ChildProcess::Handles {
    std::string program;
    ProcessResult result;
    uv_process_t process{};
    uv_timer_t timer{};
    uv_async_t alarm{};
    std::atomic<bool> is_woken = false;
    uv_timer_t kill_timer{};
    std::function<bool()> should_kill;
    uv_pipe_t input{};
    Capture output;
    Capture errors;
    EventLoop loop;

    explicit Handles(const ProcessSpec& spec) : program(spec.arguments.at(0)) {
        if (loop.error != 0) {
            result = loop.failure(program);
            return;
        }
        uv_timer_init(&loop, &timer);
        uv_async_init(&loop, &alarm, nullptr);
        std::array streams{new_pipe(loop, input, UV_READABLE_PIPE),
                           new_pipe(loop, output.pipe, UV_WRITABLE_PIPE),
                           spec.inherits_stderr ? uv_stdio_container_t{UV_INHERIT_FD, {.fd = 2}}
                                                : new_pipe(loop, errors.pipe, UV_WRITABLE_PIPE)};
        process.data = this;
        result = spawn(loop, process, spec,
                       {.exit_cb = on_exit,
                        .flags = UV_PROCESS_WINDOWS_HIDE_CONSOLE,
                        .stdio_count = static_cast<int>(streams.size()),
                        .stdio = streams.data()});
        if (running())
            output.start(result.output);
        if (running() && !spec.inherits_stderr)
            errors.start(result.errors);
    }

    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles() { stop(SIGKILL, std::nullopt); }

    bool running() const { return result.state == ProcessState::running; }

    static void on_exit(uv_process_t* process, std::int64_t status, int signal) {
        auto& self = *static_cast<Handles*>(process->data);
        if (signal != 0) {
            self.result.state = ProcessState::signalled;
            self.result.signal = signal;
            self.result.description = fmt::format("'{}' was ended by signal {}", self.program, signal);
        } else {
            self.result.state = ProcessState::exited;
            self.result.exit_code = static_cast<int>(status);
            self.result.description = fmt::format("'{}' exited with status {}", self.program, status);
        }
    }

    /// Handles events until `done()`. False if the time passes first.
    template <class Condition>
    bool wait_until(Timeout timeout, Condition done) {
        if (done())
            return true;
        bool expired = false;
        timer.data = &expired;
        const auto expire = [](uv_timer_t* handle) {
            *static_cast<bool*>(handle->data) = true;
            uv_stop(handle->loop); // Otherwise the loop would go on to wait for the next event.
        };
        uv_update_time(&loop);
        if (timeout)
            uv_timer_start(&timer, expire, std::max<std::int64_t>(timeout->count(), 0), 0);
        while (!done() && !expired)
            uv_run(&loop, UV_RUN_ONCE);
        uv_timer_stop(&timer);
        timer.data = nullptr;
        return done();
    }

    bool wait_for_end(Timeout timeout) {
        return wait_until(timeout, [this] { return !running(); });
    }

    void stop(int signal, Timeout timeout) {
        if (running())
            uv_process_kill(&process, signal);
        wait_for_end(timeout);
    }

    void drain() {
        wait_until(time_to_drain, [this] { return !output.open && !errors.open; });
    }

    bool input_open() const {
        return result.started() && uv_is_closing(reinterpret_cast<const uv_handle_t*>(&input)) == 0;
    }

    void close_input() {
        if (input_open())
            uv_close(reinterpret_cast<uv_handle_t*>(&input), nullptr);
    }
};

ChildProcess::ChildProcess(const ProcessSpec& spec) : handles_(std::make_unique<Handles>(spec)) {}
ChildProcess::ChildProcess(ChildProcess&&) noexcept = default;
ChildProcess& ChildProcess::operator=(ChildProcess&&) noexcept = default;
ChildProcess::~ChildProcess() = default;

const ProcessResult& ChildProcess::result() {
    if (handles_->result.started())
        uv_run(&handles_->loop, UV_RUN_NOWAIT);
    return handles_->result;
}

void ChildProcess::kill_when(std::function<bool()> condition) {
    if (!handles_->result.started())
        return;
    if (handles_->kill_timer.data == nullptr)
        uv_timer_init(&handles_->loop, &handles_->kill_timer);
    handles_->kill_timer.data = handles_.get();
    handles_->should_kill = std::move(condition);
    const auto ask = [](uv_timer_t* timer) {
        auto& self = *static_cast<Handles*>(timer->data);
        if (!self.should_kill())
            return;
        if (self.running())
            uv_process_kill(&self.process, SIGKILL);
        self.output.open = self.errors.open = false; // The child's own children may keep the pipes open.
    };
    constexpr std::uint64_t period = 20;
    uv_timer_start(&handles_->kill_timer, ask, period, period);
}

bool ChildProcess::write(std::string_view bytes) {
    if (!handles_->input_open())
        return false;
#ifndef _WIN32
    std::signal(SIGPIPE, SIG_IGN); // Writing to a child that has exited is then only an error.
#endif
    std::optional<int> status;
    uv_write_t request{};
    request.data = &status;
    const uv_buf_t buffer = uv_buf_init(const_cast<char*>(bytes.data()), static_cast<unsigned>(bytes.size()));
    const auto on_written = [](uv_write_t* written, int result) {
        *static_cast<std::optional<int>*>(written->data) = result;
    };
    if (uv_write(&request, as_stream(handles_->input), &buffer, 1, on_written) != 0)
        return false;
    handles_->wait_until(std::nullopt, [&] { return status || !handles_->running(); });
    if (!status) {
        handles_->close_input(); // Cancels the request.
        handles_->wait_until(std::nullopt, [&] { return status.has_value(); });
    }
    return status == 0;
}

bool ChildProcess::wait_for_output(std::string_view text, Timeout timeout) {
    const auto found = [&] { return handles_->result.output.find(text) != std::string::npos; };
    handles_->wait_until(timeout, [&] { return found() || !handles_->output.open; });
    return found();
}

bool ChildProcess::read(std::string& bytes, std::size_t size, Timeout timeout) {
    std::string& arrived = handles_->result.output;
    bytes.reserve(size);
    const auto is_whole = [&] {
        const std::size_t taken = std::min(arrived.size(), size - std::min(bytes.size(), size));
        bytes.append(arrived, 0, taken);
        arrived.erase(0, taken);
        return bytes.size() >= size;
    };
    handles_->wait_until(timeout, [&] { return is_whole() || !handles_->output.open || handles_->is_woken; });
    if (is_whole())
        return true;
    handles_->is_woken = false;
    return false;
}

void ChildProcess::wake() {
    handles_->is_woken = true;
    if (handles_->loop.error == 0)
        uv_async_send(&handles_->alarm);
}

bool ChildProcess::is_output_at_end() const {
    return !handles_->output.open && handles_->result.output.empty();
}

void ChildProcess::close_input() {
    handles_->close_input();
}

ProcessResult ChildProcess::finish(Timeout timeout) {
    handles_->close_input();
    if (!handles_->wait_for_end(timeout)) {
        handles_->stop(SIGKILL, std::nullopt);
        handles_->result.state = ProcessState::timed_out;
        handles_->result.exit_code = -1;
        handles_->result.description = fmt::format("'{}' was stopped after {} s", handles_->program,
                                                   std::chrono::duration<double>(*timeout).count());
    }
    handles_->drain();
    return handles_->result;
}

ProcessResult ChildProcess::kill(std::chrono::milliseconds grace) {
    if (grace.count() > 0)
        handles_->stop(SIGTERM, grace);
    handles_->stop(SIGKILL, std::nullopt);
    return finish();
}

ProcessResult run_process(const ProcessSpec& spec, Timeout timeout) {
    return ChildProcess(spec).finish(timeout);
}

ProcessResult start_detached(const ProcessSpec& spec) {
    uv_process_t process{};
    EventLoop loop;
    if (loop.error != 0)
        return loop.failure(spec.arguments.at(0));
    return spawn(loop, process, spec, {.flags = UV_PROCESS_DETACHED});
}

Path executable_path() {
    std::string name(32768, '\0');
    std::size_t size = name.size();
    if (uv_exepath(name.data(), &size) != 0)
        return {};
    name.resize(size);
    return to_path(name);
}

} // namespace glibview::system
