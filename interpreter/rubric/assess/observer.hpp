#pragma once

#include "engine/requests.hpp"
#include "rubric/measures/measures.hpp"

#include <functional>
#include <utility>

namespace glibview::rubric {

/// A request for an engine, and the function that takes its answer.
template <class Request>
struct EngineStep {
    Request request;
    std::function<void(Result<typename Request::Answer>)> take;
};

using Step = std::variant<EngineStep<engine::LoadScene>, EngineStep<engine::CompileScene>,
                          EngineStep<engine::RenderFrame>, EngineStep<engine::ProbePixel>,
                          EngineStep<engine::CountShapes>, EngineStep<engine::ExplainFrame>>;

/// One frame of a student's Program on a stage.
struct StagedFrame {
    load::Staging staging;
    render::FrameParams frame;
};

struct ObservedPicture {
    MeasuredPicture picture;
    bool looks_empty = false;
};

/// A cache of what an engine has said about one student's scene. It never waits. If an answer is not in the
/// cache, the function returns null, and take_step() has the next request that leads to it. So the code that
/// uses an Observer reads from top to bottom, and is simply run again after each step.
class Observer {
public:
    /// `scene` is the request that loads the student's scene, with no staging.
    explicit Observer(engine::LoadScene scene) : scene_(std::move(scene)) {}
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    /// The scene as it is loaded, without the driver's diagnostics.
    const Result<load::SceneSummary>* loaded_scene(const load::Staging& staging);
    /// The scene once it is compiled, with the driver's diagnostics too.
    const Result<load::SceneSummary>* compiled_scene(const load::Staging& staging);

    const Result<ObservedPicture>* picture(const StagedFrame& frame);
    const Result<engine::CountShapes::Answer>* counts(const StagedFrame& frame);
    const Result<engine::ProbeResult>* probe(const StagedFrame& frame, glm::ivec2 pixel);
    /// Why the frame, or one of its Programs, shows nothing.
    const Result<engine::ExplainFrame::Answer>* reasons(const StagedFrame& frame, bool looks_empty);

    /// The files that the loads so far have read or looked for, as they were at the first of those loads.
    const std::map<Path, FileStamp>& dependencies() const { return dependencies_; }

    /// Call this only after a function has returned null.
    Step take_step() { return *std::exchange(step_, std::nullopt); }

    /// Empties the cache of pictures if it has grown large. Earlier results must not be used after this.
    void trim();

private:
    using SceneKey = std::tuple<const SourceFile*, std::size_t, std::string>;
    using FrameKey = std::tuple<SceneKey, scene::Values, double, int, int>;

    struct KnownScene {
        Result<load::SceneSummary> summary;
        bool is_compiled = false;
    };

    static SceneKey key_of(const load::Staging& staging);
    void ask_to_load(const load::Staging& staging);
    /// Asks for whichever of loading and compiling must come next, for the engine to hold this scene.
    void ask_to_open(const load::Staging& staging);

    template <class Value, class Request, class Convert = std::identity>
    const Result<Value>* observe(std::map<FrameKey, Result<Value>>& cache, const StagedFrame& frame,
                                 Request request, glm::ivec2 pixel = {}, Convert convert = {});

    engine::LoadScene scene_;
    std::optional<Step> step_;
    std::optional<SceneKey> loaded_key_;         ///< The scene that the engine loaded last.
    std::optional<engine::SceneId> compiled_id_; ///< Set once the engine has compiled that scene.

    std::map<Path, FileStamp> dependencies_;
    std::map<SceneKey, KnownScene> scenes_;
    std::map<FrameKey, Result<ObservedPicture>> pictures_;
    std::map<FrameKey, Result<engine::CountShapes::Answer>> counts_;
    std::map<FrameKey, Result<engine::ProbeResult>> probes_;
    std::map<FrameKey, Result<engine::ExplainFrame::Answer>> reasons_;
};

} // namespace glibview::rubric
