#include "window/desktop.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>
#include <thread>

namespace glibview::test {
namespace {

constexpr std::chrono::seconds wait_limit{90};

/// Xvfb keeps its screen in an XWD file, whose header is of big-endian words.
std::size_t xwd_word(const std::string& file, std::size_t index) {
    std::size_t word = 0;
    for (const char byte : file.substr(4 * index, 4))
        word = word << 8U | static_cast<unsigned char>(byte);
    return word;
}

} // namespace

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + wait_limit;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
    return true;
}

Desktop::Desktop(glm::ivec2 size, int dpi)
    : server_({{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-r", "-fbdir",
                to_utf8(folder_.path()), "-screen", "0", fmt::format("{}x{}x24", size.x, size.y)}}) {
    if (!server_.wait_for_output("\n", wait_limit))
        throw std::runtime_error("Xvfb did not start: " + server_.result().description +
                                 server_.result().errors);
    display_ = ":" + std::string(trimmed(server_.result().output));
    if (dpi != 96) {
        const system::ProcessResult set =
            system::run_process({{"xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set",
                                  "RESOURCE_MANAGER", fmt::format("Xft.dpi: {}\n", dpi)},
                                 environment()});
        if (!set.succeeded())
            throw std::runtime_error(set.description);
    }
}

Desktop::~Desktop() {
    server_.kill(wait_limit); // With time to remove its socket.
}

std::map<std::string, std::optional<std::string>> Desktop::environment() const {
    return {{"DISPLAY", display_},
            {"WAYLAND_DISPLAY", std::nullopt},
            {"XDG_SESSION_TYPE", "x11"},
            {"XDG_CONFIG_HOME", to_utf8(folder_ / "config")},
            {"XDG_STATE_HOME", to_utf8(folder_ / "state")}};
}

std::string Desktop::xdotool(std::string_view words) const {
    system::ProcessSpec process_spec{{"xdotool"}, environment()};
    for (const std::string_view word : split(words, " "))
        process_spec.arguments.emplace_back(word);
    const system::ProcessResult result = system::run_process(process_spec, wait_limit);
    if (!result.started())
        throw std::runtime_error(result.description);
    return std::string(trimmed(result.output));
}

void Desktop::enter(const std::string& text) const {
    system::run_process({{"xdotool", "type", "--", text}, environment()}, wait_limit);
    xdotool("key Return");
}

void Desktop::click(glm::ivec2 at) const {
    xdotool(fmt::format("mousemove {} {} click 1", at.x, at.y));
}

void Desktop::drag(glm::ivec2 from, glm::ivec2 by, int button) const {
    xdotool(fmt::format("mousemove {0} {1} mousedown {4} mousemove {2} {3} mouseup {4}", from.x, from.y,
                        from.x + by.x, from.y + by.y, button));
}

Patch Desktop::find(Rgb color) const {
    const std::string file = contents_of(folder_ / "Xvfb_screen0");
    constexpr std::size_t palette_entry_bytes = 12;
    const char* row = file.data() + xwd_word(file, 0) + xwd_word(file, 19) * palette_entry_bytes;
    const auto width = static_cast<int>(xwd_word(file, 4));
    const auto height = static_cast<int>(xwd_word(file, 5));
    Patch patch{0, {width, height}, {-1, -1}};
    for (int y = 0; y < height; ++y, row += xwd_word(file, 12)) {
        for (int x = 0; x < width; ++x) {
            Rgb pixel = 0;
            std::memcpy(&pixel, row + sizeof pixel * x, sizeof pixel);
            if ((pixel & 0xFFFFFFU) != color)
                continue;
            ++patch.count;
            patch.min.x = x < patch.min.x ? x : patch.min.x;
            patch.max.x = x > patch.max.x ? x : patch.max.x;
            patch.min.y = patch.count == 1 ? y : patch.min.y;
            patch.max.y = y;
        }
    }
    return patch;
}

Patch Desktop::wait_for(Rgb color, int least) const {
    Patch patch;
    const bool found = eventually([&] {
        const Patch before = std::exchange(patch, find(color));
        return patch.count >= least && patch.min == before.min && patch.max == before.max;
    });
    if (!found)
        throw std::runtime_error(
            fmt::format("only {} pixels of {} became #{:06X}", patch.count, least, color));
    return patch;
}

} // namespace glibview::test
