#pragma once

#include "archive/sandboxed_files.hpp"
#include "debug/checks/marked_pixels.hpp"
#include "debug/explain/explain.hpp"
#include "debug/inspect/debug_overlay.hpp"
#include "debug/inspect/texture_view.hpp"
#include "load/loader.hpp"

#include <variant>

// The engine is the only code that holds a scene on the GPU. The window and the subcommands never call OpenGL
// to draw a scene: they send the engine a request and get an answer. A graphics driver can crash or hang on a
// student's shader, so on a desktop the engine runs in a child process, which can be killed and replaced.
// That is why requests and answers are plain data, which wire.hpp can turn into bytes.
//
// To draw a scene, send LoadScene until its answer has a summary, then CompileScene, and then any other
// requests in any order. This file declares each request just after the type of its answer. EngineClient, in
// engine_client.hpp, is the way to send them.
namespace glibview::engine {

struct LoadProgress {
    float fraction = 0; ///< How much of the current model file has been read, from 0 to 1.
    std::optional<load::SceneSummary> summary; ///< Set once the whole scene has been loaded.
};

/// Starts to load a scene's files, or continues the load that is under way.
/// Earlier scenes can still be drawn meanwhile.
struct LoadScene {
    using Answer = LoadProgress;

    Path path;
    load::LoadOptions options;
    /// Reuse no file from an earlier load. A change of `options` or `confinement` takes effect only if this
    /// is set.
    bool bypass_cache = false;
    /// The engine answers after this long, even if the load has not finished. Without it, the engine answers
    /// when the load has finished.
    std::optional<double> poll_timeout_seconds;
    /// The folder that an engine in another process must enter first,
    /// in case it has been deleted and made again.
    Path working_folder;
    std::optional<archive::Sandbox> sandbox; ///< Limits the files that the scene may read.
};

/// Identifies a compiled scene. The engine keeps the newest, the last one without errors, and the last one
/// that it has drawn.
using SceneId = std::uint64_t;

struct CompileResult {
    SceneId id = 0;
    Diagnostics diagnostics; ///< The loader's diagnostics, followed by the driver's.
    bool is_good = false;    ///< True if the scene has shapes and no errors.
    render::Driver driver;
    scene::Values initial_values; ///< The values of the uniforms that the scene does not set.
    std::vector<debug::TextureEntry> textures;
    bool has_discard = false;
    /// True if a loop guard might stop a loop. Only drawing a frame can tell if it does.
    bool has_guarded_loops = false;
    /// Replaces the summary from LoadScene. It is set only for a shader without a scene that is blank unless
    /// its uniforms get guessed values.
    std::optional<load::SceneSummary> summary;

    /// The size in pixels of the window or of a render target, when `frame` is drawn.
    glm::ivec2 surface_size(const render::FrameParams& frame, const debug::Surface& surface) const;
};

/// Compiles the shaders and uploads the data of the scene that was loaded last. The request fails only if
/// there is no OpenGL.
struct CompileScene {
    using Answer = CompileResult;

    bool drops_other_scenes = false; ///< Free the earlier scenes first, and share nothing with them.
    /// The frame in which a shader without a scene is tested for a blank picture.
    std::optional<render::FrameParams> first_frame;
};

/// What happens to the render targets before a frame is drawn. `keep` draws the same frame again, `advance`
/// starts from what the last frame left, and `reset` starts from their initial contents.
enum class RenderTargetStep { keep, advance, reset };

/// One frame of one scene.
struct FrameRequest {
    SceneId scene = 0;
    render::FrameParams frame;
};

struct DrawResult {
    image::Image image; ///< An opaque image. It is empty unless `returns_image` was set.
    /// The time for drawing and readback. A scene's first frame has none,
    /// since drivers finish compiling then.
    std::optional<double> milliseconds;
    /// The lines that the scene prints about its atomic counters. They come only with the image.
    std::vector<std::string> printed;
    bool looks_empty = false;
};

/// Draws a frame, and can read it back as an RGBA image for the window.
struct DrawFrame {
    using Answer = DrawResult;

    FrameRequest frame_request;
    RenderTargetStep step = RenderTargetStep::keep;
    bool returns_image = true;
    /// If the engine has a screen, the frame is shown there. After a failure the screen keeps its last
    /// picture.
    bool shows_on_screen = false;
};

struct RenderResult {
    image::Picture picture;
    image::Legend legend;
    debug::ValueRange range;
    std::optional<glsl::Watch> variable; ///< The value that the debug overlay shows.
    std::vector<std::string> printed;    ///< The lines that the scene prints about its atomic counters.
    bool looks_empty = false;            ///< Always false if there is a debug overlay.
    /// True if some Program may have left no visible pixel.
    /// Computed only when `checks_program_coverage` is set.
    bool may_have_invisible_program = false;
};

/// Renders a frame as an RGB picture, with its own colours or with a debug overlay.
struct RenderFrame {
    using Answer = RenderResult;

