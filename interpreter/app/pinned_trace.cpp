#include "app/application.hpp"
#include "app/document/cached_query.hpp"
#include "app/workspace.hpp"

namespace glibview::app {

struct Application::TraceQuery {
    std::size_t opened_count = 0; ///< Says which scene's engine the query was sent to.
    CachedQuery<debug::ProbeRequest, glsl::PipelineTrace> query;
};

std::shared_ptr<const Result<glsl::PipelineTrace>> Application::pinned_trace() {
    if (!workspace_->has_scene())
        return nullptr;
    Document& document = *workspace_->document;
    const engine::FrameRequest* frame_request = document.picture.last_request();
    const std::optional<glm::ivec2> pixel = pinned_pixel(document);
    if (frame_request == nullptr || !pixel)
        return nullptr;
    if (!trace_query_ || trace_query_->opened_count != workspace_->opened_count)
        trace_query_ = std::make_shared<TraceQuery>(TraceQuery{workspace_->opened_count});
    const debug::ProbeRequest probe = pin_request(document, *pixel, scene::Stage::fragment);
    auto& query = trace_query_->query;
    query.request(document.live, probe, document.picture.request_count(), [&] {
        return engine::TracePixel{*frame_request, probe};
    });
    return query.query() == probe ? query.latest() : nullptr;
}

} // namespace glibview::app
