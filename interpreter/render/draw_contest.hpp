#pragma once

#include "render/driver.hpp"
#include "render/gl_object.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace glibview {

/// Finds the last draw that reaches the scissored pixel. Counting samples respects discard, gl_FragDepth and
/// displaced vertices, and needs no change to any shader.
class DrawContest {
public:
    explicit DrawContest(const Driver& driver) : has_queries_(driver.has.prompt_queries) {}

    /// The bound framebuffer has colours of 8 bits, which this may spoil.
    void enter(std::size_t draw, const std::function<void()>& make_the_draw);
    /// For a Clear, which undoes the draws so far.
    void restart() {
        entrants_.clear();
        last_seen_.reset();
    }
    std::optional<std::size_t> last_to_pass() const;

private:
    bool has_queries_;
    std::optional<std::size_t> last_seen_; ///< Without them.
    std::vector<std::pair<std::size_t, GlQuery>> entrants_;
};

} // namespace glibview