    FrameRequest frame_request;
    RenderTargetStep step = RenderTargetStep::keep;
    debug::OverlayRequest overlay;
    bool keeps_values = false; ///< Keep the overlay's values in the engine, for ProbeResult::overlay_value.
    bool checks_program_coverage = false;
};

struct ProbeResult {
    debug::Probe probe;
    /// For example "n = (0, 0.6, 0.8)". It is empty unless the last overlay's variable has
    /// a value at this pixel.
    std::string overlay_value;
};

/// Debugs one pixel: finds the draw that covers it, and the values in that draw's shaders.
struct ProbePixel {
    using Answer = ProbeResult;

    FrameRequest frame_request;
    debug::ProbeRequest probe;
};

/// Records every step of the shaders that made a pixel, or of one compute invocation, for a glsl::Stepper.
struct TracePixel {
    using Answer = glsl::PipelineTrace;

    FrameRequest frame_request;
    debug::ProbeRequest probe;
};

struct PickResult {
    std::optional<std::size_t> draw;
};

/// Picking: finds the draw that is visible at a pixel.
struct PickDraw {
    using Answer = PickResult;

    FrameRequest frame_request;
    glm::ivec2 pixel{0};
};

/// Draws a texture as an image, for the inspector.
struct ViewTexture {
    using Answer = image::Image;

    SceneId scene = 0;
    debug::TextureView view;
    glm::ivec2 size{1};
};

struct ShaderVariable {
    Path file;
    std::string name;
    std::vector<int> lines;  ///< The lines that give the variable a value, in order.
    glm::ivec2 shape{0};     ///< Columns and rows. If several variables have this name, each is the largest.
    bool is_uniform = false; ///< True for a uniform or a constant, which is the same at every pixel.
    scene::Stage stage = scene::Stage::fragment;
    /// For each line on which the space, kind or length of the value is known, sentences that say so.
    std::map<int, std::string> geometry;
};

/// Lists the variables of the shaders that draw on a surface.
/// They are grouped by file, with the last stage first.
struct ListVariables {
    using Answer = std::vector<ShaderVariable>;

    SceneId scene = 0;
    debug::Surface surface;
};

/// Samples a vector variable on a grid of pixels, so that it can be drawn as arrows.
struct MapArrows {
    using Answer = std::vector<debug::VectorArrow>;

    FrameRequest frame_request;
    debug::Surface surface;
    glsl::WatchSelector selector;
    debug::CoordinateSpace space = debug::CoordinateSpace::eye;
    float spacing = 1;
};

/// Finds out why a frame that has been drawn, or one of its Programs, shows nothing.
struct ExplainFrame {
    using Answer = std::vector<debug::DiagnosticWithViewHint>;

    FrameRequest frame_request;
    bool looks_empty = false; ///< The value of `looks_empty` in the answer that brought the frame.
};

struct CheckResult {
    Diagnostics diagnostics;                ///< All that has been found in this frame so far.
    bool is_complete = true;                ///< If this is false, send the same request again to go on.
    std::vector<debug::MarkedPixels> marks; ///< Where some of the diagnostics show in the picture.
};

/// Looks for the mistakes that leave a frame plausible but wrong, and measures the evidence for each.
struct CheckFrame {
    using Answer = CheckResult;

    FrameRequest frame_request;
    /// The places of the reasons from ExplainFrame. A finding on one of their lines would only repeat it.
    std::vector<Location> explained;
    /// Answer after one measurement, so that the caller can ask for a frame before the next.
    bool takes_one_step = false;
};

/// Finds out why a frame has crashed another engine.
struct ExplainCrash {
    using Answer = Diagnostics;

    FrameRequest frame_request;
};

/// Gathers pipeline statistics: how much of each draw is left after each stage.
struct CountShapes {
    using Answer = std::vector<debug::PipelineStatistics>;

    FrameRequest frame_request;
};

struct RewrittenText {
    std::size_t program = 0;
    /// The shader variant, counted from 0 in the order that the Program's draws need them.
    std::size_t variant = 0;
    scene::Stage stage = scene::Stage::vertex;
    std::string text;
};

/// Lists the shaders of the scene that was loaded last, as the driver gets them.
struct ListShaders {
    using Answer = std::vector<RewrittenText>;
};

using Request = std::variant<LoadScene, CompileScene, DrawFrame, RenderFrame, ProbePixel, TracePixel,
                             PickDraw, ViewTexture, ListVariables, MapArrows, ExplainFrame, CheckFrame,
                             ExplainCrash, CountShapes, ListShaders>;

struct Reply {
    std::variant<Failure, LoadProgress, CompileResult, DrawResult, RenderResult, ProbeResult,
                 TracePixel::Answer, PickResult, image::Image, ListVariables::Answer, MapArrows::Answer,
                 ExplainFrame::Answer, CheckResult, Diagnostics, CountShapes::Answer, ListShaders::Answer>
        answer;
    /// True if the GPU was reset or memory ran out, so that this engine must be replaced.
    bool is_fatal = false;

    template <class Answer>
    Result<Answer> take() {
        if (Failure* failure = std::get_if<Failure>(&answer))
            return std::move(*failure);
        return std::move(std::get<Answer>(answer));
    }
};

} // namespace glibview::engine
