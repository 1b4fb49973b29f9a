#pragma once

#include "glsl/instrument/watch_selector.hpp"
#include "glsl/trace/annotated_source.hpp"
#include "render/renderer.hpp"

// debug/ is the shader debugger. A GPU can't be paused at a line, and a shader can't print. But it gives the
// same results when it draws the same frame again. So every question is answered by a replay: the frame is
// drawn once more, with one shader replaced by an instrumented copy that writes the wanted values in place of
// its colour. Readback brings those values to the CPU. They are the driver's own values, and not a
// simulation. A replay has render targets and buffers of its own, so debugging never changes an animation.
//
//     auto inspector = make_inspector(gpu);
//     auto probe = probe_pixel(*inspector, frame, {.pixel = {450, 450}});
//
// replay.hpp draws a frame again, instrumented_programs.hpp compiles the copies, and recording.hpp gets the
// trace of one invocation. On those stand two folders. inspect/ answers "what is this value?", at one pixel
// or at all of them. explain/ answers "why can't I see my shape?": it finds the step of the pipeline at which
// the shape was clipped, discarded or occluded.
namespace glibview::debug {

/// Looks inside the shaders of one prepared scene. It keeps the programs and framebuffers that it has made,
/// so only the first query about a shader compiles anything. Each query takes one sample a pixel, and ignores
/// the axes.
struct Inspector;

std::shared_ptr<Inspector> make_inspector(std::shared_ptr<render::GpuScene> gpu);

/// The picture that is inspected: the index of a texture that the scene draws into,
/// or nothing for the window.
using Surface = std::optional<std::size_t>;

/// The texture on `unit` that the scene draws into.
Result<Surface> surface_on_unit(const scene::Scene& scene, int unit);

bool is_drawn_on(const scene::Scene& scene, std::size_t draw, const Surface& surface);
glm::ivec2 surface_size(const Inspector& inspector, const render::FrameParams& frame, const Surface& surface);

/// The sites of one of the draw's shaders. There are none if glibview supplied the shader.
/// This compiles nothing.
const glsl::SiteTable& sites_of(Inspector& inspector, std::size_t draw,
                                scene::Stage stage = scene::Stage::fragment);

/// The order in which the stages are searched for a variable's name.
inline constexpr std::array stages_last_first{scene::Stage::fragment, scene::Stage::geometry,
                                              scene::Stage::tess_evaluation, scene::Stage::tess_control,
                                              scene::Stage::vertex};

/// Whether any of the scene's fragment shaders can reach a `discard`.
bool has_discard(const load::LoadedScene& loaded);

struct ProbeRequest {
    glm::ivec2 pixel{0}; ///< Counted from the lower left.
    Surface surface;
    bool records_values = true;      ///< If false, no shader is instrumented.
    bool includes_discarded = false; ///< A fragment that was discarded counts as if it had been drawn.
    scene::Stage stage = scene::Stage::fragment; ///< The stage that is traced.
    bool records_steps = false;                  ///< Record the whole trace as well as the listing.
    /// For the compute stage, which has no pixel: the gl_GlobalInvocationID, and the Dispatch, from 0.
    glm::ivec3 invocation{0};
    std::size_t dispatch = 0;

    bool operator==(const ProbeRequest&) const = default;
};

/// The values of one invocation of any stage but the fragment stage.
struct InvocationListing {
    std::size_t primitive = 0; ///< The primitive or patch that it worked on, from 0.
    /// In the vertex stage, the vertex's number in its mesh. In the tessellation evaluation stage, which
    /// corner of the primitive it makes. Otherwise gl_InvocationID.
    std::size_t number = 0;
    glsl::AnnotatedSource listing;
    std::optional<glsl::Trace> trace;
};

/// The fragment that was drawn last at a pixel.
struct Probe {
    std::optional<std::size_t> draw; ///< Nothing where the background shows.
    /// The colour as the shader wrote it, before clamping and blending, or the background's colour. Nothing
    /// if the fragment was discarded.
    std::optional<glm::vec4> color;
    float depth = 1;
    std::optional<glsl::AnnotatedSource> listing;
    std::vector<scene::Stage> stages; ///< The stages of the draw's Program, in order.
    /// If an earlier stage is traced, its invocations that made the fragment's primitive.
    /// For the compute stage, the one invocation. Then there is no `listing`.
    std::vector<InvocationListing> invocations;
    /// Why there is no listing although one was asked for, or why it should be read with care.
    std::optional<Diagnostic> problem;
    std::optional<glsl::Trace> trace; ///< The steps that led to `listing`, if they were asked for.
};

Status check_inside(glm::ivec2 pixel, glm::ivec2 size);

/// Debugs one pixel. Fails if the pixel is outside the surface, or the driver has too little memory.
Result<Probe> probe_pixel(Inspector& inspector, const render::FrameParams& frame,
                          const ProbeRequest& request);

/// Traces the fragment at a pixel and every invocation that it comes from, for a glsl::Stepper; or one
/// compute invocation. Fails if nothing is drawn there.
Result<glsl::PipelineTrace> trace_pixel(Inspector& inspector, const render::FrameParams& frame,
                                        ProbeRequest request);

/// Picking: the index in Scene::draws of the last draw that reaches a pixel of the window.
std::optional<std::size_t> pick_draw(Inspector& inspector, const render::FrameParams& frame,
                                     glm::ivec2 pixel);

/// One vec4 for each pixel of a surface, bottom row first.
struct ValueMap {
    enum class State : std::uint8_t { not_drawn, not_run, has_value };

    glm::ivec2 size{0};
    std::vector<glm::vec4> values;
    /// A pixel is `not_drawn` if it shows the background, or a shader that lacks the variable.
    std::vector<State> states;
    glsl::ResolvedWatch resolved_watch;
};

/// The value of a variable or an expression at every pixel. If no shader on the surface has it, the failure
/// says why. For a wrong expression, the failure's place is in the expression's text.
Result<ValueMap> map_variable(Inspector& inspector, const render::FrameParams& frame, const Surface& surface,
                              const glsl::WatchSelector& selector);

/// How many statements the fragment shader runs at each pixel.
Result<ValueMap> map_cost(Inspector& inspector, const render::FrameParams& frame, const Surface& surface);

enum class CoordinateSpace { eye, model };

/// An arrow from a vertex along its vector, in pixels from the lower left.
struct VectorArrow {
    glm::vec2 from{0};
    glm::vec2 to{0};
};

/// Shows a vec3 of a stage before the fragment stage as arrows. They start at visible vertices that are about
/// `spacing_pixels` apart, or more.
Result<std::vector<VectorArrow>> map_arrows(Inspector& inspector, const render::FrameParams& frame,
                                            const Surface& surface, const glsl::WatchSelector& selector,
                                            CoordinateSpace space, float spacing_pixels);

/// Flags that say where NaN and infinity arise, for each pixel of a surface, bottom row first.
/// glsl/instrument/instrument.hpp defines them.
Result<std::vector<std::uint8_t>> map_nan_and_infinity(Inspector& inspector, const render::FrameParams& frame,
                                                       const Surface& surface);

} // namespace glibview::debug
