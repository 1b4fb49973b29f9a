#pragma once

#include "engine/memory_need.hpp"
#include "engine/requests.hpp"
#include "render/headless_context.hpp"

#include <future>

namespace glibview::engine {

/// The only owner of a scene on the GPU. It has an OpenGL context of its own, so one thread must do all the
/// asking. A driver may crash in here, or never return: EngineProcess is what survives that.
class Engine {
public:
    /// `files` must outlive it.
    explicit Engine(const Files& files);
    ~Engine();

    Reply reply_to(const Request& request);

    /// The most memory that this process should take while it answers `request`, if that can be known.
    std::optional<std::uint64_t> memory_limit_bytes(const Request& request);

    /// Fails if it has a context, and a reset has ended that.
    Status check_context() const;

private:
    struct OpenScene {
        SceneId id = 0;
        std::shared_ptr<const LoadedScene> loaded;
        std::shared_ptr<GpuScene> gpu;
        std::shared_ptr<Inspector> inspector;
        std::uint64_t needed_bytes = 0;
        std::optional<Frame> drawn_last = std::nullopt;
        bool was_examined = false; ///< Since then, by drawing it in some other way.
    };

    Result<Reading> answer(const ReadScene& request);
    Result<Prepared> answer(const PrepareScene& request);
    Result<std::vector<RewrittenText>> answer(const ListShaders& request);
    /// For the rest, which name their scene.
    template <class AboutScene>
    Result<typename AboutScene::Answer> answer(const AboutScene& request);

    Result<Drawn> answer(OpenScene& scene, const DrawFrame& request);
    Result<Painted> answer(OpenScene& scene, const PaintFrame& request);
    Result<Probed> answer(OpenScene& scene, const ProbePixel& request);
    static Result<Picked> answer(OpenScene& scene, const PickDraw& request);
    static Result<Image> answer(OpenScene& scene, const ViewTexture& request);
    static Result<std::vector<ShaderVariable>> answer(OpenScene& scene, const ListVariables& request);
    static Result<std::vector<Arrow>> answer(OpenScene& scene, const MapArrows& request);
    static Result<std::vector<Reason>> answer(OpenScene& scene, const ExplainFrame& request);
    static Result<Diagnostics> answer(OpenScene& scene, const ExplainCrash& request);
    static Result<std::vector<ShapeCounts>> answer(OpenScene& scene, const CountShapes& request);

    Prepared prepare(const std::shared_ptr<const LoadedScene>& loaded, const GpuScene* previous);
    /// Of the newest, which is a lone shader.
    std::optional<Prepared> prepare_guesses_if_blank(const Frame& frame);
    void take_step(OpenScene& scene, TextureStep step);
    /// Returns whether a Program is lacking, if it `watches_programs`.
    Result<bool> draw(OpenScene& scene, const Shot& shot, TextureStep step, bool watches_programs = false);

    const Files& files_;
    std::optional<Result<std::unique_ptr<HeadlessContext>>> context_; ///< Ahead of all that needs it.

    std::unique_ptr<ConfinedFiles> confined_;
    std::unique_ptr<Loader> loader_;
    Progress progress_;
    std::future<std::shared_ptr<const LoadedScene>> loading_;
    std::shared_ptr<const LoadedScene> read_last_;
    MemoryNeed need_; ///< Of the scene that was read last.
    std::uint64_t most_needed_bytes_ = 0;

    SceneId scenes_prepared_ = 0;
    std::shared_ptr<OpenScene> newest_;
    std::shared_ptr<OpenScene> last_good_;

    std::shared_ptr<Canvas> canvas_ = make_canvas();
    std::optional<Shot> on_canvas_;
    std::vector<std::string> printed_; ///< By that frame.
    std::optional<ValueMap> painted_values_;
};

} // namespace glibview::engine
