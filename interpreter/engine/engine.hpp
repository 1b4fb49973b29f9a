#pragma once

#include "engine/memory_need.hpp"
#include "engine/requests.hpp"
#include "render/headless_context.hpp"

#include <future>

namespace glibview::engine {

/// Answers requests, and is the only owner of a scene on the GPU. It has an OpenGL context of its own, so all
/// calls must come from one thread. The driver may crash or hang in any call; EngineProcess is the way to
/// survive that.
class Engine {
public:
    /// `files` must outlive the engine.
    explicit Engine(const Files& files);
    ~Engine();

    Reply reply_to(const Request& request);

    /// The most memory that this process should take while it answers `request`, if that can be known.
    std::optional<std::uint64_t> memory_limit_bytes(const Request& request);

    /// Fails if the engine has an OpenGL context, and a reset of the GPU has destroyed it.
    Status check_context() const;

private:
    /// A compiled scene that is resident on the GPU.
    struct OpenScene {
        SceneId id = 0;
        std::shared_ptr<const LoadedScene> loaded;
        std::shared_ptr<GpuScene> gpu;
        std::shared_ptr<Inspector> inspector;
        std::uint64_t needed_bytes = 0;
        std::optional<Frame> drawn_last = std::nullopt;
        /// True if a debug redraw has overwritten the render targets since the last real frame.
        bool was_examined = false;
    };

    Result<Reading> answer(const ReadScene& request);
    Result<Prepared> answer(const PrepareScene& request);
    Result<std::vector<RewrittenText>> answer(const ListShaders& request);
    /// Finds the scene that the request names, and calls the overload below for that request.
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
    /// Compiles the newest scene again with guessed uniform values, if it is blank without them. That scene
    /// must be a shader without a .glib.
    std::optional<Prepared> prepare_guesses_if_blank(const Frame& frame);
    void take_step(OpenScene& scene, TextureStep step);
    /// Returns whether some Program may have left no visible pixel. That is always false unless
    /// `checks_program_coverage` is set.
    Result<bool> draw(OpenScene& scene, const Shot& frame_request, TextureStep step,
                      bool checks_program_coverage = false);

    const Files& files_;
    /// Declared before the members that own OpenGL objects, so that it is destroyed after them.
    std::optional<Result<std::unique_ptr<HeadlessContext>>> context_;

    std::unique_ptr<ConfinedFiles> confined_;
    std::unique_ptr<Loader> loader_;
    Progress progress_;
    std::future<std::shared_ptr<const LoadedScene>> loading_;
    std::shared_ptr<const LoadedScene> read_last_;
    MemoryNeed need_; ///< The estimate for the scene that was loaded last.
    std::uint64_t most_needed_bytes_ = 0;

    SceneId scenes_prepared_ = 0;
    std::shared_ptr<OpenScene> newest_;
    std::shared_ptr<OpenScene> last_good_;

    std::shared_ptr<Canvas> canvas_ = make_canvas();
    std::optional<Shot> on_canvas_;
    std::vector<std::string> printed_; ///< The lines that the frame on the canvas printed.
    std::optional<ValueMap> painted_values_;
};

} // namespace glibview::engine
