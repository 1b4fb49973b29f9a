#pragma once

#include "glsl/inspect/choice.hpp"
#include "glsl/inspect/listing.hpp"
#include "render/renderer.hpp"

namespace glibview {

/// Looks inside one prepared scene's shaders. It keeps the programs and buffers that it has needed,
/// so only the first look at a shader compiles anything.
///
/// Each look draws the frame again from the textures that draw_scene() found, and leaves them as
/// draw_scene() does. It takes one sample a pixel, and ignores the axes.
struct Inspector;

std::shared_ptr<Inspector> make_inspector(std::shared_ptr<GpuScene> gpu);

/// What is inspected: a texture that the scene draws into, by its index; or else the window.
using Surface = std::optional<std::size_t>;

/// The texture on `unit` that the scene draws into.
Result<Surface> surface_on_unit(const Scene& scene, int unit);

bool is_drawn_on(const Scene& scene, std::size_t draw, const Surface& surface);
glm::ivec2 surface_size(const Inspector& inspector, const Frame& frame, const Surface& surface);

/// What one of the draw's shaders can tell; nothing, unless it is the user's. It compiles nothing.
const glsl::Plan& plan_for(Inspector& inspector, std::size_t draw, Stage stage = Stage::fragment);

/// The order in which a name is looked for.
inline constexpr std::array stages_last_first{Stage::fragment, Stage::geometry, Stage::tess_evaluation,
                                              Stage::tess_control, Stage::vertex};

/// Whether any of its fragment shaders can.
bool has_discard(const LoadedScene& loaded);

struct ProbeRequest {
    glm::ivec2 pixel{0}; ///< From the lower left.
    Surface surface;
    bool traces = true;            ///< Without, no shader is instrumented.
    bool sees_discarded = false;   ///< A fragment that was discarded counts as if it had been drawn.
    Stage stage = Stage::fragment; ///< The one that is traced.

    bool operator==(const ProbeRequest&) const = default;
};

/// One run of a stage before the fragment's.
struct ListedRun {
    std::size_t primitive = 0; ///< Or the patch, that the stage took it for; from 0.
    /// A vertex's number in its mesh; gl_InvocationID; or which corner of the tessellated primitive it makes.
    std::size_t number = 0;
    glsl::Listing listing;
};

/// The fragment that was drawn last at a pixel.
struct Probe {
    std::optional<std::size_t> draw; ///< None where the background shows.
    /// As the shader wrote it, before clamping and blending; or the background's. None if it was discarded.
    std::optional<glm::vec4> color;
    float depth = 1;
    std::optional<glsl::Listing> listing;
    std::vector<Stage> stages; ///< Of the draw's Program, in order.
    std::vector<ListedRun>
        invocations; ///< Of an earlier stage, that its primitive comes from, in place of `listing`.
    /// Why there is no listing although one was asked for, or why it should be read with care.
    std::optional<Diagnostic> problem;
};

Status check_inside(glm::ivec2 pixel, glm::ivec2 size);

/// Fails if the pixel is outside the surface, or the driver has no room.
Result<Probe> probe_pixel(Inspector& inspector, const Frame& frame, const ProbeRequest& request);

/// One vec4 for each pixel of a surface, bottom row first.
struct ValueMap {
    enum class State : std::uint8_t { untouched, skipped, valued };

    glm::ivec2 size{0};
    std::vector<glm::vec4> values;
    /// `untouched` where the background shows, or a shader without the variable.
    std::vector<State> states;
    glsl::Chosen chosen;
};

/// The value of a variable at every pixel. Fails, saying what there is, if no shader on the surface has it.
Result<ValueMap> map_variable(Inspector& inspector, const Frame& frame, const Surface& surface,
                              const glsl::Choice& choice);

enum class Space { eye, model };

/// From where a vertex is seen to where its vector points, in pixels from the lower left.
struct Arrow {
    glm::vec2 from{0};
    glm::vec2 to{0};
};

/// A vec3 of a stage before the fragment's, at vertices that can be seen, and no closer than `spacing`
/// pixels.
Result<std::vector<Arrow>> map_arrows(Inspector& inspector, const Frame& frame, const Surface& surface,
                                      const glsl::Choice& choice, Space space, float spacing);

/// glsl::fault's flags for each pixel of a surface, bottom row first.
Result<std::vector<std::uint8_t>> map_faults(Inspector& inspector, const Frame& frame,
                                             const Surface& surface);

} // namespace glibview
