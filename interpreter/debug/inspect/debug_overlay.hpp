#pragma once

#include "debug/inspector.hpp"
#include "image/legend.hpp"

namespace glibview::debug {

struct ValueRange {
    double low = 0;
    double high = 1;

    bool operator==(const ValueRange&) const = default;
};

/// What to show in place of the scene's colours. The default request leaves the picture as it is.
struct OverlayRequest {
    Surface surface;
    std::optional<glsl::WatchSelector> selector;
    std::optional<ValueRange> range; ///< If unset, from the least finite value to the greatest.
    /// Highlights NaN and infinity in the selected variable or, if none is selected, in any variable.
    bool marks_nan_and_infinity = false;
    bool shows_cost = false; ///< Shows how many statements each pixel runs, in place of a `selector`.

    bool operator==(const OverlayRequest&) const = default;
};

struct DebugOverlay {
    image::Picture picture;
    image::Legend legend;
    ValueRange range;
    std::optional<ValueMap> map; ///< The values of the selected variable.
};

/// Shows a value, the cost, or NaN and infinity, as colours. `canvas` must hold the frame as draw_scene()
/// left it. A pixel that has no value shows the frame in grey.
Result<DebugOverlay> draw_debug_overlay(Inspector& inspector, const render::FrameParams& frame,
                                        const render::Canvas& canvas, const OverlayRequest& request);

/// A pixel's value as text, such as "normal = (0, 0.6, 0.8)". Empty where the pixel has no value.
std::string value_at(const ValueMap& map, glm::ivec2 pixel, int digits);

} // namespace glibview::debug
