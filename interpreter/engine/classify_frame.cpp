#include "engine/classify_frame.hpp"

#include <algorithm>

namespace glibview::engine {

debug::FrameContent classify_frame(debug::Inspector& inspector, const load::SceneSummary& summary,
                                   render::FrameParams frame) {
    using debug::FrameContent;
    frame.view = {};
    frame.values = summary.settings;
    FrameContent most = FrameContent::blank;
    // Many shaders fade in from black. These time steps are not multiples of any usual period.
    for (const double step_seconds : {0., 1.3, 5.9}) {
        frame.seconds += step_seconds;
        const Result<FrameContent> content = debug::classify_replay(inspector, frame);
        if (content)
            most = std::max(most, *content);
        if (!content || most == FrameContent::detail || !summary.is_animated)
            break;
    }
    return most;
}

} // namespace glibview::engine
