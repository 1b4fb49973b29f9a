#pragma once

#include "render/gl/driver.hpp"
#include "render/gl/gl_object.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace glibview::render {

/// Picking: finds the last draw that reaches the scissored pixel, with one occlusion query for each draw.
/// This respects discard, gl_FragDepth and displaced vertices, and needs no change to any shader.
class OcclusionQueryPicker {
public:
    explicit OcclusionQueryPicker(const Driver& driver) : has_queries_(driver.has.blocking_queries) {}

    /// Calls `issue_draw`, and notes whether it reaches the pixel. The bound framebuffer must have 8-bit
    /// colours, which this may overwrite.
    void add_draw(std::size_t draw, const std::function<void()>& issue_draw);
    /// Forgets the draws so far. Call it for a Clear.
    void restart() {
        queries_.clear();
        last_draw_by_readback_.reset();
    }
    std::optional<std::size_t> last_visible_draw() const;

private:
    bool has_queries_;
    std::optional<std::size_t> last_draw_by_readback_; ///< The answer, if queries can't be used.
    std::vector<std::pair<std::size_t, GlQuery>> queries_;
};

} // namespace glibview::render
