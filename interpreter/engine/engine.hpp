#pragma once

#include "debug/checks/frame_checker.hpp"
#include "engine/memory_estimate.hpp"
#include "engine/requests.hpp"
#include "render/gl/headless_context.hpp"
#include "render/screen.hpp"

#include <future>

namespace glibview::engine {

/// Answers requests, and is the only owner of a scene on the GPU. It has an OpenGL context of its own, so all
/// calls must come from one thread. The driver may crash or hang in any call; EngineProcess is the way to
/// survive that.
class Engine {
public:
    /// `files` and any `screen` must outlive the engine.
    explicit Engine(const Files& files, const render::Screen* screen = nullptr);
    ~Engine();

    Reply reply_to(const Request& request);

    /// The most memory that this process should take while it answers `request`, if that can be known.
    std::optional<std::uint64_t> memory_limit_bytes(const Request& request);

    /// Fails if the engine has an OpenGL context, and a reset of the GPU has destroyed it.
    Status check_context() const;

private:
    /// A compiled scene that is resident on the GPU.
    struct ResidentScene {
        SceneId id = 0;
        std::shared_ptr<const load::LoadedScene> loaded;
        std::shared_ptr<render::GpuScene> gpu;
        std::shared_ptr<debug::Inspector> inspector;
        std::uint64_t needed_bytes = 0;
        bool has_drawn_frame = false;
        std::shared_ptr<debug::FrameChecker> unfinished_check = nullptr;
    };

    Result<LoadProgress> answer(const LoadScene& request);
    Result<CompileResult> answer(const CompileScene& request);
    Result<std::vector<RewrittenText>> answer(const ListShaders& request);
    /// Finds the scene that the request names, and calls the overload below for that request.
    template <class AboutScene>
    Result<typename AboutScene::Answer> answer(const AboutScene& request);

    Result<DrawResult> answer(ResidentScene& scene, const DrawFrame& request);
    Result<RenderResult> answer(ResidentScene& scene, const RenderFrame& request);
    Result<ProbeResult> answer(ResidentScene& scene, const ProbePixel& request);
    static Result<glsl::PipelineTrace> answer(ResidentScene& scene, const TracePixel& request);
    static Result<PickResult> answer(ResidentScene& scene, const PickDraw& request);
    static Result<image::Image> answer(ResidentScene& scene, const ViewTexture& request);
    static Result<std::vector<ShaderVariable>> answer(ResidentScene& scene, const ListVariables& request);
    static Result<std::vector<debug::VectorArrow>> answer(ResidentScene& scene, const MapArrows& request);
    static Result<std::vector<debug::DiagnosticWithViewHint>> answer(ResidentScene& scene,
                                                                     const ExplainFrame& request);
    static Result<CheckResult> answer(ResidentScene& scene, const CheckFrame& request);
    static Result<Diagnostics> answer(ResidentScene& scene, const ExplainCrash& request);
    static Result<std::vector<debug::PipelineStatistics>> answer(ResidentScene& scene,
                                                                 const CountShapes& request);

    CompileResult compile(const std::shared_ptr<const load::LoadedScene>& loaded,
                          const render::GpuScene* previous);
    /// Compiles the newest scene again with guessed uniform values, if it is blank without them. That scene
    /// must be a shader without a .glib.
    std::optional<CompileResult> compile_guesses_if_blank(const render::FrameParams& frame);
    static void step_render_targets(ResidentScene& scene, RenderTargetStep step);
    /// Returns whether some Program may have left no visible pixel. That is always false unless
    /// `checks_program_coverage` is set.
    Result<bool> draw(ResidentScene& scene, const FrameRequest& frame_request, RenderTargetStep step,
                      bool checks_program_coverage = false);
    /// The quick way to show a further frame of the scene that is on the screen.
    Status draw_on_screen(ResidentScene& scene, const DrawFrame& request);

    const Files& files_;
    const render::Screen* const screen_;
    /// Declared before the members that own OpenGL objects, so that it is destroyed after them.
    std::optional<Result<std::unique_ptr<render::HeadlessContext>>> context_;

    std::unique_ptr<archive::SandboxedFiles> sandboxed_;
    std::unique_ptr<load::Loader> loader_;
    Progress progress_;
    std::future<std::shared_ptr<const load::LoadedScene>> loading_;
    std::shared_ptr<const load::LoadedScene> last_loaded_;
    MemoryEstimate memory_estimate_; ///< The estimate for the scene that was loaded last.
    std::uint64_t most_needed_bytes_ = 0;

    SceneId compiled_count_ = 0;
    std::shared_ptr<ResidentScene> newest_;
    std::shared_ptr<ResidentScene> last_good_;
    /// The scene of the latest DrawFrame that succeeded. A later scene may compile, and still fail in every
    /// frame.
    std::shared_ptr<ResidentScene> last_drawn_;
    std::optional<FrameRequest> on_screen_;

    std::shared_ptr<render::Canvas> canvas_ = render::make_canvas();
    std::optional<FrameRequest> on_canvas_;
    std::vector<std::string> printed_; ///< The lines that the frame on the canvas printed.
    std::optional<debug::ValueMap> overlay_values_;
};

} // namespace glibview::engine
