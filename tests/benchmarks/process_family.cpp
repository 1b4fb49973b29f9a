#include "process_family.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

namespace glibview::bench {
namespace {

/// The numbers of /proc/PID/status, by names such as "PPid". Empty once the process has gone.
std::map<std::string, double> status_of(pid_t process) {
    std::map<std::string, double> numbers;
    std::ifstream file(fmt::format("/proc/{}/status", process));
    for (std::string name, value; std::getline(file, name, ':') && std::getline(file, value);)
        numbers[name] = std::atof(value.c_str());
    return numbers;
}

std::vector<pid_t> family_of(pid_t root) {
    std::multimap<pid_t, pid_t> children;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        if (const pid_t process = std::atoi(entry.path().filename().c_str()); process > 0)
            children.emplace(static_cast<pid_t>(status_of(process)["PPid"]), process);
    }
    std::vector<pid_t> family{root};
    for (std::size_t i = 0; i < family.size(); ++i) {
        for (auto [child, end] = children.equal_range(family[i]); child != end; ++child)
            family.push_back(child->second);
    }
    return family;
}

/// Each member's own memory, and once what they share: libraries and shared pages.
double resident_kilobytes(const std::vector<pid_t>& family) {
    double own = 0;
    double shared = 0;
    for (const pid_t member : family) {
        auto status = status_of(member);
        own += status["RssAnon"];
        shared = std::max(shared, status["RssFile"] + status["RssShmem"]);
    }
    return own + shared;
}

double own_seconds(pid_t process) {
    clockid_t clock = 0;
    timespec time{};
    if (clock_getcpuclockid(process, &clock) == 0)
        clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double ended_childrens_seconds(pid_t process) {
    std::ifstream file(fmt::format("/proc/{}/stat", process));
    std::string skipped;
    std::getline(file, skipped, ')');
    for (int field = 3; field < 16; ++field) // Up to cutime and cstime: see proc(5).
        file >> skipped;
    double user_ticks = 0;
    double system_ticks = 0;
    file >> user_ticks >> system_ticks;
    return (user_ticks + system_ticks) / static_cast<double>(sysconf(_SC_CLK_TCK));
}

} // namespace

ProcessFamily::ProcessFamily(Command command) : program_(command.at(0)) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    root_ = fork();
    if (root_ < 0)
        throw std::runtime_error("cannot start " + program_);
    if (root_ == 0) {
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        _exit(execvp(arguments[0], arguments.data()));
    }
}

ProcessFamily::~ProcessFamily() {
    if (root_ != 0) {
        kill(root_, SIGKILL);
        waitpid(root_, nullptr, 0);
    }
}

void ProcessFamily::wait() {
    reap(0);
}

bool ProcessFamily::has_ended() {
    reap(WNOHANG);
    return root_ == 0;
}

double ProcessFamily::peak_megabytes() {
    double peak = 0;
    while (!has_ended()) {
        peak = std::max(peak, resident_kilobytes(family_of(root_)));
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    // The kernel misses no peak, but knows only those of single processes.
    return std::max(peak, largest_member_kilobytes_) / 1024;
}

double ProcessFamily::processor_seconds() {
    if (has_ended())
        throw std::runtime_error(program_ + " has ended");
    double seconds = 0;
    for (const pid_t member : family_of(root_))
        seconds += own_seconds(member) + ended_childrens_seconds(member);
    return seconds;
}

void ProcessFamily::reap(int options) {
    int status = -1;
    rusage usage{};
    if (root_ == 0 || wait4(root_, &status, options, &usage) == 0)
        return;
    root_ = 0;
    largest_member_kilobytes_ = static_cast<double>(usage.ru_maxrss);
    if (status != 0)
        throw std::runtime_error(program_ + " failed");
}

} // namespace glibview::bench
