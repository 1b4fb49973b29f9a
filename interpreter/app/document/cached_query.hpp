#pragma once

#include "app/document/live_scene.hpp"

namespace glibview::app {

/// Caches the engine's answer to a query. The query is sent again when its parameters or the picture change,
/// and the old answer stays until the new one has arrived.
template <class Query, class Answer>
class CachedQuery {
public:
    /// Call this in each frame that needs the answer. `picture` is any number that changes with the picture.
    /// `make_request` builds the request, if one must be sent.
    template <class MakeRequest>
    void request(LiveScene& scene, const Query& query, std::size_t picture, MakeRequest make_request) {
        if (auto arrived = pending_.take()) {
            answer_ = std::make_shared<Result<Answer>>(std::move(*arrived));
            answered_ = asked_;
        }
        const bool is_known = answer_ && answered_.version == scene.shown() && answered_.query == query &&
                              answered_.picture == picture;
        if (is_known || pending_.is_open() || !scene.accepts_requests())
            return;
        asked_ = {query, picture, scene.shown()};
        pending_ = scene.ask(make_request());
    }

    /// The latest answer, which is null until one has arrived. query() and scene() describe that answer.
    const std::shared_ptr<const Result<Answer>>& latest() const { return answer_; }
    const Query& query() const { return answered_.query; }
    const scene::Scene& scene() const { return answered_.version->summary->scene; }

    /// The latest answer, or null if that is a failure or is not about the version on show.
    const Answer* of_version(const LiveScene& scene) const {
        return answer_ && *answer_ && answered_.version == scene.shown() ? &**answer_ : nullptr;
    }

private:
    struct CacheKey {
        Query query{};
        std::size_t picture = 0;
        std::shared_ptr<const SceneVersion> version;
    };

    engine::Pending<Answer> pending_;
    CacheKey asked_;
    CacheKey answered_;
    std::shared_ptr<const Result<Answer>> answer_;
};

} // namespace glibview::app
