#include "system/parent_pipe.hpp"

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <deque>
#include <mutex>
#include <thread>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace glibview::system {
namespace {

/// This is a file descriptor, since a blocked read would lock a FILE, and hold up a driver's call of exit().
int from_parent = -1;
std::FILE* to_parent = nullptr;

/// The time that a driver gets to finish writing its shader cache.
constexpr std::chrono::seconds exit_grace_time{2};

struct Mailbox {
    std::mutex mutex;
    std::condition_variable has_event;
    std::deque<std::string> messages;
    bool is_answering = false;
    bool is_closed = false;
};

/// Both threads share the mailbox. It is never destroyed, since the listener may outlast main().
Mailbox& mailbox() {
    static auto* const box = new Mailbox;
    return *box;
}

bool read_exactly(std::string& bytes, std::size_t size) {
    bytes.resize(size);
    for (std::size_t filled = 0; filled < size;) {
        const auto count = read(from_parent, &bytes[filled], static_cast<unsigned>(size - filled));
        if (count == 0 || (count < 0 && errno != EINTR))
            return false;
        filled += count > 0 ? static_cast<std::size_t>(count) : 0;
    }
    return true;
}

[[noreturn]] void listen_to_parent() {
    Mailbox& box = mailbox();
    for (std::string bytes;
         read_exactly(bytes, message_header_size) && read_exactly(bytes, message_size(bytes));) {
        const std::scoped_lock lock(box.mutex);
        box.messages.push_back(bytes);
        box.has_event.notify_one();
    }
    std::unique_lock lock(box.mutex);
    box.is_closed = true;
    box.has_event.notify_one();
    const bool is_idle = !box.is_answering;
    lock.unlock();
    if (is_idle)
        std::this_thread::sleep_for(exit_grace_time);
    std::_Exit(EXIT_FAILURE);
}

void take_over_streams() {
    from_parent = dup(fileno(stdin));
    const int output = dup(fileno(stdout));
#ifdef _WIN32
    _setmode(from_parent, _O_BINARY);
    _setmode(output, _O_BINARY);
    dup2(open("NUL", O_RDONLY), fileno(stdin)); // A DLL that looks at it would wait for our read to end.
#endif
    to_parent = fdopen(output, "wb");
    dup2(fileno(stderr), fileno(stdout));
    std::signal(SIGINT,
                SIG_IGN); // Ctrl+C reaches every process of the terminal, and the parent handles it.
}

} // namespace

std::string message_header(std::size_t size) {
    const std::uint64_t wide = size;
    return {reinterpret_cast<const char*>(&wide), message_header_size};
}

std::size_t message_size(std::string_view header) {
    std::uint64_t wide = 0;
    std::memcpy(&wide, header.data(), message_header_size);
    return static_cast<std::size_t>(wide);
}

void serve_parent(const std::function<void(std::string_view message)>& answer,
                  const std::function<void()>& idle) {
    constexpr std::chrono::milliseconds idle_period{250};
    take_over_streams();
    std::thread(listen_to_parent).detach();
    Mailbox& box = mailbox();
    while (true) {
        std::unique_lock lock(box.mutex);
        const auto has_event = [&] { return box.is_closed || !box.messages.empty(); };
        while (idle && !box.has_event.wait_for(lock, idle_period, has_event))
            idle();
        box.has_event.wait(lock, has_event);
        if (box.is_closed)
            return;
        const std::string message = std::move(box.messages.front());
        box.messages.pop_front();
        box.is_answering = true;
        lock.unlock();
        answer(message);
        if (idle)
            idle();
    }
}

void send_to_parent(std::string_view message) {
    {
        const std::scoped_lock lock(mailbox().mutex);
        mailbox().is_answering = false;
    }
    const std::string header = message_header(message.size());
    std::fwrite(header.data(), 1, header.size(), to_parent);
    std::fwrite(message.data(), 1, message.size(), to_parent);
    std::fflush(to_parent);
}

} // namespace glibview::system
