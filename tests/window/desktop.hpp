#pragma once

#include "support/scratch_folder.hpp"
#include "system/process.hpp"

#include <glm/glm.hpp>

#include <functional>

namespace glibview::test {

/// 0xRRGGBB.
using Rgb = std::uint32_t;

/// All the screen's pixels of one colour.
struct Patch {
    int count = 0;
    glm::ivec2 min{0}; ///< From the top left of the screen.
    glm::ivec2 max{0}; ///< Inclusive.

    glm::ivec2 centre() const { return (min + max) / 2; }
    glm::ivec2 size() const { return max - min + 1; }
};

/// Whether `condition` comes to hold. It is given far longer than even a busy machine needs.
bool eventually(const std::function<bool()>& condition);

/// A private X server with a keyboard and a mouse.
class Desktop {
public:
    explicit Desktop(glm::ivec2 size = {1366, 768}, int dpi = 96);
    ~Desktop();

    /// What a program needs in order to appear here, and to keep its settings apart from the user's.
    std::map<std::string, std::optional<std::string>> environment() const;

    /// Runs xdotool with these space-separated words, and returns what it prints.
    std::string xdotool(std::string_view words) const;
    /// Types `text`, and presses Return.
    void enter(const std::string& text) const;
    void click(glm::ivec2 at) const;
    void drag(glm::ivec2 from, glm::ivec2 by, int button = 1) const;
    void drop(unsigned long window, const std::vector<Path>& files) const;

    Patch find(Rgb color) const;
    /// Waits until `color` covers at least `least` pixels, and has stopped moving. Throws if it never does.
    Patch wait_for(Rgb color, int least = 1) const;

private:
    ScratchFolder folder_;
    system::ChildProcess server_;
    std::string display_;
};

} // namespace glibview::test
