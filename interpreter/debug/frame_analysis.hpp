#pragma once

#include "debug/explain/blank_detection.hpp"
#include "debug/explain/explain.hpp"

namespace glibview::debug {

struct PictureAnalysis {
    image::Picture picture; ///< It has one sample a pixel, and no axes.
    FrameContent content = FrameContent::blank;
    std::set<std::size_t> visible_programs; ///< The Programs that are sure to show. See draw_with_coverage().
};

/// What shows at one pixel.
struct PixelOwner {
    std::optional<std::size_t> draw; ///< The last draw that reaches the pixel, if any does.
    glm::vec4 background{0};         ///< The pixel's colour if no draw reaches it.
};

/// The facts about one frame that several questions need. Each is measured when it is first asked for.
struct FrameAnalysis {
    std::optional<render::FrameParams> frame;
    std::size_t start_generation = 0; ///< The scene's GpuScene::start_generation for this frame.

    std::optional<PictureAnalysis> picture;
    std::optional<std::vector<PipelineStatistics>> statistics;
    /// By the surface, the pixel's x and y, and whether a discarded fragment counts.
    std::map<std::tuple<Surface, int, int, bool>, PixelOwner> owners;
};

} // namespace glibview::debug
