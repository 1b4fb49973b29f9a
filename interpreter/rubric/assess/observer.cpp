#include "rubric/assess/observer.hpp"

namespace glibview::rubric {

Observer::SceneKey Observer::key_of(const load::Staging& staging) {
    return {staging.stage.get(), staging.stage ? staging.program : 0,
            staging.texture ? staging.texture->name : ""};
}

void Observer::ask_to_load(const load::Staging& staging) {
    engine::LoadScene request = scene_;
    request.options.staging = staging;
    // An engine takes new options only with a new cache. It still reuses its linked programs.
    request.bypass_cache = request.bypass_cache || staging.stage || staging.texture;
    step_ = EngineStep<engine::LoadScene>{
        std::move(request), [this, key = key_of(staging)](Result<engine::LoadProgress> progress) {
            scene_.bypass_cache = true;
            compiled_id_.reset();
            loaded_key_.reset();
            if (!progress) {
                scenes_.insert_or_assign(key, KnownScene{progress.failure()});
            } else if (progress->summary) {
                loaded_key_ = key;
                const auto& read = progress->summary->dependencies;
                dependencies_.insert(read.begin(), read.end());
                scenes_.try_emplace(key, KnownScene{std::move(*progress->summary)});
            }
        }};
}

void Observer::ask_to_open(const load::Staging& staging) {
    if (loaded_key_ != key_of(staging))
        return ask_to_load(staging);
    // The earlier scene is kept, so that this one shares its linked programs.
    step_ = EngineStep<engine::CompileScene>{{}, [this](Result<engine::CompileResult> compiled) {
                                                 KnownScene& known = scenes_.at(*loaded_key_);
                                                 if (!compiled) {
                                                     known.summary = compiled.failure();
                                                     loaded_key_.reset();
                                                     return;
                                                 }
                                                 compiled_id_ = compiled->id;
                                                 if (compiled->summary)
                                                     known.summary = std::move(*compiled->summary);
                                                 known.summary->diagnostics =
                                                     std::move(compiled->diagnostics);
                                                 known.is_compiled = true;
                                             }};
}

const Result<load::SceneSummary>* Observer::loaded_scene(const load::Staging& staging) {
    if (const auto known = scenes_.find(key_of(staging)); known != scenes_.end())
        return &known->second.summary;
    ask_to_load(staging);
    return nullptr;
}

const Result<load::SceneSummary>* Observer::compiled_scene(const load::Staging& staging) {
    const auto known = scenes_.find(key_of(staging));
    if (known != scenes_.end() && (known->second.is_compiled || !known->second.summary))
        return &known->second.summary;
    ask_to_open(staging);
    return nullptr;
}

template <class Value, class Request, class Convert>
const Result<Value>* Observer::observe(std::map<FrameKey, Result<Value>>& cache, const StagedFrame& frame,
                                       Request request, glm::ivec2 pixel, Convert convert) {
    const SceneKey scene_key = key_of(frame.staging);
    const FrameKey key{scene_key, frame.frame.values, frame.frame.seconds, pixel.x, pixel.y};
    if (const auto cached = cache.find(key); cached != cache.end())
        return &cached->second;
    if (const auto known = scenes_.find(scene_key); known != scenes_.end() && !known->second.summary)
        return &cache.emplace(key, known->second.summary.failure()).first->second;
    if (loaded_key_ != scene_key || !compiled_id_) {
        ask_to_open(frame.staging);
        return nullptr;
    }
    request.frame_request = {*compiled_id_, frame.frame};
    step_ = EngineStep<Request>{std::move(request),
                                [this, &cache, key, convert](Result<typename Request::Answer> answer) {
                                    if (answer) {
                                        cache.emplace(key, convert(std::move(*answer)));
                                    } else {
                                        cache.emplace(key, answer.failure());
                                        loaded_key_.reset(); // The engine may have been replaced.
                                    }
                                }};
    return nullptr;
}

const Result<ObservedPicture>* Observer::picture(const StagedFrame& frame) {
    return observe(pictures_, frame, engine::RenderFrame(), {}, [](engine::RenderResult rendered) {
        return ObservedPicture{MeasuredPicture(std::move(rendered.picture)), rendered.looks_empty};
    });
}

const Result<engine::CountShapes::Answer>* Observer::counts(const StagedFrame& frame) {
    return observe(counts_, frame, engine::CountShapes());
}

const Result<engine::ProbeResult>* Observer::probe(const StagedFrame& frame, glm::ivec2 pixel) {
    return observe(probes_, frame, engine::ProbePixel{.probe = {.pixel = pixel, .includes_discarded = true}},
                   pixel);
}

const Result<engine::ExplainFrame::Answer>* Observer::reasons(const StagedFrame& frame, bool looks_empty) {
    return observe(reasons_, frame, engine::ExplainFrame{.looks_empty = looks_empty});
}

void Observer::trim() {
    constexpr std::size_t most_bytes = 16 * limits::megabyte;
    std::size_t bytes = 0;
    for (const auto& [key, observed] : pictures_)
        bytes += observed ? observed->picture.pixels().rgb.size() : 0;
    if (bytes > most_bytes)
        pictures_.clear();
}

} // namespace glibview::rubric
